/* Changes one value in JSON text, and leaves every other byte as it is. */
#ifndef PROTO_SPLICE_H
#define PROTO_SPLICE_H

#include "proto/writer.h"

/* `pointer` is as in RFC 6901. False, with the text unchanged, if it leads to no value. */
bool splice_json(struct writer *text, const char *pointer, const json_t *value);

#endif
