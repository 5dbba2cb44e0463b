/* uthash, which would end the program if its own malloc() failed. */
#ifndef SERVER_BASE_HASH_H
#define SERVER_BASE_HASH_H

#include "core/memory.h"

#define uthash_malloc(size) memory_resize(NULL, 1, size)

#include <uthash.h>

#endif
