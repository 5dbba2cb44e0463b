/* The invariants of docs/rulesets/phase-rules.md, each in the case that would break it. */
#include "tests/phase/fight.h"

#include <stdlib.h>

TEST(I1_a_reaction_waits_for_a_companion_and_its_death_check)
{
    FIGHT(.alone = true, .foe = "'hp':1",
          .game = "'enemies':{'friend':{'react_to':['foe']},'late':{}},"
                  "'companions':{'pet':{'moves':[{'steps':[" HIT(1) "]}]}}",
          .setup = "'troop':['foe','friend','friend','late','late'],'companions':['pet']");
    pass(ANN);
    assert_story("action_begin action_end check_begin check_end enter",
                 "action_begin companion; check_begin; enter late 0 reinforcement; check_end; "
                 "action_end; "
                 "action_begin friend reaction; check_begin; check_end; action_end friend; "
                 "action_begin friend reaction; check_begin; check_end; action_end friend");
}
END_TEST

TEST(I2_the_named_enemy_takes_the_hit)
{
    FIGHT(.foe = "'hp':1",
          .game = "'enemies':{'mole':{'position':'underground'},'a':{},'b':{},'late':{}}",
          .setup = "'troop':['foe','mole','a','b','late']");
    attack(ANN, 0);
    forget();
    assert_refused("'member':1,'action':'attack','target':0", "not in the row");
    attack(BO, 2);
    attack(CY, 4);
    assert_story("hit", "hit bo>a 2; hit cy>late 2");
}
END_TEST

TEST(I3_charms_summons_and_checks_each_return_to_their_caller_once)
{
    FIGHT(.foe = "'hp':1,'on_death':[" STEP(wait, "'ms':10") "," STEP(summon, "'kind':'imp'") "]",
          .skill = STEP(summon, "'kind':'imp'") "," HIT(1), .game = "'enemies':{'imp':{}}",
          .setup = "'charms':1");
    ROLLS(CHARM);
    use(BO, "move", 0);
    assert_rolled();
    assert_story("action_begin charm enter hit check_begin death_event check_end action_end",
                 "action_begin bo skill; charm attack; enter imp 1 summon; hit bo>foe 2; "
                 "check_begin; death_event foe foe:on_death; enter imp 2 summon; check_end; "
                 "action_end bo");
    ck_assert_int_eq(battle->depth, 0);
}
END_TEST

TEST(I4_no_command_is_taken_until_the_check_and_the_landing_are_over)
{
    FIGHT(.foe = "'hp':1,'on_death':[" STEP(wait, "'ms':200") "]",
          .skill = HIT_WITH(1, "'to':'enemies'"), .game = "'enemies':{'bat':{'position':'flying'}}",
          .setup = "'troop':['foe','bat']");
    ck_assert(submit("'member':1,'action':'skill','id':'move'"));
    for (int ms = 0; ms < 300 + 200 + 450; ms++) {
        ck_assert_int_eq(play_to(ms), FRAY_WAIT_TIME);
        assert_refused("'member':0,'action':'pass'", "not waiting");
        ck_assert(!fray_battle_submit(&battle->base, 0, &(struct fray_command){ 0 }, 1));
    }
    ck_assert_int_eq(play_to(950), FRAY_WAIT_DECISION);
    assert_timeline("check_end position", "500 check_end; 500 position bat ground");
}
END_TEST

TEST(I5_nothing_runs_on_after_the_end)
{
    FIGHT(.alone = true, .foe = "'actions':3",
          .foe_does = STEP(launch, "'amount':1,'rounds':0") "," HIT(99),
          .setup = "'troop':['foe','foe']");
    end_round();
    assert_story("hit phase end", "phase enemies; hit foe>ann 99; end defeat");
    struct fray_battle *ended = fray_battle_fork(&battle->base);

    ck_assert_int_eq(play_to(FRAY_FOREVER), FRAY_WAIT_NOTHING);
    assert_refused("'action':'pass'", "not waiting");
    ck_assert_mem_eq(ended, battle, ended->size);
    free(ended);
}
END_TEST

LOOP_TEST(I6_the_heroes_go_on_after_an_enemy_leaves_in_a_reaction, 2)
{
    FIGHT(.foe = "'react':'ground'", .foe_does = _i ? DO(sacrifice) : DO(flee),
          .game = "'enemies':{'other':{}}", .setup = "'troop':['foe','other']");
    attack(BO, 0);
    assert_state("status,round,phase,party.actions,row",
                 "'status':'awaiting','round':0,'phase':'heroes',"
                 "'party':[{'actions':1},{'actions':0},{'actions':1}],'row':[1]");
}
END_TEST

TEST(I7_two_deaths_in_one_sweep_run_both_events)
{
    FIGHT(.alone = true, .foe = "'on_death':[" STEP(wait, "'ms':100") "," HIT(1) "]",
          .skill = SMITE, .setup = "'troop':['foe','foe']");
    use(ANN, "move", 0);
    assert_timeline("check_begin death_event hit check_end",
                    "0 hit ann>foe 99; 0 hit ann>foe 99; 300 check_begin; "
                    "300 death_event foe foe:on_death; 400 hit foe>ann 1; "
                    "400 death_event foe foe:on_death; 500 hit foe>ann 1; 500 check_end");
}
END_TEST

/* Paying brings the hero under the medal's limit, and the charm must not see the new price. */
TEST(I8_the_cost_paid_is_the_cost_validated)
{
    FIGHT(.traits = "'pay_with_hp'",
          .game = "'skills':{'move':{'tp':7,'steps':[{'do':'hit','amount':9}]}},"
                  "'medals':{'thrift':{'modifiers':[{'stat':'cost','add':-4,"
                  "'if':{'hp_at_most':15}}]}}",
          .setup = "'tp':0,'charms':1,'party':[{'actor':'ann','medals':['thrift']},'bo']");
    assert_contains(state("request"), "{'member':0,'action':'skill','id':'move','hp':6,");
    ROLLS(NO_CHARM, CHARM);
    use(ANN, "move", 0);
    assert_story("pay tp", "pay ann 6 hp; tp 3");
    ck_assert_int_eq(hero(ANN)->hp, 14);
}
END_TEST

TEST(I9_one_point_of_defence_is_lost_once_and_attack_conditions_cancel)
{
    FIGHT(.foe = "'defence':1", .skill = TAGGED(5, flip));
    give(enemy(0), IS_DEFENCE_DOWN, 1);
    use(BO, "move", 0);
    give(hero(CY), IS_ATTACK_UP, 1);
    give(hero(CY), IS_ATTACK_DOWN, 1);
    use(CY, "move", 0);
    assert_damages("5 5");
}
END_TEST

TEST(I10_bonuses_come_from_the_attacker_of_the_hit)
{
    FIGHT(.alone = true, .foe = "'react':'ground','actions':0", .foe_does = HIT(3),
          .skill = HIT(1) "," STEP(mark, "'name':'keep_charge'"),
          .game = "'companions':{'pet':{'moves':[{'steps':[{'do':'hit','amount':1}]}]}},"
                  "'medals':{'might':{'modifiers':[{'stat':'damage','add':10}]}},"
                  "'heroes':{'ann':{'medals':['might']}}",
          .setup = "'companions':['pet']");
    hero(ANN)->charge = 3;
    give(hero(ANN), IS_ATTACK_UP, 1);
    use(ANN, "move", 0);
    assert_story("hit", "hit ann>foe 16; hit foe>ann 3; hit foe 1; hit foe>ann 3");
}
END_TEST

LOOP_TEST(I11_thawing_waking_and_a_first_strike_cost_an_enemy_no_action, 3)
{
    FIGHT(.foe = "'actions':2", .foe_does = "", .setup = _i == 2 ? "'opening':'enemies'" : NULL);
    if (_i < 2)
        give(enemy(0), _i ? IS_SLEEP : IS_FREEZE, 3);
    attack(BO, 0);
    forget();
    end_round();
    assert_story("action", "action foe foe:0; action foe foe:0");
}
END_TEST

LOOP_TEST(I12_a_status_passes_on_as_many_draws_as_its_chance, 2)
{
    int landed = 0;

    for (int roll = 0; roll < 100; roll++) {
        FIGHT(.foe = format("'resist':{'poison':%d}", 50 * _i),
              .skill = HIT_WITH(1, "'status':'poison'"));
        ROLLS(PERCENT(roll));
        use(BO, "move", 0);
        landed += phase_has(enemy(0), IS_POISON);
    }
    ck_assert_int_eq(landed, _i ? 50 : 100);
}
END_TEST

/* Plays the battle in frames of that many ms, and returns a copy of its log. */
static char *log_at_frame(int64_t frame)
{
    FIGHT(.foe = "'hp':9,'money':9,'position':'random','on_death':[" STEP(wait, "'ms':7") "]",
          .foe_does = STEP(wait, "'ms':333") "," HIT_WITH(1, "'status':'burn'"), .paused = true,
          .setup = "'troop':['foe','foe','foe','foe','foe'],'charms':9,"
                   "'profile':{'block':[30,40,30]}");
    for (int64_t now = 0; !battle->base.outcome; now += frame) {
        while (play_to(frame ? now : FRAY_FOREVER) == FRAY_WAIT_DECISION)
            ck_assert(submit("'action':'attack'"));
    }
    return strdup(timeline("hit state death loot charm enter position end"));
}

TEST(I13_the_log_does_not_depend_on_the_frame_rate)
{
    char *skipped = log_at_frame(0);

    assert_contains(skipped, "reinforcement");
    for (int64_t frame = 1; frame < 5000; frame *= 17) {
        char *real = log_at_frame(frame);

        ck_assert_int_eq(strcmp(real, skipped), 0);
        free(real);
    }
    free(skipped);
}
END_TEST
