/* Whether the figures of a shard could have come from a study. */
#ifndef PROTO_STUDY_SHARD_H
#define PROTO_STUDY_SHARD_H

#include "proto/reader.h"

/* Raises a problem at the first figure of a shard's result that contradicts another. */
void shard_check_figures(const struct node *result);

#endif
