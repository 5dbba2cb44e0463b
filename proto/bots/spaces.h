/* The numbering of a game's actions, and the layout of its observations. */
#ifndef PROTO_BOTS_SPACES_H
#define PROTO_BOTS_SPACES_H

#include "proto/action_codec.h"

/* Actions count by actor, then verb, then id, then target, of which the first is none. */
struct spaces {
    const struct fray_game *game;
    const struct action_codec *codec;
    int32_t firsts[VERB_LIMIT + 1]; /* The first of each verb's actions, and the end of the last. */
    size_t action_count, states, items, observation_size;
};

struct spaces spaces_of(const struct fray_game *game);

/* How many targets, with none, each id of a verb has. */
static inline int32_t verb_width(const struct spaces *spaces, int32_t verb)
{
    return spaces->codec->verbs[verb].aimed ? spaces->codec->places + 1 : 1;
}

/* The action for a command without its target. That with target n is n + 1 higher. */
static inline size_t spaces_action(const struct spaces *spaces, const struct fray_command *command)
{
    int32_t actor = spaces->codec->actors ? command->actor : 0;
    int32_t action = actor * spaces->firsts[VERB_LIMIT] + spaces->firsts[command->action] +
                     command->id * verb_width(spaces, command->action);

    return (size_t)action;
}

struct fray_command spaces_command(const struct spaces *spaces, int32_t action);

/* What is being asked of a seat. `actor` is a place in the party, or -1. */
struct question {
    int seat, actor;
    size_t slot;
};

/* Writes `observation_size` numbers from 0 to 1, and returns seat 0's lead in HP. */
float spaces_observe(const struct spaces *spaces, const struct fray_battle *battle,
                     const struct question *question, float *observation);
/* Changes an observation of the same battle and seat into one for this question. */
void spaces_mark(const struct spaces *spaces, const struct question *question, float *observation);

#endif
