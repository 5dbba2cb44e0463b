/* Sections P and A: what the heroes can be told, and how their actions go. */
#include "tests/phase/fight.h"

#define GOODS                                                                               \
    "'items':{'nut':{'target':'hero','steps':[{'do':'heal','amount':3}]},'bomb':{'steps':[" \
    "{'do':'hit','amount':3}]}}"
#define BAG "'items':{'nut':2,'bomb':1}"

LOOP_TEST(P1_conditions_forbid_commands, 3)
{
    static const enum phase_condition conditions[] = { IS_TAUNTED, IS_INK, IS_STICKY };
    static const char *const commands[] = { "'skill','id':'move'", "'item','id':'nut'",
                                            "'relay','target':1", "'attack'" };
    static const bool allowed[][4] = { { 0, 0, 0, 1 }, { 0, 1, 1, 1 }, { 1, 0, 1, 1 } };

    for (int i = 0; i < 4; i++) {
        FIGHT(.skill = "", .game = GOODS, .setup = BAG);
        give(hero(ANN), conditions[_i], 1);
        ck_assert_int_eq(submit(format("'member':0,'action':%s", commands[i])), allowed[_i][i]);
    }
}
END_TEST

TEST(P1_a_refusal_names_the_field)
{
    static const char *const cases[][2] = {
        { "'action':'dance'", "/0/action" },
        { "'action':'attack','member':3", "/0/member" },
        { "'action':'attack','target':7", "/0/target" },
        { "'action':'attack','grade':'good'", "/0/grade" },
        { "'action':'attack','blocks':['ok','late']", "/0/blocks/1" },
        { "'action':'attack','blocks':['ok'],'target':1", "/0/target" },
        { "'action':'attack','taget':0", "/0/taget" },
        { "'action':'skill'", "/0/id" },
        { "'action':'skill','id':'ann:attack'", "/0/id" },
        { "'action':'item','id':'bomb'", "/0/id" },
        { "'action':'item','id':'nut','target':5", "/0/target" },
        { "'action':'flee'", "/0/action" },
    };

    FIGHT(.game = GOODS, .setup = "'items':{'nut':1}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_msg(!submit(cases[i][0]), "%s was taken", cases[i][0]);
        ck_assert_str_eq(problem.pointer, cases[i][1]);
    }
}
END_TEST

TEST(P2_reach_and_front_only_choose_the_legal_targets)
{
    FIGHT(.alone = true,
          .game = "'enemies':{'bat':{'position':'flying'},'mole':{'position':'underground'}},"
                  "'skills':{'dig':{'reach':['underground'],'steps':[]},"
                  "'poke':{'reach':['ground'],'front_only':true,'steps':[]}}",
          .setup = "'troop':['bat','mole','foe','foe']");
    assert_state("request", "'request':{'type':'commands','can_escape':false,'slots':[{'member':0,"
                            "'options':[{'member':0,'action':'attack','targets':[0,2,3]},"
                            "{'member':0,'action':'pass'},"
                            "{'member':0,'action':'skill','id':'dig','tp':0,'targets':[1]},"
                            "{'member':0,'action':'skill','id':'poke','tp':0,'targets':[2]}]}]}");
    assert_refused("'action':'skill','id':'poke','target':3", "only the first");
}
END_TEST

TEST(P2_a_team_skill_needs_all_its_members_free)
{
    FIGHT(.game = "'skills':{'move':{'team':['ann','bo'],'steps':[]}}");
    pass(BO);
    assert_refused("'member':0,'action':'skill','id':'move'", "all its members");
}
END_TEST

TEST(P2_only_a_revival_is_aimed_at_the_dead_and_nothing_at_the_eaten)
{
    FIGHT(.game = "'skills':{'mend':{'target':'hero','steps':[]},"
                  "'raise':{'target':'hero','steps':[" STEP(revive, "'amount':5") "]}}",
          .setup = "'party':['ann',{'actor':'bo','hp':0},'cy']");
    give(hero(CY), IS_EATEN, 1);
    assert_refused("'action':'skill','id':'mend','target':1", "dead");
    assert_refused("'action':'skill','id':'raise','target':2", "eaten");
    use(ANN, "raise", BO);
    ck_assert_int_eq(hero(BO)->hp, 5);
}
END_TEST

TEST(P3_an_item_has_no_attacker_and_leaves_charge_and_exhaustion_alone)
{
    FIGHT(.game = GOODS, .setup = BAG ",'charms':1");
    hero(ANN)->charge = 2;
    hero(ANN)->actions = 2;
    hero(BO)->hp = 1;
    NO_ROLLS();
    order("'member':0,'action':'item','id':'bomb'");
    assert_timeline("spend hit action_end",
                    "1300 spend ann bomb; 1300 hit ann>foe 3; 1600 action_end ann");
    order("'member':0,'action':'item','id':'nut','target':1");
    assert_timeline("heal check_begin", "1300 heal ann>bo 3; 1800 check_begin");
    assert_rolled();
    ck_assert_int_eq(hero(ANN)->charge, 2);
    ck_assert_int_eq(hero(ANN)->exhaustion, 0);
    ck_assert_int_eq(hero(ANN)->actions, 0);
    assert_state("items", "'items':{'nut':1}");
}
END_TEST

TEST(P4_a_hero_relays_once_a_round)
{
    FIGHT(.foe = "");
    hero(ANN)->charge = 1;
    order("'member':0,'action':'relay','target':1");
    assert_timeline("relay", "467 relay ann>bo");
    order("'member':1,'action':'relay','target':0");
    assert_refused("'member':0,'action':'relay','target':2", "already relayed");
    end_round();
    ck_assert_int_eq(hero(ANN)->charge, 1);
    order("'member':0,'action':'relay','target':2");
    assert_state("party.actions", "'party':[{'actions':0},{'actions':1},{'actions':2}]");
}
END_TEST

LOOP_TEST(P4_not_everyone_can_receive_a_relay, 3)
{
    static const enum phase_condition conditions[] = { IS_SLEEP, IS_TAUNTED, IS_BRACED };

    FIGHT(.foe = "");
    give(hero(BO), conditions[_i], 1);
    assert_refused("'member':0,'action':'relay','target':1", "a relay goes to");
    assert_refused("'member':0,'action':'relay','target':0", "a relay goes to");
}
END_TEST

TEST(P5_the_formation_changes_for_free_until_someone_has_acted)
{
    FIGHT(.foe = "");
    order("'action':'rotate'");
    assert_state("time,formation", "'time':1130,'formation':[1,2,0]");
    order("'member':0,'action':'swap','target':1");
    assert_state("time,formation", "'time':1560,'formation':[0,2,1]");
    pass(CY);
    assert_refused("'action':'rotate'", "every living hero");
    assert_refused("'action':'swap','target':1", "every living hero");
}
END_TEST

TEST(P5_a_hero_can_swap_with_one_who_has_fallen)
{
    FIGHT(.setup = "'party':[{'actor':'ann','hp':0},'bo']");
    assert_contains(state("request"), "{'member':1,'action':'swap','targets':[0]}");
    order("'member':1,'action':'swap','target':0");
    assert_state("formation", "'formation':[1,0]");
}
END_TEST

TEST(P6_R6_flight_brings_no_rewards_and_the_fallen_get_up)
{
    FIGHT(.foe = "'hp':1,'exp':9", .setup = "'can_flee':true,'troop':['foe','foe'],"
                                            "'party':['ann','bo',{'actor':'cy','hp':0}]");
    attack(ANN, 0);
    forget();
    order("'action':'flee'");
    assert_timeline("end", "850 end escape");
    assert_state("party.hp,exp,rewards", "'party':[{'hp':20},{'hp':20},{'hp':1}],'exp':0");
}
END_TEST

TEST(P6_a_failed_flight_costs_gold_and_the_round)
{
    FIGHT(.setup = "'can_flee':true,'gold':14");
    order("'action':'flee','grade':'fail'");
    assert_timeline("flee_failed turn", "400 flee_failed 10; 1350 turn 2");
    order("'action':'escape','grade':'fail'");
    assert_story("flee_failed", "flee_failed 4");
}
END_TEST

TEST(P7_a_companion_draws_a_move_and_a_grade_and_takes_the_first_legal_enemy)
{
    FIGHT(.alone = true,
          .game = "'enemies':{'bat':{'position':'flying'}},"
                  "'companions':{'pet':{'attack':4,'moves':[{'steps':[]},{'reach':['ground'],"
                  "'steps':[{'do':'hit','amount':{'fail':1,'ok':{'of':'attack'}}}]}]}}",
          .setup = "'troop':['bat','foe','foe'],'companions':['pet'],"
                   "'profile':{'attack':[50,50,0]}");
    ROLLS(0.5, PERCENT(50));
    pass(ANN);
    assert_rolled();
    assert_state("troop.hp", "'troop':[{'hp':50},{'hp':46},{'hp':50}]");
}
END_TEST

TEST(P7_the_test_of_a_companions_move_sees_the_target_that_the_move_would_have)
{
    FIGHT(.alone = true, .foe = "'hp':5",
          .game = "'enemies':{'bat':{'position':'flying'}},'companions':{'pet':{'moves':["
                  "{'if':{'hp_at_most':5,'on':'target'},'steps':[{'do':'hit','amount':1}]},"
                  "{'if':{'hp_at_most':5,'on':'target'},'reach':['ground'],'steps':["
                  "{'do':'hit','amount':2}]}]}}",
          .setup = "'troop':['bat','foe'],'companions':['pet']");
    NO_ROLLS();
    pass(ANN);
    assert_story("hit", "hit foe 2");
    assert_rolled();
}
END_TEST

TEST(P8_three_of_five_aims_go_to_the_front)
{
    FIGHT(.foe_does = STEP(repeat, "'times':5,'steps':[" HIT_WITH(1, "'to':'aim'") "]"),
          .setup = "'formation':[2,0,1]");
    ROLLS(ANY, 0.1, 0.3, 0.5, 0.7, 0.9);
    end_round();
    assert_rolled();
    assert_state("party.hp", "'party':[{'hp':19},{'hp':19},{'hp':17}]");
}
END_TEST

TEST(P8_an_aim_is_drawn_again_for_the_dead_and_once_for_the_hidden)
{
    FIGHT(.traits = "'hide'", .foe_does = HIT(1),
          .setup = "'party':['ann',{'actor':'bo','hp':0},'cy']");
    ROLLS(ANY, PLACE(1), PLACE(0), PLACE(1), PLACE(0));
    end_round();
    assert_story("hit", "hit foe>ann 1");
    assert_rolled();
}
END_TEST

TEST(P8_a_lure_gets_a_second_chance_at_each_aim)
{
    FIGHT(.traits = "'lure'", .foe_does = HIT(1) "," HIT_WITH(1, "'to':'aim'"));
    ROLLS(ANY, PLACE(0), PLACE(1), PLACE(2));
    end_round();
    assert_story("hit", "hit foe>ann 1; hit foe>cy 1");
    assert_rolled();
}
END_TEST

TEST(P8_K1_T4_a_taunter_draws_every_aim_until_it_falls_or_the_round_ends)
{
    FIGHT(.skill = DO(taunt), .foe = "'actions':2,'traits':['tireless']", .foe_does = HIT(8));
    use(CY, "move", 0);
    ROLLS(ANY, ANY);
    end_round();
    assert_story("hit", "hit foe>cy 8; hit foe>cy 8");
    assert_state("taunter", "");
    use(CY, "move", 0);
    ROLLS(ANY, ANY, PLACE(1));
    end_round();
    assert_story("hit", "hit foe>cy 8; hit foe>bo 8");
    assert_rolled();
}
END_TEST

LOOP_TEST(A3_a_cost_stays_between_1_and_99_unless_it_is_free, 5)
{
    static const char *const cases[][3] = {
        { "'tp':5", "-2", "pay ann 3 tp" },
        { "'tp':5", "-9", "pay ann 1 tp" },
        { "'tp':98", "5", "pay ann 99 tp" },
        { "'hp':4", "1", "pay ann 5 hp" },
        { "'tp':0", "3", "" },
    };

    FIGHT(.game = format("'skills':{'move':{%s,'steps':[]}},'heroes':{'ann':{'medals':['m']}},"
                         "'medals':{'m':{'modifiers':[{'stat':'cost','add':%s}]}}",
                         cases[_i][0], cases[_i][1]),
          .setup = "'max_tp':99");
    use(ANN, "move", 0);
    assert_story("pay", cases[_i][2]);
}
END_TEST

TEST(A3_the_party_must_have_the_tp)
{
    FIGHT(.game = "'skills':{'move':{'tp':6,'steps':[]}}");
    use(ANN, "move", 0);
    assert_refused("'action':'skill','id':'move'", "too little TP");
}
END_TEST

TEST(A2_A6_keep_charge_lasts_for_one_action)
{
    FIGHT(.skill = STEP(charge, "'to':'self','amount':5") "," STEP(mark, "'name':'keep_charge'"));
    use(BO, "move", 0);
    end_round();
    ck_assert_int_eq(hero(BO)->charge, 3);
    attack(BO, 0);
    assert_damages("5");
    ck_assert_int_eq(hero(BO)->charge, 0);
}
END_TEST

TEST(A6_a_team_loses_its_charge_even_with_keep_charge)
{
    FIGHT(.game = "'skills':{'move':{'team':['ann','bo'],'steps':["
                  "{'do':'charge','to':'heroes','amount':1},{'do':'mark','name':'keep_charge'}]}}");
    use(BO, "move", 0);
    assert_state("party.charge", "'party':[{'charge':0},{'charge':0},{'charge':1}]");
}
END_TEST

TEST(A6_a_head_start_tires_only_in_round_0)
{
    FIGHT(.traits = "'head_start'");
    end_round();
    attack(ANN, 0);
    ck_assert_int_eq(hero(ANN)->exhaustion, 1);
    ck_assert_int_eq(hero(ANN)->actions, 0);
}
END_TEST

TEST(A7_all_falling_enemies_land_with_one_wait)
{
    FIGHT(.foe = "'position':'flying'", .skill = HIT_WITH(1, "'to':'enemies'"),
          .setup = "'troop':['foe','foe']");
    use(BO, "move", 0);
    assert_timeline("falling position action_end",
                    "0 falling foe; 0 falling foe; 300 position foe ground; "
                    "300 position foe ground; 750 action_end bo");
}
END_TEST
