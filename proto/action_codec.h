/* What a ruleset says of its commands, so that each can have a fixed number. */
#ifndef PROTO_ACTION_CODEC_H
#define PROTO_ACTION_CODEC_H

#include "core/ruleset.h"

enum { VERB_LIMIT = 8 };

/* One value of a command's `action`. */
struct verb {
    const char *name;
    enum table_kind table; /* The table that its `id` is a row of, if any. */
    int32_t ids;           /* Otherwise how many values its `id` has, or 0 if it has none. */
    bool aimed;
};

/* Each ruleset defines one, named NAME_actions. */
struct action_codec {
    const struct ruleset *rules;
    struct verb verbs[VERB_LIMIT];
    int32_t actors; /* How many a slot's options may be for; 0 if the slot decides who acts. */
    int32_t places; /* How many units of a side can be seen and aimed at. */
    /* Optional: whether the verb `leave` is legal. It is no option, and answers all the slots. */
    bool (*can_leave)(const struct fray_battle *battle);
    int32_t leave;
    /* Optional: the place of the enemy that a target names, or -1. Without it they are the same. */
    int (*enemy_place)(const struct fray_battle *battle, int target);
};

#endif
