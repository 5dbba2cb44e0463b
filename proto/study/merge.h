/* Joins the results of a study's shards. */
#ifndef PROTO_STUDY_MERGE_H
#define PROTO_STUDY_MERGE_H

#include "proto/reader.h"

enum { SHARD_LIMIT = 100000 };

/*
 * A new reference to the result that the whole study would have given, but for "seconds", which is
 * the sum. Each shard must be there once, whole, and of the same study; their order is free.
 */
json_t *merge_shards(const struct node *shards, size_t count);

#endif
