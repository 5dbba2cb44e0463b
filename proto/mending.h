/* Valid JSON that JavaScript reads and jansson refuses. */
#ifndef PROTO_MENDING_H
#define PROTO_MENDING_H

#include "proto/writer.h"

/*
 * Copies JSON text. An escaped NUL or half of a surrogate pair becomes U+FFFD, an integer past 64
 * bits becomes a real, and a number past every double becomes the largest. Errors stay.
 */
void write_mended_json(struct writer *out, const char *text, size_t size);

#endif
