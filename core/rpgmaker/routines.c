/*
 * The files that run for every turn and every action, compiled as one so that their INLINED
 * functions can be. A call between them would cost about as much as what it calls.
 */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "core/rpgmaker/actions/hit.c"
#include "core/rpgmaker/actions/planning.c"
#include "core/rpgmaker/actions/usage.c"
#include "core/rpgmaker/battlers/upkeep.c"
#include "core/rpgmaker/flow/action.c"
#include "core/rpgmaker/flow/step.c"
#include "core/rpgmaker/flow/turns.c"
/* NOLINTEND(bugprone-suspicious-include) */
