#include "proto/attempt.h"

#include <jansson.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdint.h>

#undef free

enum { FIRST_ROOM = 32 };

/* Addresses, in the order in which they came. */
struct addresses {
    void **items;
    size_t count, room;
};

/* Appending costs far less than looking up, so the two lists are matched only after a failure. */
struct attempt {
    jmp_buf escape;
    struct addresses allocated, freed;
};

static _Thread_local struct attempt *current;
static void (*on_failure)(void);
static bool quits;

static bool make_room(struct addresses *list)
{
    if (list->count < list->room)
        return true;
    size_t room = list->room ? 2 * list->room : FIRST_ROOM;
    void **items = (void **)realloc((void *)list->items, room * sizeof *items);

    if (items)
        *list = (struct addresses){ items, list->count, room };
    return items != NULL;
}

static void *note(struct addresses *list, void *address)
{
    if (address)
        list->items[list->count++] = address;
    return address;
}

static void *try_new(size_t size)
{
    if (!current)
        return calloc(1, size);
    return make_room(&current->allocated) ? note(&current->allocated, calloc(1, size)) : NULL;
}

void *heap_try_resize(void *memory, size_t size)
{
    struct attempt *own = current;

    if (!own)
        return realloc(memory, size);
    if (!make_room(&own->allocated) || (memory && !make_room(&own->freed)))
        return NULL;
    note(&own->freed, memory);
    void *resized = note(&own->allocated, realloc(memory, size));

    own->freed.count -= memory && !resized;
    return resized;
}

/* Returns whether to try again. */
static bool recover(void)
{
    if (current)
        longjmp(current->escape, 1);
    if (on_failure)
        on_failure();
    return on_failure != NULL;
}

void *heap_new(size_t size)
{
    void *memory = try_new(size);

    while (SELDOM(!memory) && recover())
        memory = try_new(size);
    return memory;
}

void *heap_resize(void *memory, size_t size)
{
    void *resized = heap_try_resize(memory, size);

    while (SELDOM(!resized) && recover())
        resized = heap_try_resize(memory, size);
    return resized;
}

void heap_free(void *memory)
{
    if (current && memory) {
        if (!make_room(&current->freed))
            longjmp(current->escape, 1);
        note(&current->freed, memory);
    }
    free(memory);
}

static void *allocate_json(size_t size)
{
    void *memory = quits ? malloc(size) : NULL;

    return memory ? memory : heap_resize(NULL, size);
}

/*
 * jansson's parser does not survive every failure of malloc(), so it borrows our allocator while
 * any attempt runs. On other threads that is just malloc(). One that a program has set stays.
 */
static void count_borrowers(int change)
{
    static atomic_flag lock = ATOMIC_FLAG_INIT;
    static int borrowers;
    json_malloc_t allocate = NULL;

    if (on_failure)
        return; /* The program has lent it for good. */
    while (atomic_flag_test_and_set(&lock))
        continue;
    borrowers += change;
    json_get_alloc_funcs(&allocate, NULL);
    if (borrowers && allocate == malloc)
        json_set_alloc_funcs(allocate_json, heap_free);
    else if (!borrowers && allocate == allocate_json)
        json_set_alloc_funcs(malloc, free);
    atomic_flag_clear(&lock);
}

void heap_on_failure(void (*handler)(void))
{
    count_borrowers(1);
    on_failure = handler;
    quits = false;
}

void heap_quit_on_failure(void (*quit)(void))
{
    heap_on_failure(quit);
    quits = true;
}

static int compare_addresses(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t) * (void *const *)a;
    uintptr_t right = (uintptr_t) * (void *const *)b;

    return (left > right) - (left < right);
}

static void sort(struct addresses *list)
{
    if (list->count)
        qsort((void *)list->items, list->count, sizeof *list->items, compare_addresses);
}

/* An address can be used many times over. It is live if it was allocated once more than freed. */
static void free_live_blocks(struct attempt *failed)
{
    const struct addresses *freed = &failed->freed;
    size_t next = 0;

    sort(&failed->allocated);
    sort(&failed->freed);
    for (size_t i = 0; i < failed->allocated.count; i++) {
        void *block = failed->allocated.items[i];

        while (next < freed->count && (uintptr_t)freed->items[next] < (uintptr_t)block)
            next++;
        if (next < freed->count && freed->items[next] == block)
            next++;
        else
            free(block);
    }
}

/* Apart from its caller, whose variables longjmp() would leave undefined. */
static OUT_OF_LINE bool completes(maker *make, void *input, struct problem *problem, void **made)
{
    if (setjmp(current->escape))
        return false;
    *made = make(input, problem);
    return true;
}

void *attempt(maker *make, void *input, struct problem *problem)
{
    struct attempt own;
    void *made = NULL;

    if (current || quits)
        return make(input, problem);
    own.allocated = own.freed = (struct addresses){ 0 };
    count_borrowers(1);
    current = &own;
    bool completed = completes(make, input, problem, &made);

    current = NULL;
    count_borrowers(-1);
    if (!completed) {
        free_live_blocks(&own);
        attempt_fail(problem);
    }
    free((void *)own.allocated.items);
    free((void *)own.freed.items);
    return made;
}

bool attempt_fail(struct problem *problem)
{
    if (current)
        longjmp(current->escape, 1);
    if (quits)
        on_failure();
    return problem_raise(problem, PROBLEM_NO_MEMORY, "out of memory");
}
