/* The commands that a bot can give by number. */
#include "core/duel/duel.h"
#include "proto/action_codec.h"

const struct action_codec duel_actions = {
    .rules = &duel_rules,
    .verbs = {
        [DUEL_WAIT] = { .name = "wait" },
        [DUEL_START_LEFT] = { "left", .ids = DUEL_LAST_SLOT + 1 },
        [DUEL_START_RIGHT] = { "right", .ids = DUEL_LAST_SLOT + 1 },
        [DUEL_CONTINUE] = { "continue", .ids = DUEL_LAST_SLOT + 1 },
        [DUEL_LET_GO] = { .name = "let_go" },
    },
    .places = 1,
};
