/* The numbering of a game's actions, and the layout of its observations. */
#ifndef PROTO_BOTS_SPACES_H
#define PROTO_BOTS_SPACES_H

#include "proto/action_codec.h"

/* An observation is a head, a row for each place of each side, and the items. */
enum { AT_TURN, AT_SLOT, HEAD_SIZE };
/* The unit's states follow these. */
enum { AT_PRESENT, AT_ALIVE, AT_ACTING, AT_HP, AT_MP, AT_TP, AT_MAX_HP, AT_ROW, UNIT_SIZE };

/* Where one verb's actions lie among those of an actor. */
struct numbering {
    int32_t first, last_id;
    int32_t width;    /* How many targets, with none, each id has. */
    uint64_t targets; /* A bit for each that has an action. */
};

/* Actions count by actor, then verb, then id, then target, of which the first is none. */
struct spaces {
    const struct fray_game *game;
    const struct action_codec *codec;
    struct numbering verbs[VERB_LIMIT];
    int32_t actor_width; /* How many actions each actor has; 0 if the slot decides who acts. */
    size_t action_count, states, items, unit_size, observation_size;
};

struct spaces spaces_of(const struct fray_game *game);

/* The action for a command without its target. That with target n is n + 1 higher. */
static inline int32_t spaces_action(const struct spaces *spaces, const struct fray_command *command)
{
    const struct numbering *verb = &spaces->verbs[command->action];

    return command->actor * spaces->actor_width + verb->first + command->id * verb->width;
}

struct fray_command spaces_command(const struct spaces *spaces, int32_t action);

/* What is being asked of a seat. `actor` is a place in the party, or -1. */
struct question {
    int seat, actor;
    size_t slot;
};

#endif
