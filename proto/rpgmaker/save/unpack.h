/* The compression of save files: MV's lz-string in Base64, and MZ's zlib stream. */
#ifndef PROTO_RPGMAKER_SAVE_UNPACK_H
#define PROTO_RPGMAKER_SAVE_UNPACK_H

#include "proto/problem.h"
#include "proto/writer.h"

enum { RM_SAVE_SIZE_LIMIT = 32 << 20 }; /* Unpacked. */

enum rm_unpacked { RM_UNPACKED, RM_DAMAGED, RM_CUT_SHORT, RM_TOO_LARGE };

/* Appends the text in UTF-8. */
enum rm_unpacked rm_unpack_lz_string(const char *base64, size_t size, struct writer *text);

/* The JSON in a save of either engine, as a new string; or NULL, with a problem about `name`. */
json_t *rm_unpack_save(const char *bytes, size_t size, const char *name, struct problem *problem);

#endif
