/* What the public functions for bots share. */
#ifndef PROTO_BOTS_CALLS_H
#define PROTO_BOTS_CALLS_H

#include "core/ruleset.h"
#include "proto/attempt.h"

/* An attempt that writes its problem, or else an empty text, into `error`. */
void *attempt_telling(maker *make, void *input, char *error, size_t error_size);

/* As read_policy(), from JSON text or NULL. */
const struct policy *parse_policy(const struct fray_game *game, const char *json,
                                  struct arena *arena, struct problem *problem);

/* Steps to the next decision or the end. */
static inline void run_battle(struct fray_battle *battle, struct sink *sink)
{
    while (battle->game->rules->step(battle, FRAY_FOREVER, sink) == FRAY_WAIT_AGAIN)
        continue;
}

#endif
