#include "server/base/reserve.h"

#include "proto/attempt.h"
#include "server/base/errors.h"

#include <sqlite3.h>
#include <stdatomic.h>

/* libuv and SQLite cannot be left in mid-call, so nothing here is part of an attempt. */
#undef free

/* 64 MiB, never written to. Small pieces can be had again from a heap that is full of holes. */
enum { PIECE_SIZE = 256 * 1024, PIECES = 256, SPENT_AT_ONCE = 16, PATIENCE_MS = 10000 };

static uv_once_t prepared = UV_ONCE_INIT;
static uv_mutex_t lock;
static void *pieces[PIECES];
static atomic_size_t count;
static uv_async_t *spending_alarm;
static sqlite3_mem_methods sqlite_heap;

/* False if there is nothing left. */
static bool spend(void)
{
    uv_mutex_lock(&lock);
    bool had_some = count > 0;

    for (int i = 0; i < SPENT_AT_ONCE && count; i++)
        free(pieces[--count]);
    if (spending_alarm)
        uv_async_send(spending_alarm);
    uv_mutex_unlock(&lock);
    return had_some;
}

/* With the reserve gone, the only hope is that another thread gives up what it holds. */
static void make_room(void)
{
    static _Thread_local int waited;

    if (spend()) {
        waited = 0;
    } else if (waited++ < PATIENCE_MS) {
        uv_sleep(1);
    } else {
        error_exit_for_memory();
    }
}

bool reserve_check(struct problem *problem)
{
    if (USUALLY(count == PIECES))
        return true;
    uv_mutex_lock(&lock);
    while (count < PIECES && (pieces[count] = malloc(PIECE_SIZE)))
        count++;
    uv_mutex_unlock(&lock);
    return count >= PIECES / 2 || attempt_fail(problem);
}

static void *resize(void *memory, size_t size)
{
    void *resized = NULL;

    while (!(resized = realloc(memory, size)) && spend())
        continue;
    return resized;
}

static void *allocate(size_t size)
{
    return resize(NULL, size);
}

static void *allocate_zeroed(size_t items, size_t size)
{
    void *memory = NULL;

    while (!(memory = calloc(items, size)) && spend())
        continue;
    return memory;
}

static void *allocate_for_sqlite(int size)
{
    void *memory = NULL;

    while (!(memory = sqlite_heap.xMalloc(size)) && spend())
        continue;
    return memory;
}

static void *resize_for_sqlite(void *memory, int size)
{
    void *resized = NULL;

    while (!(resized = sqlite_heap.xRealloc(memory, size)) && spend())
        continue;
    return resized;
}

static void prepare(void)
{
    uv_mutex_init(&lock);
    heap_on_failure(make_room);
    uv_replace_allocator(allocate, resize, allocate_zeroed, free);
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &sqlite_heap);
    sqlite3_mem_methods methods = sqlite_heap;

    methods.xMalloc = allocate_for_sqlite;
    methods.xRealloc = resize_for_sqlite;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &methods);
}

void reserve_open(void)
{
    uv_once(&prepared, prepare);
    reserve_check(&(struct problem){ 0 });
}

void reserve_set_alarm(uv_async_t *alarm)
{
    uv_mutex_lock(&lock);
    spending_alarm = alarm;
    uv_mutex_unlock(&lock);
}
