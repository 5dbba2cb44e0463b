/* Sections E and M: an enemy's action, and charms. */
#include "tests/phase/fight.h"

#define DELAY(condition) STEP(inflict, "'condition':'" #condition "','delayed':true")

TEST(E2_C2_an_enemy_flipped_for_longer_stays_down_until_its_count_is_1)
{
    FIGHT(.foe_does = "");
    give(enemy(0), IS_FLIPPED, 2);
    NO_ROLLS();
    end_round();
    assert_timeline("action action_end", "300 action_end foe");
    assert_rolled();
    end_round();
    assert_timeline("state_end action", "0 state_end foe flipped; 100 action foe foe:0");
}
END_TEST

TEST(E3_an_action_ends_the_guard_and_has_one_number)
{
    FIGHT(.foe = "'guard':1",
          .foe_does = STEP(branch, "'if':{'all':[{'number_below':31},{'not':{'number_below':30}}]},"
                                   "'then':[" HIT_WITH(1, "'to':'heroes'") "]"));
    attack(BO, 0);
    assert_story("guard", "guard foe");
    ROLLS(PERCENT(30));
    end_round();
    assert_damages("1 1 1");
    assert_rolled();
    assert_state("troop.guarding", "'troop':[{'guarding':false}]");
}
END_TEST

TEST(E4_a_move_is_drawn_by_weight_among_those_that_apply)
{
    FIGHT(.foe = "'actions':4,'moves':[{'name':'a','weight':3,'steps':[]},"
                 "{'name':'b','weight':50,'if':{'hard_mode':true},'steps':[]},"
                 "{'name':'c','weight':0,'steps':[]},{'name':'d','steps':[]}]");
    ROLLS(ANY, 0, ANY, 0.74, ANY, 0.75, ANY, 0.99);
    end_round();
    assert_story("action",
                 "action foe foe:a; action foe foe:a; action foe foe:d; action foe foe:d");
    assert_rolled();
}
END_TEST

TEST(E4_again_picks_a_new_move_with_the_same_number)
{
    FIGHT(.foe = "'moves':[{'name':'rise','if':{'position':'ground'},'steps':["
                 "{'do':'move','position':'flying'},{'do':'again'},{'do':'hit','amount':9}]},"
                 "{'name':'dive','if':{'position':'flying'},'steps':[]}]");
    ROLLS(ANY);
    end_round();
    assert_story("action hit", "action foe foe:rise; action foe foe:dive");
    assert_rolled();
}
END_TEST

TEST(E5_flight_ends_the_steps_and_skips_the_healing_charm)
{
    FIGHT(.foe_does = DO(flee) "," HIT(9), .setup = "'charms':1");
    ROLLS(NO_CHARM, ANY);
    end_round();
    assert_timeline("hit fled end", "1233 fled foe; 2233 end victory");
    assert_rolled();
}
END_TEST

TEST(E6_a_random_position_takes_time_only_if_it_changes)
{
    FIGHT(.foe = "'actions':2", .foe_does = STEP(mark, "'name':'random_position'"));
    ROLLS(ANY, PERCENT(49), ANY, PERCENT(50));
    end_round();
    assert_timeline("position action_end",
                    "300 action_end foe; 600 position foe flying; 1050 action_end foe");
    assert_rolled();
}
END_TEST

TEST(E6_a_sacrifice_pays_nothing_leaves_no_body_and_skips_the_healing_charm)
{
    FIGHT(.foe = "'exp':9,'money':9,'traits':['leaves_body']", .foe_does = DO(sacrifice),
          .setup = "'charms':1");
    ROLLS(NO_CHARM, ANY);
    end_round();
    assert_story("loot death", "death foe");
    assert_state("troop.status", "'troop':[{'status':'defeated'}]");
    assert_rolled();
}
END_TEST

TEST(E7_delayed_conditions_strike_after_the_action_without_a_roll)
{
    FIGHT(.foe = "'actions':3,'resist':{'numb':99,'freeze':100}", .foe_does = "",
          .skill = DELAY(numb) "," DELAY(freeze) "," DELAY(numb) "," DELAY(sleep));
    use(BO, "move", 0);
    assert_story("state", "");
    ROLLS(ANY);
    end_round();
    assert_rolled();
    ck_assert_int_eq(as_at("action_end foe")->actors[0].rounds[IS_NUMB], 2);
    ck_assert_int_eq(as_at("action_end foe")->actors[0].rounds[IS_SLEEP], 2);
    assert_timeline("state action_end",
                    "300 state foe sleep; 300 state foe numb; 800 action_end foe");
}
END_TEST

LOOP_TEST(E7_even_an_immune_flier_falls_unless_it_never_does, 2)
{
    FIGHT(.foe = format("'actions':2,'position':'flying','resist':{'sleep':100},'traits':[%s]",
                        _i ? "'never_falls'" : ""),
          .foe_does = "", .skill = DELAY(sleep));
    use(BO, "move", 0);
    forget();
    end_round();
    assert_story("action position", _i ? "action foe foe:0; action foe foe:0"
                                       : "action foe foe:0; position foe ground; action foe foe:0");
}
END_TEST

TEST(E7_after_a_reaction_the_one_action_is_left)
{
    FIGHT(.foe = "'actions':3,'react':'ground'", .foe_does = "", .skill = DELAY(numb) "," HIT(1));
    use(BO, "move", 0);
    assert_state("troop.actions,troop.states", "'troop':[{'actions':1,'states':['numb']}]");
}
END_TEST

TEST(E9_an_enemy_loses_its_charge_unless_it_keeps_it)
{
    FIGHT(.alone = true,
          .foe = "'actions':3,'traits':['tireless'],'moves':[{'steps':[{'do':'hit','amount':1},"
                 "{'do':'branch','if':{'var':'done','equals':0},'then':["
                 "{'do':'charge','to':'self','amount':2},{'do':'mark','name':'keep_charge'},"
                 "{'do':'set','var':'done','value':1}]}]}]");
    end_round();
    assert_damages("1 3 1");
}
END_TEST

TEST(M1_a_charm_takes_time_is_used_up_and_cools_down)
{
    FIGHT(.setup = "'charms':2");
    ROLLS(PERCENT(5), 0);
    attack(BO, 0);
    assert_timeline("charm state hit",
                    "1167 charm attack; 1167 state bo attack_up; 1834 hit bo>foe 3");
    assert_state("charms,charm_cooldown", "'charms':1,'charm_cooldown':3");
    for (int round = 0; round < 3; round++) {
        attack(CY, 0);
        end_round();
    }
    assert_rolled();
    ROLLS(PERCENT(0), 0.99);
    attack(BO, 0);
    assert_state("charms,charm_cooldown", "'charms':0,'charm_cooldown':7");
    battle->charm_cooldown = 0;
    attack(CY, 0);
    assert_rolled();
}
END_TEST

TEST(M1_no_charm_is_tried_around_a_reaction)
{
    FIGHT(.foe = "'react':'ground'", .foe_does = "", .setup = "'charms':1",
          .game = "'skills':{'move':{'tp':2,'steps':[" HIT(1) "]}}");
    ROLLS(NO_CHARM, ANY);
    use(BO, "move", 0);
    assert_rolled();
}
END_TEST

TEST(M2_A5_E8_some_actions_try_no_charm)
{
    FIGHT(.foe_does = STEP(mark, "'name':'no_charm'"), .setup = "'charms':1",
          .game = "'skills':{'quiet':{'tp':2,'steps':[{'do':'mark','name':'no_charm'}]},"
                  "'blood':{'hp':2,'steps':[]}}");
    give(hero(ANN), IS_ATTACK_UP, 1);
    give(hero(BO), IS_ATTACK_UP, 1);
    ROLLS(NO_CHARM, ANY);
    use(ANN, "quiet", 0);
    use(BO, "blood", 0);
    pass(CY);
    assert_rolled();
}
END_TEST

TEST(M2_E1_the_defence_charm_covers_the_living_before_the_blow)
{
    FIGHT(.foe_does = HIT(3), .setup = "'charms':1,'party':['ann',{'actor':'bo','hp':0},'cy']");
    ROLLS(CHARM, ANY, PLACE(0));
    end_round();
    assert_story("state hit", "state ann defence_up; state cy defence_up; hit foe>ann 2");
    assert_rolled();
}
END_TEST

TEST(M2_R4_the_exp_charm_needs_more_than_5_and_stops_at_needed)
{
    FIGHT(.foe = "'exp':5,'traits':['fixed_exp']", .skill = SMITE, .setup = "'charms':1");
    ROLLS(NO_CHARM);
    use(BO, "move", 0);
    assert_rolled();
    FIGHT(.foe = "'exp':95,'traits':['fixed_exp']", .skill = SMITE, .setup = "'charms':1");
    ROLLS(NO_CHARM, CHARM);
    use(BO, "move", 0);
    assert_story("reward", "reward 100 exp; reward 0 gold");
}
END_TEST
