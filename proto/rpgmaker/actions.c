/* The commands that a bot can give by number. */
#include "core/rpgmaker/flow/options.h"
#include "core/rpgmaker/ruleset.h"
#include "proto/action_codec.h"

/* The editor allows 8 enemies and 6 choices. Plugins join several lists of choices into one. */
enum { PLACES = 8, ANSWERS = 32 };

static bool can_escape(const struct fray_battle *base)
{
    const struct rm_battle *battle = (const struct rm_battle *)base;

    return battle->request == RM_REQUEST_COMMANDS && battle->can_escape;
}

const struct action_codec rpgmaker_actions = {
    .rules = &rm_ruleset,
    .verbs = {
        [RM_DO_ATTACK] = { "attack", .aimed = true },
        [RM_DO_GUARD] = { "guard", .aimed = true },
        [RM_DO_SKILL] = { "skill", TABLE_SKILLS, .aimed = true },
        [RM_DO_ITEM] = { "item", TABLE_ITEMS, .aimed = true },
        [RM_DO_WAIT] = { .name = "wait" },
        [RM_DO_ESCAPE] = { .name = "escape" },
        [RM_DO_CHOOSE] = { "choose", .ids = ANSWERS },
    },
    .places = PLACES,
    .can_leave = can_escape,
    .leave = RM_DO_ESCAPE,
};
