/* What only actors have: levels, skills and equipment. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/traits.h"
#include "core/rpgmaker/script/bindings.h"

#define GEAR_LIST SCRIPT_ARRAY_OF(GEAR)
#define SECOND_IS_TRUE script_is_truthy(script_argument(call, 1))

/* Those that it has learned, by id, then those that traits add. */
static struct script_value list_skills(const struct script_call *call, bool with_added)
{
    struct script_value ids = script_array(call->vm);

    if (WHO->knows_missing_skill)
        script_doubt(call->vm);
    for (int32_t id = 0; (id = rm_next_skill(BATTLE, WHO, id)) != 0;) {
        if (rm_has_learned(BATTLE, WHO, id))
            script_push(call->vm, ids, script_number(id));
    }
    if (!with_added)
        return rm_borrowed(ids);
    RM_EACH_TRAIT(trait, BATTLE, WHO, RM_TRAIT_SKILL_ADD) {
        uint32_t place = 0;

        while (place < ids.list->count && ids.list->items[place].number != trait.at->id)
            place++;
        if (place == ids.list->count)
            script_push(call->vm, ids, script_number(trait.at->id));
    }
    for (uint32_t i = 0; i < ids.list->count; i++)
        ids.list->items[i] = rm_row_value(GAME, RM_KIND_SKILL, (int32_t)ids.list->items[i].number);
    return ids;
}

/* What is in each slot, if it is of one of those kinds. */
static struct script_value list_equips(const struct script_call *call, script_type kinds)
{
    struct script_value array = script_array(call->vm);

    for (int32_t slot = 0; slot < GAME->slot_count; slot++) {
        struct script_value gear = rm_goods_value(GAME, rm_equips(BATTLE, WHO)[slot]);

        if (SCRIPT_TYPE(gear.kind) & kinds)
            script_push(call->vm, array, gear);
    }
    return array;
}

static bool wears(const struct script_call *call, script_type kinds)
{
    return (SCRIPT_TYPE(FIRST.kind) & kinds) &&
           rm_slot_holding(BATTLE, WHO, rm_goods_of(FIRST)) >= 0;
}

/* Given no class, the engine gives that back. */
static struct script_value is_class(const struct script_call *call)
{
    if (script_is_nullish(FIRST))
        return FIRST;
    return script_boolean(FIRST.kind == RM_KIND_CLASS && FIRST.id == WHO->class_id);
}

static double next_level_exp(const struct script_call *call)
{
    return rm_exp_for_level(BATTLE, WHO, WHO->level + 1);
}

#define QUERIES(X)                                                                                \
    X(ACTOR, actor, METHOD, KIND(ACTOR_DATA), rm_row_value(GAME, RM_KIND_ACTOR_DATA, WHO->id))    \
    X(ACTOR, _name, GETTER, STRING, script_string(script_span(rm_name(BATTLE, WHO))))             \
    X(ACTOR, currentClass, METHOD, KIND(CLASS), rm_row_value(GAME, RM_KIND_CLASS, WHO->class_id)) \
    X(ACTOR, isClass, METHOD, BOOLEAN, is_class(call))                                            \
    X(ACTOR, maxLevel, METHOD, NUMBER, GAME->actors[WHO->id].max_level)                           \
    X(ACTOR, isMaxLevel, METHOD, BOOLEAN, WHO->level >= GAME->actors[WHO->id].max_level)          \
    X(ACTOR, currentLevelExp, METHOD, NUMBER, rm_exp_for_level(BATTLE, WHO, WHO->level))          \
    X(ACTOR, nextLevelExp, METHOD, NUMBER, next_level_exp(call))                                  \
    X(ACTOR, nextRequiredExp, METHOD, NUMBER, next_level_exp(call) - WHO->exp)                    \
    X(ACTOR, isLearnedSkill, METHOD, BOOLEAN, rm_has_learned(BATTLE, WHO, ID(0)))                 \
    X(ACTOR, hasSkill, METHOD, BOOLEAN, rm_has_skill(BATTLE, WHO, ID(0)))                         \
    X(ACTOR, skills, METHOD, SCRIPT_ARRAY_OF(KIND(SKILL)), list_skills(call, true))               \
    X(ACTOR, _skills, GETTER, NUMBERS, list_skills(call, false))                                  \
    X(ACTOR, equips, METHOD, GEAR_LIST, list_equips(call, SCRIPT_ANY))                            \
    X(ACTOR, weapons, METHOD, GEAR_LIST, list_equips(call, KIND(WEAPON)))                         \
    X(ACTOR, armors, METHOD, GEAR_LIST, list_equips(call, KIND(ARMOR)))                           \
    X(ACTOR, isEquipped, METHOD, BOOLEAN, wears(call, GEAR))                                      \
    X(ACTOR, hasWeapon, METHOD, BOOLEAN, wears(call, KIND(WEAPON)))                               \
    X(ACTOR, hasArmor, METHOD, BOOLEAN, wears(call, KIND(ARMOR)))                                 \
    X(ACTOR, hasNoWeapons, METHOD, BOOLEAN, WHO->unarmed)                                         \
    X(ACTOR, isWtypeEquipped, METHOD, BOOLEAN, rm_holds_weapon_type(BATTLE, WHO, ID(0)))

/* The arguments are a slot, and a weapon, an armor or `null`. */
static void equip(const struct script_call *call,
                  void (*change)(struct rm_battle *, struct rm_battler *, int32_t, uint32_t))
{
    int32_t slot = rm_bounded_argument(call, 0, GAME->slot_count);
    struct script_value gear = script_argument(call, 1);

    if (!script_is_nullish(gear) && !(SCRIPT_TYPE(gear.kind) & GEAR))
        script_stop(call->vm, SCRIPT_BEYOND);
    if (!script_stopped(call->vm))
        change(BATTLE, WHO, slot, rm_goods_of(gear));
}

/* The arguments are an equipment type and an id. */
static void equip_by_id(const struct script_call *call)
{
    int32_t slot = ID(0) - 1;

    if (slot >= 0 && slot < GAME->slot_count)
        rm_change_equip(BATTLE, WHO, slot, rm_gear_for_slot(BATTLE, WHO, slot, ID(1)));
    else
        script_stop(call->vm, SCRIPT_BEYOND);
}

#define COMMANDS(X)                                                                            \
    X(ACTOR, gainExp, 0, rm_gain_exp(BATTLE, WHO, AMOUNT(0)))                                  \
    X(ACTOR, changeExp, 0, rm_change_exp(BATTLE, WHO, AMOUNT(0), SECOND_IS_TRUE))              \
    X(ACTOR, changeLevel, 0, rm_change_level(BATTLE, WHO, WHOLE(0), SECOND_IS_TRUE))           \
    X(ACTOR, changeClass, WRITES_ENTRIES, rm_change_class(BATTLE, WHO, ID(0), SECOND_IS_TRUE)) \
    X(ACTOR, learnSkill, 0, rm_learn(BATTLE, WHO, rm_row_argument(call, TABLE_SKILLS)))        \
    X(ACTOR, forgetSkill, 0, rm_forget(BATTLE, WHO, ID(0)))                                    \
    X(ACTOR, changeEquip, WRITES_ENTRIES, equip(call, rm_change_equip))                        \
    X(ACTOR, forceChangeEquip, 0, equip(call, rm_force_equip))                                 \
    X(ACTOR, changeEquipById, WRITES_ENTRIES, equip_by_id(call))                               \
    X(ACTOR, discardEquip, 0, rm_discard_equip(BATTLE, WHO, rm_goods_of(FIRST)))               \
    X(ACTOR, clearEquipments, WRITES_ENTRIES, rm_clear_equips(BATTLE, WHO))                    \
    X(ACTOR, optimizeEquipments, WRITES_ENTRIES, rm_optimize_equips(BATTLE, WHO))

#define OWN(names, flags, member) FIELD(names, ACTOR, flags, struct rm_battler, member)

/* clang-format off */
QUERIES(SCRIPT_DEFINE)
COMMANDS(DEFINE_COMMAND)

const struct script_member rm_actor_members[] = {
    OWN("level", CONSTANT, level),
    OWN("_level", GETTER, level),
    OWN("actorId", METHOD, id),
    OWN("_actorId", GETTER, id),
    OWN("_classId", GETTER, class_id),
    OWN("currentExp", METHOD, exp),
    QUERIES(SCRIPT_ROW)
    COMMANDS(COMMAND_ROW)
    DISPLAY("setCharacterImage setFaceImage setBattlerImage setNickname setProfile performAttack "
            "performVictory performEscape", ACTOR, 0),
    { 0 },
};
/* clang-format on */
