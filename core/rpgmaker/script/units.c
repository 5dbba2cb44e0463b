/* The party and the troop. */
#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/script/bindings.h"

#define SIDE (call->self.kind == RM_KIND_PARTY ? &BATTLE->party : &BATTLE->troop)
#define ACTOR_ARRAY SCRIPT_ARRAY_OF(ACTOR)
#define GOODS rm_goods_of(FIRST)

static bool is_anyone(const struct rm_battler *who)
{
    (void)who;
    return true;
}

static bool is_in_front(const struct rm_battler *who)
{
    return who->in_front;
}

static struct script_value list_refs(const struct script_call *call, const rm_ref *refs,
                                     int32_t count, bool (*wanted)(const struct rm_battler *))
{
    struct script_value array = script_array(call->vm);

    RM_EACH_REF(who, BATTLE, refs, count) {
        if (wanted(who))
            script_push(call->vm, array, rm_battler_value(who));
    }
    return array;
}

static struct script_value list_members(const struct script_call *call,
                                        bool (*wanted)(const struct rm_battler *))
{
    struct script_value array = list_refs(call, SIDE->members, SIDE->count, wanted);

    /* The troop hands out its own array. */
    return call->self.kind == RM_KIND_TROOP && wanted == is_anyone ? rm_borrowed(array) : array;
}

static struct script_value list_roster(const struct script_call *call,
                                       bool (*wanted)(const struct rm_battler *))
{
    return list_refs(call, BATTLE->roster, BATTLE->roster_count, wanted);
}

static struct script_value list_actor_ids(const struct script_call *call)
{
    struct script_value array = script_array(call->vm);

    RM_EACH_IN_ROSTER(who, BATTLE)
        script_push(call->vm, array, script_number(who->id));
    return rm_borrowed(array);
}

static struct script_value list_goods(const struct script_call *call, enum rm_key_kind kind)
{
    struct script_value array = script_array(call->vm);

    RM_EACH_ENTRY(entry, BATTLE, kind) {
        if (entry->value > 0)
            script_push(call->vm, array, rm_goods_value(GAME, entry->key));
    }
    return array;
}

static struct script_value leader(const struct script_call *call)
{
    RM_EACH_IN_ROSTER(who, BATTLE) {
        if (who->in_front)
            return rm_battler_value(who);
    }
    return script_undefined();
}

/* To the engine an empty slot holds `null`, which is therefore worn. */
static bool has_goods(const struct script_call *call)
{
    bool or_worn = script_is_truthy(script_argument(call, 1));

    if (or_worn && !GOODS)
        script_doubt(call->vm);
    return rm_party_has_goods(BATTLE, GOODS, or_worn);
}

/* An empty party is not dead on the map. */
static bool is_all_dead(const struct script_call *call)
{
    return !SIDE->alive && (SIDE->count || BATTLE->in_battle || call->self.kind == RM_KIND_TROOP);
}

#define QUERIES(X)                                                                            \
    X(UNIT, members, METHOD, BATTLERS, list_members(call, is_anyone))                         \
    X(UNIT, aliveMembers, METHOD, BATTLERS, list_members(call, rm_is_alive))                  \
    X(UNIT, deadMembers, METHOD, BATTLERS, list_members(call, rm_is_dead))                    \
    X(UNIT, movableMembers, METHOD, BATTLERS, list_members(call, rm_can_move))                \
    X(UNIT, isAllDead, METHOD, BOOLEAN, is_all_dead(call))                                    \
    X(UNIT, agility, METHOD, NUMBER, rm_agility(BATTLE, SIDE))                                \
    X(UNIT, randomTarget, METHOD | SCRIPT_DRAWS, BATTLER,                                     \
      rm_battler_value(rm_random_target(BATTLE, SIDE)))                                       \
    X(UNIT, randomDeadTarget, METHOD | SCRIPT_DRAWS, BATTLER,                                 \
      rm_battler_value(rm_random_dead_target(BATTLE, SIDE)))                                  \
    X(TROOP, _enemies, GETTER, SCRIPT_ARRAY_OF(ENEMY), list_members(call, is_anyone))         \
    X(TROOP, troop, METHOD, KIND(TROOP_DATA),                                                 \
      rm_row_value(GAME, RM_KIND_TROOP_DATA, BATTLE->troop_id))                               \
    X(PARTY, allMembers, METHOD, ACTOR_ARRAY, list_roster(call, is_anyone))                   \
    X(PARTY, battleMembers, METHOD, ACTOR_ARRAY, list_roster(call, is_in_front))              \
    X(PARTY, _actors, GETTER, NUMBERS, list_actor_ids(call))                                  \
    X(PARTY, leader, METHOD, ACTOR, leader(call))                                             \
    X(PARTY, exists, METHOD, BOOLEAN, BATTLE->roster_count)                                   \
    X(PARTY, isEmpty, METHOD, BOOLEAN, !BATTLE->party.count)                                  \
    X(PARTY, maxBattleMembers, METHOD, NUMBER, GAME->house.battle_members)                    \
    X(PARTY, highestLevel, METHOD, NUMBER, rm_highest_level(BATTLE))                          \
    X(PARTY, items, METHOD, SCRIPT_ARRAY_OF(KIND(ITEM)), list_goods(call, RM_KEY_ITEM))       \
    X(PARTY, weapons, METHOD, SCRIPT_ARRAY_OF(GEAR), list_goods(call, RM_KEY_WEAPON))         \
    X(PARTY, armors, METHOD, SCRIPT_ARRAY_OF(GEAR), list_goods(call, RM_KEY_ARMOR))           \
    X(PARTY, numItems, METHOD, NUMBER, rm_stock(BATTLE, GOODS))                               \
    X(PARTY, maxItems, METHOD, NUMBER, GAME->house.stack_size)                                \
    X(PARTY, hasMaxItems, METHOD, BOOLEAN, rm_stock(BATTLE, GOODS) >= GAME->house.stack_size) \
    X(PARTY, hasItem, METHOD, BOOLEAN, has_goods(call))

static void gain_goods(const struct script_call *call, double sign)
{
    rm_party_gain_goods(BATTLE, GOODS, sign * AMOUNT(1),
                        script_is_truthy(script_argument(call, 2)));
}

#define COMMANDS(X)                                                                        \
    X(PARTY, gainGold, 0, rm_gain_gold(BATTLE, AMOUNT(0)))                                 \
    X(PARTY, loseGold, 0, rm_gain_gold(BATTLE, -AMOUNT(0)))                                \
    X(PARTY, gainItem, WRITES_ENTRIES, gain_goods(call, 1))                                \
    X(PARTY, loseItem, WRITES_ENTRIES, gain_goods(call, -1))                               \
    X(PARTY, addActor, NAMES_ACTORS, rm_join(BATTLE, rm_row_argument(call, TABLE_HEROES))) \
    X(PARTY, removeActor, 0, rm_leave(BATTLE, ID(0)))

#define OWN(names, owners, flags, member) FIELD(names, owners, flags, struct rm_battle, member)

/* clang-format off */
QUERIES(SCRIPT_DEFINE)
COMMANDS(DEFINE_COMMAND)

const struct script_member rm_unit_members[] = {
    OWN("inBattle", UNIT, METHOD, in_battle),
    OWN("size", PARTY, METHOD, party.count),
    OWN("gold", PARTY, METHOD, gold),
    OWN("_gold", PARTY, GETTER, gold),
    OWN("steps", PARTY, METHOD, steps),
    OWN("_steps", PARTY, GETTER, steps),
    OWN("turnCount", TROOP, METHOD, base.turn),
    OWN("_turnCount", TROOP, GETTER, base.turn),
    OWN("_troopId", TROOP, GETTER, troop_id),
    QUERIES(SCRIPT_ROW)
    COMMANDS(COMMAND_ROW)
    DISPLAY("performVictory performEscape requestMotionRefresh", PARTY, 0),
    { 0 },
};
/* clang-format on */
