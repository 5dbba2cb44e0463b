/*
 * What happens when memory runs out. No allocation is checked where it is made. Work whose size a
 * user decides runs as an attempt, which fails as a whole; for the rest, a program sets a handler.
 */
#ifndef PROTO_ATTEMPT_H
#define PROTO_ATTEMPT_H

#include "proto/problem.h"

/*
 * Returns what `make` returns. If an allocation on this thread fails meanwhile, it leaves `make` at
 * once, frees all that `make` has allocated, raises PROBLEM_NO_MEMORY and returns NULL.
 *
 * So `make` must only build something new. It may not allocate while it holds a lock or a file,
 * nor grow an older arena, writer or JSON tree. An attempt inside another is part of that one.
 */
typedef void *maker(void *input, struct problem *problem);
void *attempt(maker *make, void *input, struct problem *problem);

/* As heap_resize(), but it does nothing about a failure except return NULL. */
void *heap_try_resize(void *memory, size_t size);

/* For a failure that the caller has met itself. Returns false, unless it leaves an attempt. */
bool attempt_fail(struct problem *problem);

/*
 * Outside an attempt, `handler` is called until the allocation succeeds. It must make room or end
 * the program. Set it before any thread starts.
 */
void heap_on_failure(void (*handler)(void));

/*
 * For a program that would only end after a failed attempt: until heap_on_failure() is called,
 * `quit` is called at any failure, and attempts save themselves the trouble of keeping lists.
 */
void heap_quit_on_failure(void (*quit)(void));

#endif
