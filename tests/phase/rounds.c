/* Sections G, S and T: grades, the start of a battle, and the round. */
#include "tests/phase/fight.h"

#define GRADED STEP(hit, "'amount':{'fail':1,'ok':2,'perfect':3}")

TEST(G2_a_sure_thing_draws_nothing)
{
    FIGHT(.foe = "'hp':3,'resist':{'burn':100}",
          .skill = "{'do':'branch','if':{'any':[{'chance':0},{'chance':100}]},'then':["
                   "{'do':'hit','amount':1,'status':'burn'},"
                   "{'do':'hit','amount':{'fail':1,'ok':2,'perfect':3}}]}");
    NO_ROLLS();
    use(BO, "move", 0);
    assert_state("outcome", "'outcome':'victory'");
    assert_rolled();
}
END_TEST

TEST(G6_an_enemy_that_is_away_cannot_be_aimed_at_or_caught_in_a_blast)
{
    FIGHT(.skill = STEP(inflict, "'to':'enemies','condition':'burn'"),
          .game = "'enemies':{'ghost':{'position':'away'}}", .setup = "'troop':['ghost','foe']");
    assert_refused("'action':'attack','target':0", "out of reach");
    use(BO, "move", 1);
    assert_story("state", "state foe burn");
}
END_TEST

TEST(G7_a_grade_is_drawn_once_and_only_when_it_is_needed_and_not_given)
{
    FIGHT(.skill = GRADED "," GRADED, .setup = "'profile':{'attack':[10,60,30]}");
    hero(BO)->actions = 9;
    ROLLS(PERCENT(9), PERCENT(10), PERCENT(69), PERCENT(70));
    for (int i = 0; i < 4; i++) {
        hero(BO)->exhaustion = 0;
        use(BO, "move", 0);
    }
    order("'member':2,'action':'skill','id':'move','grade':'fail'");
    assert_damages("1 1 2 2 2 2 3 3 1 1");
    attack(ANN, 0);
    assert_rolled();
}
END_TEST

TEST(G7_a_hit_step_takes_one_block_for_all_its_targets)
{
    FIGHT(.foe_does = STEP(repeat, "'times':3,'steps':[" HIT_WITH(3, "'to':'heroes'") "]"),
          .setup = "'party':['ann','bo'],'profile':{'block':[50,50,0]}");
    ROLLS(ANY, PERCENT(50));
    end_round_blocking("'perfect','fail'");
    assert_damages("1 1 3 3 2 2");
    assert_rolled();
}
END_TEST

TEST(G7_the_block_queue_stays_until_a_command_replaces_it)
{
    FIGHT(.foe_does = HIT(1));
    order("'action':'pass','blocks':['fail','fail','fail']");
    order("'action':'pass','blocks':['ok','perfect']");
    order("'action':'pass'");
    assert_state("blocks", "'blocks':['perfect']");
}
END_TEST

LOOP_TEST(G8_S3_hard_mode_strengthens_a_new_enemy, 4)
{
    static const char *const flags[] = { "no_exp", "hard", "elite", "hardest" };
    static const int hp[] = { 10, 13, 13, 15 };
    static const char *const hits[] = { "2 3", "1 5", "1 5", "1 6" };

    FIGHT(.foe = "'hp':10,'hard':{'hp':3,'attack':2,'defence':1}", .foe_does = HIT(3),
          .setup = format("'%s':true", flags[_i]));
    ck_assert_int_eq(enemy(0)->max_hp, hp[_i]);
    attack(BO, 0);
    end_round();
    assert_damages(hits[_i]);
}
END_TEST

TEST(S2_S3_four_enemies_enter_and_random_ones_draw_their_position)
{
    FIGHT(.foe = "'position':'random'", .paused = true,
          .setup = "'troop':['foe','foe','foe','foe','foe'],'arena_conditions':{'regen':3}");
    ROLLS(PERCENT(49), PERCENT(50), PERCENT(99), PERCENT(0));
    play_to(0);
    assert_rolled();
    assert_state("troop.position,troop.status,troop.states",
                 "'troop':[{'status':'fighting','position':'ground','states':['regen']},"
                 "{'status':'fighting','position':'flying','states':['regen']},"
                 "{'status':'fighting','position':'flying','states':['regen']},"
                 "{'status':'fighting','position':'ground','states':['regen']},"
                 "{'status':'queued','states':[]}]");
}
END_TEST

TEST(S4_an_opening_gives_the_front_hero_a_second_action_but_no_third)
{
    FIGHT(.traits = "'head_start'", .setup = "'opening':'heroes','formation':['cy','ann','bo']");
    assert_state("party.actions", "'party':[{'actions':2},{'actions':1},{'actions':2}]");
    FIGHT(.traits = "'head_start'", .setup = "'opening':'heroes'");
    assert_state("party.actions", "'party':[{'actions':2},{'actions':1},{'actions':1}]");
}
END_TEST

TEST(S5_a_first_strike_puts_off_the_death_check_until_after_its_round_end)
{
    FIGHT(.traits = "'auto_revive','auto_revive','auto_revive'", .foe_does = HIT(99),
          .paused = true,
          .setup = "'opening':'enemies','troop':['foe','foe'],"
                   "'party':['ann',{'actor':'bo','medals':['early']}]",
          .game = "'medals':{'early':{'traits':['head_start']}}");
    ROLLS(ANY, PLACE(0));
    play_to(FRAY_FOREVER);
    assert_rolled();
    assert_timeline("phase hit action_end check_begin death revive turn",
                    "0 phase enemies; 150 hit foe>ann 99; 450 action_end foe; 750 action_end foe; "
                    "750 phase round_end; 750 check_begin; 750 death ann; 750 turn 1; "
                    "750 phase heroes");
    ck_assert_int_eq(hero(BO)->actions, 2);
    ck_assert_int_eq(enemy(0)->exhaustion, 0);
}
END_TEST

TEST(S5_elite_alone_does_not_let_all_strike_first)
{
    FIGHT(.alone = true, .foe_does = HIT(2),
          .setup = "'troop':['foe','foe'],'opening':'enemies','elite':true");
    ck_assert_int_eq(hero(ANN)->hp, 18);
}
END_TEST

TEST(S5_an_enemy_that_flees_in_a_first_strike_leaves_at_once_and_the_next_is_first)
{
    FIGHT(.alone = true, .foe_does = HIT(2), .paused = true,
          .game = "'enemies':{'coward':{'moves':[{'steps':[" DO(flee) "]}]}}",
          .setup = "'troop':['coward','foe'],'opening':'enemies'");
    play_to(FRAY_FOREVER);
    assert_story("fled hit", "fled coward; hit foe>ann 2");
}
END_TEST

TEST(S1_a_party_without_hp_is_beaten_before_it_starts)
{
    FIGHT(.setup = "'party':[{'actor':'ann','hp':0}]");
    assert_state("time,outcome", "'time':1000,'outcome':'defeat'");
}
END_TEST

TEST(S1_a_battle_times_out_after_max_turns_rounds)
{
    FIGHT(.setup = "'max_turns':2");
    end_round();
    assert_state("status", "'status':'awaiting'");
    end_round();
    assert_state("turn,outcome", "'turn':2,'outcome':'timeout'");
}
END_TEST

TEST(T1_companions_act_once_each_between_the_heroes_and_the_enemies)
{
    FIGHT(.foe_does = "", .setup = "'companions':['dog','cat']",
          .game = "'companions':{'cat':{},'dog':{}}");
    end_round();
    assert_story("pass companion phase action",
                 "pass ann; pass bo; pass cy; companion dog; companion cat; phase enemies; "
                 "action foe foe:0; phase round_end; phase heroes");
}
END_TEST

TEST(T2_a_reaction_comes_before_the_enemy_phase_and_costs_no_action)
{
    FIGHT(.alone = true, .foe = "'react':'ground'", .foe_does = HIT(3));
    attack(ANN, 0);
    assert_story("action_begin hit", "action_begin ann attack; hit ann>foe 3; "
                                     "action_begin foe reaction; hit foe>ann 3; "
                                     "action_begin foe enemy; hit foe>ann 3");
}
END_TEST

TEST(G5_T2_an_unstoppable_enemy_acts_while_stopped_but_does_not_react)
{
    FIGHT(.alone = true, .foe = "'react':'ground','traits':['unstoppable']", .foe_does = "");
    give(enemy(0), IS_NUMB, 3);
    attack(ANN, 0);
    assert_story("action_begin", "action_begin ann attack; action_begin foe enemy");
}
END_TEST

LOOP_TEST(G5_T3_a_stopped_actor_does_not_act, 4)
{
    static const enum phase_condition stoppers[] = { IS_FREEZE, IS_NUMB, IS_SLEEP, IS_BOUND };

    FIGHT(.foe = "'actions':2", .foe_does = "");
    give(enemy(0), stoppers[_i], 1);
    give(hero(ANN), stoppers[_i], 1);
    assert_refused("'member':0,'action':'pass'", "stopped");
    end_round();
    assert_story("pass action", "pass bo; pass cy");
}
END_TEST

TEST(T4_T5_upkeep_takes_heroes_then_enemies_and_waits_once_for_each_that_ticks)
{
    FIGHT(.foe = "'hp':20");
    hero(CY)->hp = 10;
    give(hero(CY), IS_REGEN, 1);
    give(hero(CY), IS_POISON, 2);
    give(hero(BO), IS_REGEN, 1);
    give(enemy(0), IS_BURN, 1);
    end_round();
    assert_timeline(
        "heal hit state_end turn",
        "0 state_end bo regen; 0 heal cy regen 2; 0 hit cy poison 1; "
        "0 state_end cy regen; 750 hit foe burn 2; 750 state_end foe burn; 1500 turn 2");
}
END_TEST

TEST(T4_the_fifth_round_without_a_free_hero_cleanses_the_party)
{
    FIGHT(.alone = true, .paused = true);
    give(hero(ANN), IS_NUMB, 50);
    play_to(FRAY_FOREVER);
    assert_state("round,party.states,time", "'time':4250,'round':5,'party':[{'states':[]}]");
}
END_TEST

TEST(T5_bonus_actions_come_in_the_next_round_only)
{
    FIGHT(.skill = "{'do':'bonus_actions','amount':2,'to':'self'},"
                   "{'do':'bonus_actions','amount':1}");
    use(BO, "move", 0);
    end_round();
    ck_assert_int_eq(hero(BO)->actions, 3);
    ck_assert_int_eq(hero(BO)->exhaustion, 0);
    ck_assert_int_eq(enemy(0)->actions, 1);
    end_round();
    ck_assert_int_eq(hero(BO)->actions, 1);
    ck_assert_int_eq(enemy(0)->actions, 0);
}
END_TEST

TEST(T5_a_condition_in_its_last_round_still_bears_on_later_ticks)
{
    FIGHT(.alone = true);
    give(hero(ANN), IS_BRACED, 1);
    give(hero(ANN), IS_POISON, 2);
    end_round();
    end_round();
    assert_damages("0 1");
}
END_TEST

TEST(T6_projectiles_land_newest_first_on_whoever_stands_there)
{
    FIGHT(.foe = "'moves':[{'if':{'not':{'round_at_least':1}},'steps':["
                 "{'do':'launch','amount':4,'rounds':1},"
                 "{'do':'launch','amount':5,'rounds':1,'status':'ink'}]}]");
    ROLLS(ANY, PLACE(0));
    end_round();
    order("'action':'rotate'");
    forget();
    end_round();
    assert_timeline("state hit check_begin turn",
                    "300 check_begin; 300 state bo ink; 300 hit foe>bo 5; 900 hit foe>bo 4; "
                    "1500 check_begin; 2000 turn 3");
}
END_TEST

TEST(T6_a_projectile_that_finds_nobody_takes_its_time_but_no_block)
{
    FIGHT(.foe_does = STEP(launch, "'amount':1,'rounds':0") "," HIT(99));
    ROLLS(ANY, PLACE(1));
    end_round_blocking("'fail','ok'");
    assert_timeline("hit turn", "0 hit foe>bo 99; 1400 turn 2");
    assert_state("projectiles,blocks", "'projectiles':[],'blocks':['ok']");
}
END_TEST

TEST(T4_T6_no_projectile_lands_once_the_enemies_are_gone)
{
    FIGHT(.foe_does = STEP(launch, "'amount':9,'rounds':0") "," DO(sacrifice));
    end_round();
    assert_story("hit end", "end victory");
}
END_TEST

TEST(T7_a_hero_who_is_freed_keeps_its_action)
{
    FIGHT(.skill = STEP(cure, "'to':'heroes','conditions':'sleep'"));
    give(hero(ANN), IS_SLEEP, 3);
    pass(CY);
    use(BO, "move", 0);
    assert_state("round", "'round':0");
    attack(ANN, 0);
}
END_TEST

TEST(a_round_that_cannot_end_is_an_error)
{
    FIGHT(.foe = "'on_death':[" STEP(heal, "'to':'self','amount':1") "]",
          .foe_does = DO(sacrifice));
    pass(ANN);
    pass(BO);
    ck_assert(submit("'action':'pass'"));
    while (fray_battle_step(&battle->base, FRAY_FOREVER) == FRAY_WAIT_AGAIN)
        continue;
    assert_state("outcome", "'outcome':'error'");
    assert_contains(state("error"), "the round never ends");
    assert_contains(state("error"), "foe");
}
END_TEST
