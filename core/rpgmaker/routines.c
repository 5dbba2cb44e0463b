/*
 * The files that run for every turn and every action, compiled as one so that their INLINED
 * functions can be. A call between them would cost about as much as what it calls.
 */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "core/rpgmaker/action.c"
#include "core/rpgmaker/hit.c"
#include "core/rpgmaker/planning.c"
#include "core/rpgmaker/step.c"
#include "core/rpgmaker/turns.c"
#include "core/rpgmaker/upkeep.c"
#include "core/rpgmaker/usage.c"
/* NOLINTEND(bugprone-suspicious-include) */
