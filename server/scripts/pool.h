/* A bounded set of workers that stay warm between battles. Any thread may use it. */
#ifndef SERVER_SCRIPTS_POOL_H
#define SERVER_SCRIPTS_POOL_H

#include "server/scripts/worker.h"

struct script_pool;

/* For up to `size` workers. It starts none, and does not look for Node.js, until one is taken. */
struct script_pool *script_pool_new(size_t size);
/* Call it before the first worker is taken. */
void script_pool_set_limits(struct script_pool *pool, struct script_limits limits);
/*
 * Makes room for `count` more workers, or takes that room back and ends the longest idle that no
 * longer fit. Studies that share a pool each add their own room, so that none ends the workers of
 * another.
 */
void script_pool_grow(struct script_pool *pool, size_t count);
void script_pool_shrink(struct script_pool *pool, size_t count);
/* Every worker must have been given back. */
void script_pool_free(struct script_pool *pool);

/*
 * Gives an idle worker of the game, best the one that was given back with `tag`, or boots one in
 * the place of the longest idle. It waits while all are in use. Fails as script_worker_new() does.
 */
struct script_worker *script_pool_take(struct script_pool *pool, struct script_game *game,
                                       uint64_t tag, const atomic_bool *stop,
                                       struct problem *problem);
/* `tag` names the battle that it holds, or is 0. A worker that is no longer fit is ended. */
void script_pool_give(struct script_pool *pool, struct script_worker *worker, uint64_t tag);

/*
 * The first worker of a bundle spends seconds on finding its shortcuts. These let a caller keep
 * that for another pool. The first gives a new reference, or NULL while it is not known.
 */
json_t *script_pool_tuning(struct script_pool *pool, const struct script_game *game);
void script_pool_set_tuning(struct script_pool *pool, const struct script_game *game,
                            json_t *tuning);

#endif
