/* The game's JavaScript: damage formulas, and the script of events. */
#ifndef CORE_RPGMAKER_SCRIPT_SCRIPT_H
#define CORE_RPGMAKER_SCRIPT_SCRIPT_H

#include "core/rpgmaker/battle/battle.h"
#include "core/script/arithmetic.h"
#include "core/script/findings.h"

enum rm_script_use {
    RM_FORMULA,         /* Sees a, b, v, item and sign. */
    RM_EVENT_SCRIPT,    /* A script command or condition. */
    RM_VARIABLE_SCRIPT, /* The operand of Control Variables. */
};

/* What a script may do, judged from its text. */
enum rm_script_ability {
    RM_SCRIPT_HAS_EFFECTS = 1 << 0,    /* Changes anything but the generator. */
    RM_SCRIPT_WRITES_ENTRIES = 1 << 1, /* Variables, globals, the bag or classes. */
    RM_SCRIPT_NAMES_ACTORS = 1 << 2,   /* Reaches an actor who may not be in the party. */
    RM_SCRIPT_CALLS_EVENTS = 1 << 3,
};

/*
 * Never fails: script that does not parse throws when it is run. What is wrong with the text, or
 * beyond fray, becomes a notice on `row`, which a battle meets when it runs the script.
 */
const struct rm_script *rm_script_compile(struct rm_game *game, const char *text,
                                          enum rm_script_use use, struct row row);

unsigned rm_script_abilities(const struct rm_script *script);
/* Its fast form, whose host is the battle and whose subjects are `a` and `b`; or NULL. */
const struct script_arithmetic *rm_script_arithmetic(const struct rm_script *script);

rm_formula_runner rm_formula_value;

enum rm_script_end {
    RM_SCRIPT_GAVE_NUMBER,
    RM_SCRIPT_GAVE_OTHER, /* `number` is what it converts to. */
    RM_SCRIPT_SKIPPED,    /* It is beyond fray or meant for a plugin; a notice says so. */
    RM_SCRIPT_CRASHED,    /* It would stop the real game whatever its plugins. */
};

struct rm_script_result {
    enum rm_script_end end;
    bool truthy;
    double number;
};

struct rm_script_result rm_script_run(struct rm_battle *battle, const struct rm_script *script);
/* Tells the user that what the script gave, other than a number, could not be kept. */
void rm_script_note_loss(struct rm_battle *battle, const struct rm_script *script);

/*
 * A question that a policy asks about two battlers, `a` and `b`. It lives in `arena`. NULL, with
 * the first finding in `error`, if anything is wrong with it, if it draws or if it has effects.
 */
const struct rm_script *rm_condition_compile(const struct rm_game *game, const char *text,
                                             struct arena *arena, struct script_finding *error);

/* False if it throws. */
bool rm_condition_holds(const struct rm_battle *battle, const struct rm_script *condition,
                        const struct rm_battler *a, const struct rm_battler *b);

#endif
