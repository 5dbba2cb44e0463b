/* Allocation that never returns NULL. proto/attempt.h says what happens when memory runs out. */
#ifndef CORE_MEMORY_H
#define CORE_MEMORY_H

#include "core/compiler.h"
#include "core/heap.h"

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

/* Zeroed memory for `count` objects; release it with free(). */
NEVER_NULL void *memory_new(size_t count, size_t size);
NEVER_NULL void *memory_resize(void *memory, size_t count, size_t size);
/* Makes room for `more` objects in an array of `count` that only this function has sized. */
NEVER_NULL void *memory_extend(void *memory, size_t count, size_t more, size_t size);
NEVER_NULL void *memory_copy(const void *bytes, size_t size);

/* Memory that is released all at once. A zeroed arena is empty. */
struct arena {
    struct arena_block *newest;
};

NEVER_NULL void *arena_new(struct arena *arena, size_t count, size_t size); /* Zeroed. */
NEVER_NULL void *arena_copy(struct arena *arena, const void *bytes, size_t size);
NEVER_NULL char *arena_text(struct arena *arena, const char *text);
void arena_release(struct arena *arena);

#endif
