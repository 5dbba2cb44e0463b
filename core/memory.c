#include "core/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 6 * 1024, LATER_BLOCK_SIZE = 64 * 1024 };

struct arena_block {
    struct arena_block *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

/* Only a function of libfray that has forgotten to make an attempt can get here with NULL. */
static void *or_abort(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

/* Never 0, for which an allocator may answer NULL. */
static size_t total_size(size_t count, size_t size)
{
    size_t total = 0;

    if (PRODUCT_OVERFLOWS(count, size, &total))
        return SIZE_MAX;
    return total ? total : 1;
}

void *memory_new(size_t count, size_t size)
{
    return or_abort(heap_new(total_size(count, size)));
}

void *memory_resize(void *memory, size_t count, size_t size)
{
    return or_abort(heap_resize(memory, total_size(count, size)));
}

/* The room is the least power of two above the count, so it need not be kept. */
void *memory_extend(void *memory, size_t count, size_t more, size_t size)
{
    int bit = highest_bit((count + more) | 1);

    return memory && count >> bit ? memory : memory_resize(memory, (size_t)2 << bit, size);
}

void *memory_copy(const void *bytes, size_t size)
{
    return memcpy(memory_resize(NULL, 1, size), bytes, size);
}

void *arena_new(struct arena *arena, size_t count, size_t size)
{
    size_t wanted = (total_size(count, size) + alignof(max_align_t) - 1) & -alignof(max_align_t);
    struct arena_block *block = arena->newest;

    if (!block || block->size - block->used < wanted) {
        size_t usual = block ? LATER_BLOCK_SIZE : FIRST_BLOCK_SIZE;
        size_t room = wanted > usual ? wanted : usual;

        block = memory_new(1, sizeof *block + room);
        block->older = arena->newest;
        block->size = room;
        arena->newest = block;
    }
    block->used += wanted;
    return block->bytes + block->used - wanted;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_new(arena, 1, size);

    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(struct arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1);
}

void arena_release(struct arena *arena)
{
    while (arena->newest) {
        struct arena_block *block = arena->newest;

        arena->newest = block->older;
        free(block);
    }
}
