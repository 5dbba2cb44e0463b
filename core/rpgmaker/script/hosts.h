/* What each kind of script sees of the engine. */
#ifndef CORE_RPGMAKER_SCRIPT_HOSTS_H
#define CORE_RPGMAKER_SCRIPT_HOSTS_H

#include "core/script/host.h"

/* The variables around a formula. A condition has the first four, and an event only `this`. */
enum rm_script_variable {
    RM_THIS,
    RM_A,
    RM_B,
    RM_V,
    RM_ITEM,
    RM_SIGN,
    RM_TARGET,
    RM_VALUE,
    RM_FORMULA_VARIABLES,
    RM_CONDITION_VARIABLES = RM_ITEM,
};

/* By enum rm_engine. */
extern const struct script_host rm_formula_hosts[], rm_event_hosts[], rm_condition_hosts[];

#endif
