/* Between script's values and the battle's. */
#include "core/rpgmaker/script/bindings.h"

#include "core/rpgmaker/battle/dictionary.h"

enum { COMMAND_STEPS = 50 };

static void *field(const struct script_call *call)
{
    return rm_at(call->self.object, (size_t)call->member->detail);
}

struct script_value rm_get_double(const struct script_call *call)
{
    return script_number(*(const double *)field(call));
}

struct script_value rm_get_int(const struct script_call *call)
{
    return script_number(*(const int32_t *)field(call));
}

struct script_value rm_get_bool(const struct script_call *call)
{
    return script_boolean(*(const bool *)field(call));
}

struct script_value rm_set_double(const struct script_call *call)
{
    if (FIRST.kind != SCRIPT_NUMBER || !isfinite(FIRST.number))
        return script_stop(call->vm, SCRIPT_BEYOND);
    *(double *)field(call) = FIRST.number;
    return script_undefined();
}

struct script_value rm_set_bool(const struct script_call *call)
{
    if (FIRST.kind != SCRIPT_BOOLEAN)
        script_doubt(call->vm);
    *(bool *)field(call) = script_is_truthy(FIRST);
    return script_undefined();
}

static bool is_plain(struct script_value value)
{
    return value.kind != SCRIPT_STRING && value.kind != SCRIPT_ARRAY;
}

int32_t rm_id_argument(const struct script_call *call, uint32_t index)
{
    struct script_value value = script_argument(call, index);

    if (!is_plain(value))
        script_stop(call->vm, SCRIPT_BEYOND);
    return value.kind == SCRIPT_NUMBER ? rm_to_id(value.number) : -1;
}

int32_t rm_bounded_argument(const struct script_call *call, uint32_t index, int32_t count)
{
    int32_t id = ID(index);

    if (id >= 0 && id < count)
        return id;
    script_stop(call->vm, SCRIPT_BEYOND);
    return 0;
}

double rm_amount_argument(const struct script_call *call, uint32_t index)
{
    if (script_argument(call, index).kind != SCRIPT_NUMBER || !isfinite(NUMBER_AT(index)))
        script_doubt(call->vm);
    return NUMBER_AT(index);
}

double rm_whole_argument(const struct script_call *call, uint32_t index)
{
    double amount = AMOUNT(index);

    if (amount != floor(amount))
        script_doubt(call->vm);
    return amount;
}

int32_t rm_row_argument(const struct script_call *call, int32_t table)
{
    if (!rm_exists(GAME, table, ID(0)))
        script_doubt(call->vm);
    return ID(0);
}

bool rm_may_act(const struct script_call *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        if (!is_plain(call->arguments[i]))
            script_stop(call->vm, SCRIPT_BEYOND);
    }
    return script_spend(call->vm, COMMAND_STEPS);
}

struct rm_battler *rm_battler_argument(const struct script_call *call)
{
    if (SCRIPT_TYPE(FIRST.kind) & BATTLER)
        return rm_at(FIRST.object, 0);
    script_stop(call->vm, script_is_nullish(FIRST) ? SCRIPT_THREW : SCRIPT_BEYOND);
    return NULL;
}

const struct rm_usable *rm_usable_argument(const struct script_call *call)
{
    return SCRIPT_TYPE(FIRST.kind) & USABLE ? FIRST.object : NULL;
}

uint32_t rm_goods_of(struct script_value value)
{
    switch (value.kind) {
    case RM_KIND_ITEM:
        return rm_key(RM_KEY_ITEM, value.id);
    case RM_KIND_WEAPON:
        return rm_key(RM_KEY_WEAPON, value.id);
    case RM_KIND_ARMOR:
        return rm_key(RM_KEY_ARMOR, value.id);
    default:
        return 0;
    }
}

struct script_value rm_battler_value(const struct rm_battler *who)
{
    if (!who)
        return script_null();
    return script_object(who->is_actor ? RM_KIND_ACTOR : RM_KIND_ENEMY, 0, who);
}

struct script_value rm_usable_value(const struct rm_usable *usable)
{
    if (!usable)
        return script_null();
    return script_object(usable->row.table == TABLE_ITEMS ? RM_KIND_ITEM : RM_KIND_SKILL,
                         usable->row.id, usable);
}

struct script_value rm_goods_value(const struct rm_game *game, uint32_t goods)
{
    static const enum rm_kind kinds[] = {
        [RM_KEY_ITEM] = RM_KIND_ITEM,
        [RM_KEY_WEAPON] = RM_KIND_WEAPON,
        [RM_KEY_ARMOR] = RM_KIND_ARMOR,
    };

    return goods ? rm_row_value(game, kinds[rm_key_kind(goods)], rm_key_id(goods)) : script_null();
}

struct script_value rm_unit_value(const struct rm_battle *battle, bool is_party)
{
    return script_object(is_party ? RM_KIND_PARTY : RM_KIND_TROOP, 0, battle);
}
