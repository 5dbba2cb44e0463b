#include "core/rpgmaker/script/hosts.h"

#include "core/rpgmaker/script/bindings.h"
#include "core/rpgmaker/script/globals.h"

static const struct script_member *const tables[] = {
    rm_battler_members,
    rm_actor_members,
    rm_unit_members,
    rm_action_members,
    rm_row_members,
    rm_world_members,
    NULL,
};

static const char *const kind_names[] = {
#define X(kind, phrase) phrase,
    RM_KINDS(X)
#undef X
};

_Static_assert(SCRIPT_HOST_KINDS + COUNT_OF(kind_names) <= 64, "a type has a bit for each kind");

/* clang-format off */
#define FORMULA(declared, sign, value) { \
    [RM_THIS] = { "this", ACTION, SCRIPT_CONSTANT }, \
    [RM_A] = { "a", BATTLER, declared }, \
    [RM_B] = { "b", BATTLER, declared }, \
    [RM_V] = { "v", KIND(VARIABLE_LIST), declared }, \
    [RM_ITEM] = { "item", USABLE, declared }, \
    [RM_SIGN] = { "sign", NUMBER, sign }, \
    [RM_TARGET] = { "target", BATTLER, SCRIPT_MUTABLE }, \
    [RM_VALUE] = { "value", UNDEFINED, value } }
/* clang-format on */

/* MV declares them with `var`, and MZ with `const`. */
static const struct script_variable mv_formula[] =
    FORMULA(SCRIPT_MUTABLE, SCRIPT_WATCHED, SCRIPT_MUTABLE);
static const struct script_variable mz_formula[] =
    FORMULA(SCRIPT_CONSTANT, SCRIPT_CONSTANT, SCRIPT_PENDING);

static const struct script_variable in_event[] = {
    [RM_THIS] = { "this", KIND(INTERPRETER), SCRIPT_CONSTANT },
};

static const struct script_variable in_condition[RM_CONDITION_VARIABLES] = {
    [RM_THIS] = { "this", UNDEFINED, SCRIPT_CONSTANT },
    [RM_A] = { "a", ACTOR, SCRIPT_CONSTANT },
    [RM_B] = { "b", BATTLER, SCRIPT_CONSTANT },
    [RM_V] = { "v", KIND(VARIABLE_LIST), SCRIPT_CONSTANT },
};

/* clang-format off */
#define HOST(absent, variables) \
    { tables, rm_stock_names, absent, kind_names, variables, COUNT_OF(variables), \
      rm_load_global, rm_store_global }
#define HOSTS(in_mv, in_mz) { [RM_MV] = HOST(ONLY_MZ, in_mv), [RM_MZ] = HOST(ONLY_MV, in_mz) }
/* clang-format on */

const struct script_host rm_formula_hosts[] = HOSTS(mv_formula, mz_formula);
const struct script_host rm_event_hosts[] = HOSTS(in_event, in_event);
const struct script_host rm_condition_hosts[] = HOSTS(in_condition, in_condition);
