/* The commands that a bot can give by number. */
#include "core/phase/battle.h"
#include "proto/action_codec.h"

static bool can_flee(const struct fray_battle *battle)
{
    return ((const struct phase_battle *)battle)->terms.can_flee;
}

/* A command aims at a slot of the row, which enemies take in turn. */
static int enemy_place(const struct fray_battle *battle, int target)
{
    const struct phase_battle *b = (const struct phase_battle *)battle;

    return target < PHASE_SLOTS && b->row >> target & 1 ? b->actors[target].who.index : -1;
}

const struct action_codec phase_actions = {
    .rules = &phase_rules,
    .verbs = {
        [VERB_ATTACK] = { "attack", .aimed = true },
        [VERB_PASS] = { .name = "pass" },
        [VERB_SKILL] = { "skill", TABLE_SKILLS, .aimed = true },
        [VERB_ITEM] = { "item", TABLE_ITEMS, .aimed = true },
        [VERB_RELAY] = { "relay", .aimed = true },
        [VERB_ROTATE] = { .name = "rotate" },
        [VERB_SWAP] = { "swap", .aimed = true },
        [VERB_FLEE] = { .name = "flee" },
    },
    .actors = PHASE_HERO_LIMIT,
    .places = PHASE_HERO_LIMIT,
    .can_leave = can_flee,
    .leave = VERB_FLEE,
    .enemy_place = enemy_place,
};
