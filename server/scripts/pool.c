#include "server/scripts/pool.h"

#include "server/platform/platform.h"

#include <stdlib.h>
#include <uv.h>

enum { TUNING_LIMIT = 1024, POLL_NS = 20000000 };

struct script_pool {
    struct script_limits limits;

    uv_mutex_t lock;
    uv_cond_t has_room;
    size_t size, taken;
    struct script_worker **idle; /* The longest idle first. */
    size_t idle_count;
    struct node_program node; /* Its path is empty until it is found, and then never changes. */
    json_t *tunings;          /* By the hash of a bundle, or of a game that has its own. */
};

struct script_pool *script_pool_new(size_t size)
{
    struct script_pool *pool = memory_new(1, sizeof *pool);

    pool->size = size;
    pool->limits = SCRIPT_USUAL_LIMITS;
    pool->tunings = json_object();
    if (uv_mutex_init(&pool->lock) || uv_cond_init(&pool->has_room))
        abort();
    return pool;
}

void script_pool_set_limits(struct script_pool *pool, struct script_limits limits)
{
    pool->limits = limits;
}

void script_pool_free(struct script_pool *pool)
{
    if (!pool)
        return;
    for (size_t i = 0; i < pool->idle_count; i++)
        script_worker_free(pool->idle[i]);
    uv_cond_destroy(&pool->has_room);
    uv_mutex_destroy(&pool->lock);
    json_decref(pool->tunings);
    free((void *)pool->idle);
    free(pool);
}

static struct script_worker *remove_idle(struct script_pool *pool, size_t index)
{
    struct script_worker *worker = pool->idle[index];

    for (pool->idle_count--; index < pool->idle_count; index++)
        pool->idle[index] = pool->idle[index + 1];
    return worker;
}

static void add_idle(struct script_pool *pool, struct script_worker *worker)
{
    pool->idle = (struct script_worker **)memory_resize((void *)pool->idle, pool->idle_count + 1,
                                                        sizeof(struct script_worker *));
    pool->idle[pool->idle_count++] = worker;
}

/* The longest idle worker if the pool has too many, or NULL. */
static struct script_worker *remove_surplus(struct script_pool *pool)
{
    bool is_over = pool->idle_count && pool->taken + pool->idle_count > pool->size;

    return is_over ? remove_idle(pool, 0) : NULL;
}

void script_pool_grow(struct script_pool *pool, size_t count)
{
    uv_mutex_lock(&pool->lock);
    pool->size += count;
    uv_mutex_unlock(&pool->lock);
}

void script_pool_shrink(struct script_pool *pool, size_t count)
{
    while (count--) {
        uv_mutex_lock(&pool->lock);
        pool->size--;
        struct script_worker *surplus = remove_surplus(pool);

        uv_mutex_unlock(&pool->lock);
        script_worker_free(surplus);
    }
}

/* The one with the tag, else one that holds no battle, else the longest idle. */
static struct script_worker *take_idle(struct script_pool *pool, const char *hash, uint64_t tag)
{
    size_t best = 0;
    int best_rank = 0;

    for (size_t i = 0; i < pool->idle_count; i++) {
        uint64_t held = script_worker_tag(pool->idle[i]);
        int rank = 1 + !held + 2 * (held == tag);

        if (rank > best_rank &&
            !strcmp(script_game_hash(script_worker_game(pool->idle[i])), hash)) {
            best = i;
            best_rank = rank;
        }
    }
    return best_rank ? remove_idle(pool, best) : NULL;
}

static bool find_node(struct script_pool *pool, struct problem *problem)
{
    struct node_program node = { 0 };

    if (*pool->node.path)
        return true;
    /* Writing to a worker that has died must not end fray. */
    platform_survive_failed_writes();
    if (node_find(&node, problem))
        pool->node = node;
    return *pool->node.path;
}

json_t *script_pool_tuning(struct script_pool *pool, const struct script_game *game)
{
    uv_mutex_lock(&pool->lock);
    json_t *own = json_object_get(pool->tunings, script_game_hash(game));
    json_t *tuning =
        json_deep_copy(own ? own : json_object_get(pool->tunings, script_game_bundle_hash(game)));

    uv_mutex_unlock(&pool->lock);
    return tuning;
}

static void keep_tuning(struct script_pool *pool, const char *hash, json_t *tuning)
{
    uv_mutex_lock(&pool->lock);
    if (json_object_size(pool->tunings) >= TUNING_LIMIT)
        json_object_clear(pool->tunings);
    json_object_set_new(pool->tunings, hash, json_deep_copy(tuning));
    uv_mutex_unlock(&pool->lock);
}

/* What holds without some plugins says nothing of the game with them. */
void script_pool_set_tuning(struct script_pool *pool, const struct script_game *game,
                            json_t *tuning)
{
    keep_tuning(pool,
                script_game_is_whole(game) ? script_game_bundle_hash(game) : script_game_hash(game),
                tuning);
}

/* A game that kills its worker in the trial battles gets no shortcut. */
static bool tune(struct script_pool *pool, struct script_worker *worker, const atomic_bool *stop,
                 struct problem *problem)
{
    json_t *request = json_pack("{s:s}", "op", "tune");
    struct problem failure = { 0 };
    json_t *tuning = script_worker_call(worker, request, stop, &failure);

    json_decref(request);
    if (failure.kind == PROBLEM_BUSY)
        return problem_raise(problem, failure.kind, "%s", failure.detail);
    if (tuning) {
        script_pool_set_tuning(pool, script_worker_game(worker), tuning);
    } else {
        tuning = json_pack("{s:[], s:b}", "shortcuts", "reboot", true);
        keep_tuning(pool, script_game_hash(script_worker_game(worker)), tuning);
    }
    json_decref(tuning);
    return true;
}

static struct script_worker *boot(struct script_pool *pool, struct script_game *game,
                                  const atomic_bool *stop, struct problem *problem)
{
    for (;;) {
        json_t *tuning = script_pool_tuning(pool, game);
        bool is_tuned = tuning;
        struct script_worker *worker =
            script_worker_new(&pool->node, game, &pool->limits, tuning, stop, problem);

        json_decref(tuning);
        if (!worker || is_tuned)
            return worker;
        is_tuned = tune(pool, worker, stop, problem);
        if (script_worker_is_alive(worker))
            return worker;
        script_worker_free(worker);
        if (!is_tuned)
            return NULL;
    }
}

static bool wait_for_room(struct script_pool *pool, const atomic_bool *stop,
                          struct problem *problem)
{
    while (pool->taken >= pool->size) {
        if (stop && atomic_load(stop))
            return problem_raise(problem, PROBLEM_BUSY, "the battle was stopped");
        uv_cond_timedwait(&pool->has_room, &pool->lock, POLL_NS);
    }
    return true;
}

struct script_worker *script_pool_take(struct script_pool *pool, struct script_game *game,
                                       uint64_t tag, const atomic_bool *stop,
                                       struct problem *problem)
{
    uv_mutex_lock(&pool->lock);
    if (!find_node(pool, problem) || !wait_for_room(pool, stop, problem)) {
        uv_mutex_unlock(&pool->lock);
        return NULL;
    }
    struct script_worker *worker = take_idle(pool, script_game_hash(game), tag);

    pool->taken++;
    struct script_worker *oldest = remove_surplus(pool);

    uv_mutex_unlock(&pool->lock);
    script_worker_free(oldest);
    if (!worker)
        worker = boot(pool, game, stop, problem);
    if (!worker)
        script_pool_give(pool, NULL, 0);
    return worker;
}

void script_pool_give(struct script_pool *pool, struct script_worker *worker, uint64_t tag)
{
    bool is_kept = worker && script_worker_is_fit(worker);

    if (is_kept)
        script_worker_set_tag(worker, tag);
    else
        script_worker_free(worker);
    uv_mutex_lock(&pool->lock);
    pool->taken--;
    if (is_kept)
        add_idle(pool, worker);
    uv_cond_signal(&pool->has_room);
    uv_mutex_unlock(&pool->lock);
}
