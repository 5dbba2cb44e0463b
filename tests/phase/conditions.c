/* Section C: conditions. */
#include "tests/phase/fight.h"

#define TRY(condition) STEP(inflict, "'condition':'" #condition "','resist':true")

TEST(C1_applying_a_condition_again)
{
    static const struct {
        enum phase_condition condition;
        int on_hero, on_enemy; /* After 5 rounds and then 3. */
    } cases[] = {
        { IS_POISON, 8, 8 },       { IS_REGEN, 8, 8 },       { IS_TP_REGEN, 8, 8 },
        { IS_ATTACK_UP, 8, 8 },    { IS_ATTACK_DOWN, 8, 8 }, { IS_DEFENCE_UP, 8, 8 },
        { IS_DEFENCE_DOWN, 8, 8 }, { IS_BURN, 7, 7 },        { IS_FREEZE, 5, 3 },
        { IS_NUMB, 5, 3 },         { IS_SLEEP, 5, 3 },       { IS_SHIELD, 1, 3 },
        { IS_INK, 3, 3 },          { IS_BOUND, 3, 3 },
    };

    FIGHT(.foe = "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int rounds = 5; rounds >= 3; rounds -= 2) {
            give(hero(ANN), cases[i].condition, rounds);
            give(enemy(0), cases[i].condition, rounds);
        }
        ck_assert_int_eq(hero(ANN)->rounds[cases[i].condition], cases[i].on_hero);
        ck_assert_int_eq(enemy(0)->rounds[cases[i].condition], cases[i].on_enemy);
    }
}
END_TEST

TEST(C1_the_partys_own_item_adds_to_sleep_and_sleep_ends_a_guard)
{
    FIGHT(.game = "'items':{'milk':{'target':'hero','steps':["
                  "{'do':'inflict','condition':'sleep','rounds':2}]}}",
          .setup = "'items':{'milk':1}");
    give(hero(BO), IS_SLEEP, 3);
    order("'action':'item','id':'milk','target':1");
    ck_assert_int_eq(hero(BO)->rounds[IS_SLEEP], 5);
    enemy(0)->guarding = true;
    give(enemy(0), IS_SLEEP, 1);
    ck_assert(!enemy(0)->guarding);
}
END_TEST

TEST(C2_ticks_follow_maximum_hp)
{
    static const struct {
        enum phase_condition condition;
        int max_hp, change;
    } cases[] = {
        { IS_POISON, 20, -1 }, { IS_POISON, 21, -2 }, { IS_POISON, 31, -3 },
        { IS_POISON, 90, -3 }, { IS_BURN, 10, -2 },   { IS_BURN, 90, -3 },
        { IS_SLEEP, 10, 1 },   { IS_SLEEP, 61, 7 },   { IS_REGEN, 90, 2 },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FIGHT(.setup = format("'party':['bo',{'actor':'ann','hp':5,'defence':9,'max_hp':%d}]",
                              cases[i].max_hp));
        give(hero(1), cases[i].condition, 1);
        end_round();
        ck_assert_int_eq(hero(1)->hp, 5 + cases[i].change);
    }
}
END_TEST

TEST(C2_a_tick_neither_wakes_thaws_nor_grounds)
{
    FIGHT(.foe = "'position':'flying'");
    give(enemy(0), IS_SLEEP, 2);
    give(enemy(0), IS_FREEZE, 2);
    give(enemy(0), IS_POISON, 2);
    end_round();
    assert_story("hit heal state_end falling", "hit foe poison 2");
}
END_TEST

TEST(C2_tp_regen_takes_no_time_at_full_tp)
{
    FIGHT(.setup = "'tp':7");
    give(hero(ANN), IS_TP_REGEN, 3);
    for (int round = 0; round < 3; round++)
        end_round();
    assert_timeline("tp turn", "0 tp 2; 750 turn 2; 750 tp 1; 1500 turn 3; 1500 turn 4");
}
END_TEST

TEST(C2_poison_and_burn_stop_with_the_last_enemy)
{
    FIGHT(.skill = SMITE);
    give(hero(ANN), IS_POISON, 3);
    give(hero(ANN), IS_BURN, 3);
    use(BO, "move", 0);
    assert_timeline("hit end", "0 hit bo>foe 99; 1300 end victory");
}
END_TEST

TEST(C3_each_status_has_its_usual_rounds)
{
    FIGHT(.skill = "{'do':'inflict','condition':'poison','resist':true},"
                   "{'do':'inflict','condition':'burn','resist':true},"
                   "{'do':'inflict','condition':'ink','resist':true},"
                   "{'do':'inflict','condition':'sticky','resist':true},"
                   "{'do':'inflict','condition':'numb','resist':true},"
                   "{'do':'inflict','condition':'freeze','resist':true},"
                   "{'do':'inflict','condition':'sleep','resist':true}");
    use(BO, "move", 0);
    assert_state("troop.rounds", "'troop':[{'rounds':{'poison':2,'burn':2,'ink':3,'sticky':3,"
                                 "'numb':2,'freeze':1,'sleep':2}}]");
}
END_TEST

TEST(C3_potent_users_and_companions_gain_15_points_but_not_against_immunity)
{
    FIGHT(.alone = true, .traits = "'potent'", .foe = "'resist':{'ink':90,'sticky':90,'burn':100}",
          .skill = TRY(burn) "," TRY(ink) "," TRY(ink),
          .game = "'companions':{'pet':{'moves':[{'steps':[" TRY(sticky) "]}]}}",
          .setup = "'companions':['pet']");
    ROLLS(PERCENT(25), PERCENT(24), PERCENT(24));
    use(ANN, "move", 0);
    assert_story("resist state",
                 "resist foe burn; resist foe ink; state foe ink; state foe sticky");
    assert_rolled();
}
END_TEST

TEST(C3_a_status_ends_sleep_and_freeze_ends_toppling)
{
    FIGHT(.skill = TRY(poison) "," TRY(freeze));
    give(enemy(0), IS_SLEEP, 2);
    give(enemy(0), IS_TOPPLED, 1);
    use(BO, "move", 0);
    assert_story("state state_end",
                 "state foe poison; state_end foe sleep; state foe freeze; state_end foe toppled");
}
END_TEST

LOOP_TEST(C3_resistance_to_freeze_grows_faster_in_an_enemy_that_stayed_frozen, 2)
{
    FIGHT(.skill = STEP(inflict, "'condition':'freeze','resist':true,'rounds':2") "," TRY(sleep),
          .setup = _i ? "'elite':true" : NULL);
    use(BO, "move", 0);
    ck_assert_int_eq(enemy(0)->stats[STAT_RESIST + IS_FREEZE], _i ? 18 : 13);
    ck_assert_int_eq(enemy(0)->stats[STAT_RESIST + IS_SLEEP], _i ? 13 : 9);
    end_round();
    ROLLS(0, 0);
    use(BO, "move", 0);
    ck_assert_int_eq(enemy(0)->stats[STAT_RESIST + IS_FREEZE], _i ? 43 : 38);
}
END_TEST

TEST(C3_other_statuses_are_reflected_at_once)
{
    FIGHT(.alone = true, .traits = "'reflect'", .foe_does = HIT_WITH(1, "'status':'ink'"));
    end_round();
    ck_assert_int_eq(as_at("hit foe>ann 1")->actors[0].rounds[IS_INK], 2);
}
END_TEST

TEST(C4_a_cleanse_spares_restraints_and_lasting_conditions)
{
    FIGHT(.skill = DO(cleanse));
    for (enum phase_condition condition = 0; condition < CONDITION_COUNT; condition++) {
        if (condition != IS_EATEN)
            give(enemy(0), condition, 99);
    }
    give(enemy(0), IS_POISON, 1);
    give(enemy(0), IS_ATTACK_UP, 1);
    enemy(0)->guarding = true;
    enemy(0)->charge = 2;
    use(BO, "move", 0);
    assert_state(
        "troop.charge,troop.states,troop.guarding",
        "'troop':[{'charge':0,'states':['flipped','toppled','taunted','bound','attack_up'],"
        "'guarding':false}]");
}
END_TEST

LOOP_TEST(C5_a_hero_comes_out_when_it_is_released_or_its_eater_is_gone, 3)
{
    static const char *const endings[] = { DO(release), DO(flee), DO(sacrifice) };

    FIGHT(.foe_does =
              format(STEP(branch, "'if':{'round_at_least':1},'then':[%s],'else':[" DO(eat) "]"),
                     endings[_i]),
          .game = "'enemies':{'other':{}}", .setup = "'troop':['other','foe']");
    give(hero(ANN), IS_POISON, 5);
    hero(ANN)->bonus_actions = 2;
    ROLLS(ANY, PLACE(0));
    end_round();
    assert_state("party.actions,party.rounds",
                 "'party':[{'actions':1,'rounds':{'eaten':1}},"
                 "{'actions':1,'rounds':{}},{'actions':1,'rounds':{}}]");
    forget();
    end_round();
    assert_story("pass state_end", "pass bo; pass cy; state_end ann eaten");
}
END_TEST
