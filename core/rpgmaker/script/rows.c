/* The database: $dataSkills and its kin, and their rows. */
#include "core/rpgmaker/script/bindings.h"

#define ROW_BIT(extra, kind, global, table, array, phrase) SCRIPT_TYPE(RM_KIND_##kind) |
#define ROW (RM_TABLES(ROW_BIT, ) 0)
#define SKILL KIND(SKILL)
#define STATE KIND(STATE)
#define ENEMY_DATA KIND(ENEMY_DATA)

static int32_t table_of(uint32_t kind)
{
    static const int32_t tables[] = {
#define X(extra, kind, global, table, array, phrase) [RM_KIND_##kind] = (table),
        RM_TABLES(X, )
#undef X
    };

    return tables[kind];
}

struct script_value rm_row_value(const struct rm_game *game, enum rm_kind kind, int32_t id)
{
    if (!rm_exists(game, table_of(kind), id))
        return script_null();
    switch (kind) {
#define X(extra, name, global, table, array, phrase) \
    case RM_KIND_##name:                             \
        return script_object(kind, id, &game->array[id]);
        RM_TABLES(X, )
#undef X
    default:
        return script_null();
    }
}

/* The `detail` of these two is the kind of the table's rows. */
static struct script_value count_rows(const struct script_call *call)
{
    return script_number(GAME->base.tables[table_of((uint32_t)call->member->detail)].count);
}

static struct script_value get_row(const struct script_call *call)
{
    int32_t id = script_to_index(FIRST);

    if (id >= count_rows(call).number)
        return script_undefined();
    return rm_row_value(GAME, (enum rm_kind)call->member->detail, id);
}

static struct script_value row_name(const struct script_call *call)
{
    return script_string(
        script_span(GAME->base.tables[table_of(call->self.kind)].names[call->self.id]));
}

/* The `detail` is their offset. */
static struct script_value list_params(const struct script_call *call)
{
    const double *params = rm_at(call->self.object, (size_t)call->member->detail);
    struct script_value array = script_array(call->vm);

    for (size_t i = 0; i < RM_PARAMS; i++)
        script_push(call->vm, array, script_number(params[i]));
    return rm_borrowed(array);
}

static struct script_value list_drops(const struct script_call *call)
{
    const struct rm_enemy *enemy = call->self.object;
    struct script_value array = script_array(call->vm);

    for (size_t i = 0; i < enemy->drop_count; i++)
        script_push(call->vm, array, script_object(RM_KIND_DROP, 0, &enemy->drops[i]));
    return rm_borrowed(array);
}

#define QUERIES(X)                                                                  \
    X(ROW, id, GETTER, NUMBER, call->self.id)                                       \
    X(ROW, name, GETTER, STRING, row_name(call))                                    \
    X(ENEMY_DATA, dropItems, GETTER, SCRIPT_ARRAY_OF(KIND(DROP)), list_drops(call)) \
    X(USABLE, damage, GETTER, KIND(DAMAGE), script_object(RM_KIND_DAMAGE, 0, call->self.object))

#define TABLE_ROWS(extra, kind, global, table, array, phrase)                                       \
    { global, GLOBAL, GETTER, KIND(kind##_TABLE), script_singleton, RM_KIND_##kind##_TABLE },       \
        { "[]", KIND(kind##_TABLE), GETTER, SCRIPT_TYPE(RM_KIND_##kind), get_row, RM_KIND_##kind }, \
        { "length", KIND(kind##_TABLE), GETTER, NUMBER, count_rows, RM_KIND_##kind },
#define OF(type, owners, name, member) FIELD(name, owners, GETTER, struct rm_##type, member)

/* clang-format off */
QUERIES(SCRIPT_DEFINE)

const struct script_member rm_row_members[] = {
    RM_TABLES(TABLE_ROWS, )
    QUERIES(SCRIPT_ROW)
    OF(usable, USABLE, "scope", scope),
    OF(usable, USABLE, "occasion", occasion),
    OF(usable, USABLE, "hitType", hit_type),
    OF(usable, USABLE, "speed", speed),
    OF(usable, USABLE, "successRate", success_rate),
    OF(usable, USABLE, "repeats", repeats),
    OF(usable, USABLE, "tpGain", tp_gain),
    OF(usable, SKILL, "stypeId", skill_type),
    OF(usable, SKILL, "mpCost", mp_cost),
    OF(usable, SKILL, "tpCost", tp_cost),
    OF(usable, SKILL, "requiredWtypeId1", weapon_types[0]),
    OF(usable, SKILL, "requiredWtypeId2", weapon_types[1]),
    OF(usable, KIND(ITEM), "itypeId", item_type),
    OF(usable, KIND(ITEM), "consumable", consumable),
    OF(usable, KIND(DAMAGE), "type", damage_type),
    OF(usable, KIND(DAMAGE), "elementId", element),
    OF(usable, KIND(DAMAGE), "variance", variance),
    OF(usable, KIND(DAMAGE), "critical", critical),
    OF(gear, GEAR, "etypeId", equip_type),
    OF(gear, KIND(WEAPON), "wtypeId", type),
    OF(gear, KIND(ARMOR), "atypeId", type),
    OF(state, STATE, "restriction", restriction),
    OF(state, STATE, "priority", priority),
    OF(state, STATE, "autoRemovalTiming", timing),
    OF(state, STATE, "minTurns", min_turns),
    OF(state, STATE, "maxTurns", max_turns),
    OF(state, STATE, "removeAtBattleEnd", ends_with_battle),
    OF(state, STATE, "removeByRestriction", ends_by_restriction),
    OF(state, STATE, "removeByDamage", ends_by_damage),
    OF(state, STATE, "removeByWalking", ends_by_walking),
    OF(actor, KIND(ACTOR_DATA), "classId", class_id),
    OF(actor, KIND(ACTOR_DATA), "initialLevel", initial_level),
    OF(actor, KIND(ACTOR_DATA), "maxLevel", max_level),
    OF(enemy, ENEMY_DATA, "exp", exp),
    OF(enemy, ENEMY_DATA, "gold", gold),
    OF(drop, KIND(DROP), "kind", kind),
    OF(drop, KIND(DROP), "dataId", id),
    OF(drop, KIND(DROP), "denominator", denominator),
    { "params", GEAR, GETTER, NUMBERS, list_params, offsetof(struct rm_gear, params) },
    { "params", ENEMY_DATA, GETTER, NUMBERS, list_params, offsetof(struct rm_enemy, params) },
    { 0 },
};
/* clang-format on */
