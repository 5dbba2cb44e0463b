/*
 * Where memory comes from. The core only declares these functions, as what is to happen when
 * memory runs out depends on who is calling; proto/attempt.c defines them.
 */
#ifndef CORE_HEAP_H
#define CORE_HEAP_H

#include <stdlib.h>

/*
 * As calloc() and realloc(), for a size above 0. They return NULL only to a program that calls
 * libfray and has not arranged for anything else.
 */
void *heap_new(size_t size);
void *heap_resize(void *memory, size_t size);
void heap_free(void *memory);

/* An attempt that fails must know which of its blocks are gone already. */
#define free heap_free

#endif
