/* A party's commands for equipment. The slots are weapon, shield and body. */
#include "tests/rpgmaker/client.h"

#define SWORD "Weapons/1"
#define AXE "Weapons/2" /* Of a type that only the Harness allows. */
#define SHIELD "Armors/1"
#define MAIL "Armors/2"
#define HARNESS "Armors/3"

#define ON_SLOT(action, slot, id) \
    "{'action': '" action "', 'member': 0, 'slot': " #slot ", 'id': " #id "}"
#define EQUIP(slot, id) ON_SLOT("equip", slot, id)
#define FORCE(slot, id) ON_SLOT("force_equip", slot, id)
#define OPTIMIZE "{'action': 'optimize', 'member': 0}"

static void stock_gear(int mode)
{
    new_game(mode);
    set_param(SWORD, ATK, 5);
    edit(AXE, "{'name': 'Axe', 'wtypeId': 2}");
    edit(SHIELD, "{'name': 'Shield', 'etypeId': 2}");
    set_param(MAIL, DEF, 10);
    set_param(HARNESS, DEF, 8);
    add_trait(HARNESS, WEAPON_TYPE, 2, 1);
}

LOOP_TEST(equipping_trades_with_the_bag, ENGINES)
{
    stock_gear(_i);
    start_party("{'armors': {'2': 1}, 'party': [{'actor': 1, 'equips': [0, 0, 3]}]}");
    play(EQUIP(2, 2));
    assert_shown("party.0.params.3", "20");
    assert_shown("armors", "{'3':1}");
    play(EQUIP(2, 0));
    assert_shown("armors", "{'2':1,'3':1}");
}
END_TEST

LOOP_TEST(what_can_no_longer_be_worn_goes_to_the_bag, ENGINES)
{
    stock_gear(_i);
    start_party("{'party': [{'actor': 1, 'equips': [2, 0, 3]}]}");
    assert_shown("party.0.equips", "[2,0,3]");
    play(EQUIP(2, 0));
    assert_shown("party.0.equips", "[0,0,0]");
    assert_shown("weapons", "{'2':1}");
}
END_TEST

LOOP_TEST(dual_wield_puts_a_weapon_in_the_shields_place, ENGINES)
{
    stock_gear(_i);
    add_trait(HARNESS, SLOT_TYPE, 1, 1);
    start_party("{'weapons': {'1': 1}, 'armors': {'3': 1}, "
                "'party': [{'actor': 1, 'equips': [1, 1, 0]}]}");
    play(EQUIP(2, 3));
    assert_shown("armors", "{'1':1}");
    ck_assert_str_eq(party_options("party.0.slots.1.table"), "'weapons'");
    play(EQUIP(1, 1));
    assert_shown("party.0.params.2", "20");
}
END_TEST

LOOP_TEST(a_row_0_is_worn_in_an_empty_slot_until_that_is_changed, ENGINES)
{
    stock_gear(_i);
    set_param("Armors/0", DEF, 7);
    start_party("{'party': [{'actor': 1, 'equips': [0, 0, 0]}]}");
    assert_shown("party.0.params.3", "17");
    play(EQUIP(2, 0));
    assert_shown("party.0.params.3", "10");
    assert_shown("armors", "{'0':1}");
}
END_TEST

LOOP_TEST(a_seal_empties_its_slot_and_a_lock_keeps_it, ENGINES)
{
    stock_gear(_i);
    add_trait(SWORD, EQUIP_SEAL, 2, 1);
    add_trait(ADA, EQUIP_LOCK, 3, 1);
    start_party("{'weapons': {'1': 1}, 'party': [{'actor': 1, 'equips': [0, 1, 2]}]}");
    play(EQUIP(0, 1));
    assert_shown("party.0.equips", "[1,0,2]");
    assert_refused(EQUIP(1, 1), "/0/slot: Ada cannot wear Shield: the slot is locked or sealed");
    assert_refused(EQUIP(2, 0), "/0/slot: Ada cannot empty the slot: the slot is locked or sealed");
    play("{'action': 'clear_equips', 'member': 0}");
    assert_shown("party.0.equips", "[0,0,2]");
}
END_TEST

LOOP_TEST(optimize_counts_only_the_sum_of_parameters, ENGINES)
{
    stock_gear(_i);
    add_trait(HARNESS, PARAM_RATE, DEF, 9);
    start_party("{'weapons': {'1': 1}, 'armors': {'2': 1}, "
                "'party': [{'actor': 1, 'equips': [0, 0, 3]}]}");
    play(OPTIMIZE);
    assert_shown("party.0.equips", "[1,0,2]");
    assert_shown("armors", "{'3':1}");
}
END_TEST

LOOP_TEST(forcing_passes_locks_and_the_bag_but_not_the_type, ENGINES)
{
    stock_gear(_i);
    add_trait(ADA, EQUIP_LOCK, 3, 1);
    start_party("{'party': [{'actor': 1, 'equips': [1, 0, 3]}]}");
    play(FORCE(2, 2));
    assert_shown("party.0.equips", "[1,0,2]");
    play(FORCE(0, 2));
    assert_shown("party.0.equips", "[0,0,2]");
    assert_shown("weapons", "{}");
    assert_shown("armors", "{}");
}
END_TEST

LOOP_TEST(discarding_destroys_one_piece_and_no_other, ENGINES)
{
    stock_gear(_i);
    add_trait(ADA, EQUIP_LOCK, 3, 1);
    start_party("{'party': [{'actor': 1, 'equips': [2, 1, 3]}]}");
    play("{'action': 'discard', 'member': 0, 'slot': 2}");
    assert_shown("party.0.equips", "[0,1,0]");
    assert_shown("armors", "{}");
    assert_shown("weapons", "{'2':1}");
}
END_TEST

static const struct {
    const char *commands, *problem;
} illegal[] = {
    { EQUIP(0, 1), "illegal_command /0/id: Ada cannot wear Weapon 1: the party has none" },
    { EQUIP(0, 2), "Ada cannot wear Axe: no trait allows its type" },
    { EQUIP(2, 1), "Ada cannot wear Shield: it is for another slot" },
    { EQUIP(0, 3), "unknown_id /0/id: the game's weapons have no id 3" },
    { EQUIP(3, 0), "out_of_range /0/slot: slot must be from 0 to 2, not 3" },
    { FORCE(3, 0), "out_of_range /0/slot" },
    { FORCE(2, 9), "unknown_id /0/id" },
    { "{'action': 'equip', 'member': 0, 'slot': 0}", "missing_field /0/id" },
    { "{'action': 'discard', 'member': 0}", "missing_field /0/slot" },
    { EQUIP(1, 1) "," EQUIP(1, 1), "/1/id: Ada cannot wear Shield: the party has none" },
};

LOOP_TEST(what_the_equip_menu_would_not_allow_is_refused, COUNT_OF(illegal))
{
    stock_gear(MV);
    start_party("{'weapons': {'2': 1}, 'armors': {'1': 1}}");
    assert_refused(illegal[_i].commands, illegal[_i].problem);
}
END_TEST
