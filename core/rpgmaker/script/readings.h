/* What the fast path can read of a battle. */
#ifndef CORE_RPGMAKER_SCRIPT_READINGS_H
#define CORE_RPGMAKER_SCRIPT_READINGS_H

#include "core/rpgmaker/battle/battle.h"
#include "core/script/arithmetic.h"

/* The host of both is the battle, and the subjects are `a` and `b`. Only the first one draws. */
extern const struct script_subjects rm_formula_subjects, rm_condition_subjects;

#endif
