/* uthash, which would end the program if its own malloc() failed. */
#ifndef PROTO_HASH_H
#define PROTO_HASH_H

#include "core/memory.h"

#define uthash_malloc(size) memory_resize(NULL, 1, size)

#include <uthash.h>

#endif
