/* The names by which games, commands and states know the ruleset's enums. */
#include "core/phase/battle.h"

#define WORD(constant, word) #word,
#define RESISTANCE(constant, word) "resist_" #word,

const char *const phase_condition_words[] = { PHASE_CONDITIONS(WORD) NULL };
const char *const phase_tag_words[] = { PHASE_TAGS(WORD) NULL };
const char *const phase_op_words[] = { PHASE_OPS(WORD) NULL };
const char *const phase_test_words[] = { PHASE_TESTS(WORD) NULL };
const char *const phase_stage_words[] = { PHASE_STAGES(WORD) NULL };

/* clang-format off */
const char *const phase_stat_words[] = {
    "max_hp", "attack", "damage", "defence", "perfect_block", "cost",
    PHASE_CONDITIONS(RESISTANCE)
    PHASE_HERO_TRAITS(WORD) PHASE_SHARED_TRAITS(WORD) PHASE_ENEMY_TRAITS(WORD) NULL,
};
/* clang-format on */

const char *const phase_grade_words[] = { "fail", "ok", "perfect", NULL };
const char *const phase_position_words[] = {
    "ground", "flying", "underground", "away", "random", NULL,
};
const char *const phase_scope_words[] = { "enemy", "enemies", "hero", "heroes", "self", NULL };
const char *const phase_to_words[] = { "target", "self", "heroes",       "enemies",
                                       "aim",    "ally", "weakest_ally", NULL };
const char *const phase_of_words[] = { "attack", "team", "max_hp", "last", "var", "actions", NULL };
const char *const phase_mark_words[] = { "keep_charge", "no_charm", "random_position", NULL };
const char *const phase_opening_words[] = { "none", "heroes", "enemies", NULL };
const char *const phase_part_words[] = { "heroes", "enemies", "round_end", NULL };
const char *const phase_charm_words[] = { "attack", "defence", "tp", "healing", "exp", NULL };
const char *const phase_fate_words[] = { "queued", "fighting", "defeated", "fled", "body", NULL };
const char *const phase_verb_words[] = {
    "attack", "pass", "skill", "item", "relay", "rotate", "swap", "flee", NULL,
};
