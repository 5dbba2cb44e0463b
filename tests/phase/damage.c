/* Section D: one hit. */
#include "tests/phase/fight.h"

#define MEDAL(modifiers) \
    "'heroes':{'ann':{'medals':['m']}},'medals':{'m':{'modifiers':[" modifiers "]}}"

TEST(D_pierce_and_flip_do_nothing_to_heroes)
{
    FIGHT(.alone = true, .foe_does = HIT_WITH(5, "'tags':['pierce','flip']"),
          .game = "'heroes':{'ann':{'defence':2}}");
    end_round();
    assert_damages("3");
}
END_TEST

TEST(D1_no_block_on_the_hit_or_on_the_hero_spoils_a_block)
{
    FIGHT(.alone = true, .foe_does = TAGGED(3, no_block));
    end_round_blocking("'perfect'");
    assert_damages("3");
    FIGHT(.alone = true, .traits = "'no_block'", .foe_does = HIT(3));
    end_round_blocking("'perfect'");
    assert_damages("3");
}
END_TEST

TEST(D1_perfect_only_spares_easy_blocks)
{
    FIGHT(.alone = true, .foe_does = HIT(3) "," HIT(3) "," TAGGED(3, easy_block),
          .setup = "'perfect_only':true");
    end_round_blocking("'ok','perfect','ok'");
    assert_damages("3 1 2");
}
END_TEST

TEST(D2_a_shield_saves_the_ward_and_neither_stops_an_exact_hit)
{
    FIGHT(.alone = true, .traits = "'ward'",
          .foe_does = HIT_WITH(3, "'status':'ink'") "," TAGGED(4, exact));
    give(hero(ANN), IS_SHIELD, 1);
    end_round();
    assert_story("hit state", "hit foe>ann 0; hit foe>ann 4");
    end_round();
    assert_story("hit state", "hit foe>ann 0; hit foe>ann 4");
    end_round();
    assert_story("hit state", "state ann ink; hit foe>ann 3; hit foe>ann 4");
}
END_TEST

TEST(D3_a_raw_hit_heeds_only_the_block)
{
    FIGHT(.alone = true,
          .foe_does = TAGGED(0, raw) "," TAGGED(1, raw) "," TAGGED(9, raw) "," TAGGED(200, raw),
          .game = MEDAL("{'stat':'perfect_block','add':3},{'stat':'defence','add':5},"
                        "{'stat':'max_hp','add':200}"));
    give(enemy(0), IS_ATTACK_UP, 1);
    end_round_blocking("'fail','ok','perfect','fail'");
    assert_damages("1 0 4 99");
}
END_TEST

TEST(D5_no_thaw_leaves_the_ice)
{
    FIGHT(.skill = TAGGED(2, no_thaw) "," HIT(2) "," HIT(2));
    give(enemy(0), IS_FREEZE, 1);
    use(BO, "move", 0);
    assert_damages("2 3 2");
}
END_TEST

TEST(D6_numbness_is_armour_and_only_no_pierce_withstands_pierce)
{
    FIGHT(.foe = "'defence':2,'traits':['no_pierce']",
          .skill = HIT(9) "," TAGGED(9, pierce) "," TAGGED(9, exact));
    give(enemy(0), IS_NUMB, 1);
    use(BO, "move", 0);
    assert_damages("6 6 9");
}
END_TEST

TEST(D6_defence_down_does_not_go_below_nothing)
{
    FIGHT(.foe = "'defence':3,'guard':3", .skill = HIT(5));
    give(enemy(0), IS_DEFENCE_DOWN, 1);
    give(enemy(0), IS_FLIPPED, 1);
    enemy(0)->guarding = true;
    use(BO, "move", 0);
    assert_damages("5");
}
END_TEST

TEST(D7_a_block_stops_the_status)
{
    FIGHT(.alone = true, .foe_does = HIT_WITH(3, "'status':'sticky'"));
    end_round_blocking("'ok'");
    assert_story("state", "");
    end_round();
    assert_story("state", "state ann sticky");
}
END_TEST

TEST(D8_any_flip_hit_gets_past_a_guard_ends_it_and_shakes_loose_an_item)
{
    FIGHT(.foe = "'guard':5,'traits':['weak_flip']", .foe_does = DO(steal) "," DO(guard),
          .skill = TAGGED(2, flip), .game = "'items':{'nut':{'steps':[]}}",
          .setup = "'items':{'nut':1}");
    end_round();
    forget();
    use(BO, "move", 0);
    assert_story("drop hit guard state", "drop foe nut recovered; hit bo>foe 3");
    assert_state("troop.guarding,items", "'troop':[{'guarding':false}],'items':{'nut':1}");
}
END_TEST

LOOP_TEST(D10_some_fliers_stay_up, 3)
{
    static const char *const steps[] = { HIT(1), TAGGED(1, no_fall), DO(pin) "," HIT(1) };

    FIGHT(.foe = format("'position':'flying','traits':[%s]", _i ? "" : "'never_falls'"),
          .skill = steps[_i]);
    use(BO, "move", 0);
    ck_assert_int_eq(enemy(0)->position, AT_FLYING);
    attack(CY, 0);
    ck_assert_int_eq(enemy(0)->position, _i ? AT_GROUND : AT_FLYING);
}
END_TEST

TEST(D10_a_steady_flier_topples_first_unless_it_is_helpless)
{
    FIGHT(.foe = "'position':'flying','traits':['topple_air']", .setup = "'troop':['foe','foe']");
    attack(ANN, 0);
    assert_story("state falling", "state foe toppled");
    attack(BO, 0);
    assert_story("state_end falling", "state_end foe toppled; falling foe");
    give(enemy(1), IS_NUMB, 2);
    attack(CY, 1);
    assert_story("state falling", "falling foe");
}
END_TEST

TEST(D10_a_falling_enemy_counts_as_flying)
{
    FIGHT(.foe = "'position':'flying'", .skill = HIT(1) "," HIT(1),
          .game = "'skills':{'move':{'reach':['flying']}}");
    use(BO, "move", 0);
    assert_story("hit falling", "falling foe; hit bo>foe 1; hit bo>foe 1");
}
END_TEST

TEST(D11_D12_an_exact_hit_ignores_attack_up_and_min1_always_hurts)
{
    FIGHT(.foe = "'hp':200,'defence':9",
          .skill = TAGGED(2, exact) "," HIT(2) "," TAGGED(2, min1) "," HIT(500));
    give(hero(BO), IS_ATTACK_UP, 1);
    use(BO, "move", 0);
    assert_damages("2 0 1 99");
}
END_TEST

TEST(D13_hp_has_a_floor_and_nobody_dies_before_the_check)
{
    FIGHT(.foe = "'min_hp':10", .skill = HIT_WITH(99, "'to':'enemies','tags':'nonlethal'"),
          .game = "'enemies':{'plain':{}}", .setup = "'troop':['foe','plain']");
    use(BO, "move", 0);
    assert_state("troop.hp", "'troop':[{'hp':10},{'hp':1}]");
    forget();
    attack(CY, 1);
    assert_timeline("hit death", "0 hit cy>plain 2; 300 death plain");
}
END_TEST

TEST(D14_an_enemy_guards_only_if_it_is_hurt_and_not_stopped)
{
    FIGHT(.foe = "'guard':1", .skill = HIT(0));
    use(BO, "move", 0);
    ck_assert(!enemy(0)->guarding);
    attack(CY, 0);
    ck_assert(enemy(0)->guarding);
    give(enemy(0), IS_BOUND, 2);
    attack(ANN, 0);
    ck_assert(!enemy(0)->guarding);
}
END_TEST

TEST(D15_a_hit_for_nothing_provokes_but_not_within_a_reaction_or_the_enemy_phase)
{
    FIGHT(.foe = "'react':['ground']", .foe_does = HIT_WITH(1, "'to':'enemies'"), .skill = HIT(0),
          .game = "'enemies':{'bat':{'position':'flying','react':['ground'],"
                  "'traits':['never_falls']}}",
          .setup = "'troop':['foe','bat']");
    use(ANN, "move", 1);
    use(BO, "move", 0);
    end_round();
    assert_story("action_begin", "action_begin ann skill; action_begin bo skill; "
                                 "action_begin foe reaction; action_begin foe enemy");
}
END_TEST

TEST(D15_react_to_is_about_the_others)
{
    FIGHT(.foe = "'react_to':['foe']", .setup = "'troop':['foe','foe']");
    attack(BO, 0);
    ck_assert_int_eq(as_at("action_begin foe reaction")->action.who.index, 1);
    assert_story("action_begin", "action_begin bo attack; action_begin foe reaction");
}
END_TEST

TEST(D16_damage_unearths_an_enemy_except_at_round_end)
{
    FIGHT(.foe = "'position':'underground'", .skill = HIT(0),
          .game = "'skills':{'move':{'reach':'underground'}}");
    give(enemy(0), IS_POISON, 1);
    use(BO, "move", 0);
    end_round();
    assert_story("hit position", "hit bo>foe 0; hit foe poison 2");
    use(ANN, "move", 0);
    assert_story("hit position", "hit ann>foe 1; position foe ground");
}
END_TEST

TEST(D16_some_hits_wake_nobody)
{
    FIGHT(.skill = HIT(0) "," TAGGED(1, no_wake) "," HIT_WITH(2, "'status':'sleep'") "," HIT(3));
    give(enemy(0), IS_SLEEP, 1);
    use(BO, "move", 0);
    assert_story("hit state_end",
                 "hit bo>foe 0; hit bo>foe 1; hit bo>foe 2; hit bo>foe 3; state_end foe sleep");
}
END_TEST

LOOP_TEST(D17_drain_feeds_on_the_first_hit, 2)
{
    FIGHT(.traits = _i ? "'drain','pay_with_hp'" : "'drain'", .skill = HIT(8) "," HIT(8));
    hero(ANN)->hp = 1;
    use(ANN, "move", 0);
    ck_assert_int_eq(hero(ANN)->hp, _i ? 3 : 5);
    end_round();
    enemy(0)->stats[STAT_DEFENCE] = 99;
    attack(ANN, 0);
    ck_assert_int_eq(hero(ANN)->hp, _i ? 4 : 6);
}
END_TEST

TEST(D17_thorns_answer_a_blocked_blow_and_never_kill)
{
    FIGHT(.alone = true, .traits = "'thorns','thorns'", .foe = "'hp':5",
          .foe_does = HIT(1) "," TAGGED(1, ranged) "," HIT(1) "," HIT(1));
    end_round_blocking("'fail','ok','ok','perfect'");
    assert_story("hit", "hit foe>ann 1; hit foe>ann 0 blocked; hit foe>ann 0 blocked; "
                        "hit ann>foe 3; hit foe>ann 0 perfect_block; hit ann>foe 1");
}
END_TEST

TEST(D18_weaken_and_expose_last_longer_on_a_hero_and_less_if_blocked)
{
    FIGHT(.alone = true, .skill = TAGGED(1, expose),
          .foe_does = TAGGED(1, weaken) "," TAGGED(1, expose));
    order("'action':'skill','id':'move','blocks':['fail','ok']");
    const struct phase_actor *actors = as_at("phase round_end")->actors;

    ck_assert_int_eq(actors[0].rounds[IS_DEFENCE_DOWN], 2);
    ck_assert_int_eq(actors[FIRST_HERO].rounds[IS_ATTACK_DOWN], 3);
    ck_assert_int_eq(actors[FIRST_HERO].rounds[IS_DEFENCE_DOWN], 2);
    give(enemy(0), IS_SHIELD, 1);
    use(ANN, "move", 0);
    ck_assert(!phase_has(enemy(0), IS_DEFENCE_DOWN));
}
END_TEST

TEST(D19_a_teams_sum_has_its_members_modifiers_and_is_at_least_1)
{
    FIGHT(.skill = STEP(hit, "'amount':{'of':'team'}"),
          .game = "'heroes':{'ann':{'medals':['m']}},'medals':{'m':{'modifiers':["
                  "{'stat':'damage','add':10},{'stat':'attack','add':20}]}},"
                  "'skills':{'move':{'team':['ann','bo']}}");
    give(hero(BO), IS_ATTACK_DOWN, 1);
    use(ANN, "move", 0);
    end_round();
    hero(BO)->exhaustion = 50;
    use(ANN, "move", 0);
    assert_damages("33 1");
}
END_TEST
