/* The worked examples of docs/rulesets/phase-rules.md. */
#include "tests/phase/fight.h"

TEST(W1_the_front_hero_adds_one_and_exhaustion_takes_one)
{
    FIGHT(.foe = "'defence':1");
    attack(ANN, 0);
    order("'member':1,'action':'relay','target':0");
    attack(ANN, 0);
    assert_damages("2 1");
}
END_TEST

TEST(W2_charge_and_attack_up_add_and_the_charge_is_spent)
{
    FIGHT(.foe = "'defence':1");
    hero(BO)->charge = 2;
    give(hero(BO), IS_ATTACK_UP, 1);
    attack(BO, 0);
    assert_damages("4");
    ck_assert_int_eq(hero(BO)->charge, 0);
    ck_assert_int_eq(hero(BO)->exhaustion, 1);
}
END_TEST

TEST(W3_a_block_takes_one_off_and_a_perfect_block_two)
{
    FIGHT(.alone = true, .foe_does = HIT(3));
    end_round_blocking("'fail'");
    end_round_blocking("'ok'");
    end_round_blocking("'perfect'");
    assert_damages("3 2 1");
}
END_TEST

TEST(W4_only_a_block_gets_an_enemys_hit_down_to_nothing)
{
    FIGHT(.alone = true, .foe_does = HIT(1));
    give(hero(ANN), IS_DEFENCE_UP, 2);
    end_round_blocking("'fail'");
    end_round_blocking("'ok'");
    assert_damages("1 0");
}
END_TEST

LOOP_TEST(W5_pierce_ignores_the_whole_defence, 2)
{
    FIGHT(.foe = "'defence':2,'guard':1", .skill = _i ? TAGGED(3, pierce) : HIT(3));
    give(enemy(0), IS_DEFENCE_UP, 1);
    enemy(0)->guarding = true;
    use(BO, "move", 0);
    assert_damages(_i ? "3" : "0");
}
END_TEST

TEST(W6_a_flipped_enemy_has_no_defence_until_it_gets_up_and_acts)
{
    FIGHT(.foe = "'defence':3,'traits':['flippable']", .foe_does = HIT(1),
          .skill = TAGGED(2, flip));
    use(BO, "move", 0);
    attack(CY, 0);
    assert_damages("1 2");
    ROLLS(ANY, PLACE(0));
    end_round();
    assert_story("state_end hit", "state_end foe flipped; hit foe>ann 1");
    assert_rolled();
}
END_TEST

TEST(W7_topple_first_takes_two_flips)
{
    FIGHT(.foe = "'defence':3,'traits':['flippable','topple_first']", .skill = TAGGED(2, flip));
    use(BO, "move", 0);
    assert_damages("0");
    assert_state("troop.states", "'troop':[{'states':['toppled']}]");
    use(CY, "move", 0);
    assert_damages("1");
    assert_state("troop.states", "'troop':[{'states':['flipped']}]");
}
END_TEST

TEST(W8_thawing_and_a_weakness_to_magic_add_one_each)
{
    FIGHT(.foe = "'defence':1,'traits':['weak_magic']", .skill = TAGGED(2, magic));
    give(enemy(0), IS_FREEZE, 1);
    use(BO, "move", 0);
    assert_story("state_end hit", "state_end foe freeze; hit bo>foe 3");
}
END_TEST

TEST(W9_an_enemy_guards_once_it_is_hurt)
{
    FIGHT(.foe = "'guard':2", .skill = HIT(3));
    use(BO, "move", 0);
    use(CY, "move", 0);
    assert_damages("3 1");
}
END_TEST

TEST(W10_a_sleeper_cannot_block_and_is_woken)
{
    FIGHT(.foe_does = HIT(3));
    give(hero(ANN), IS_SLEEP, 5);
    ROLLS(ANY, PLACE(0));
    end_round_blocking("'perfect'");
    assert_story("hit state_end", "hit foe>ann 3; state_end ann sleep");
    assert_rolled();
}
END_TEST

TEST(W11_a_braced_hero_takes_the_least_damage_and_no_status)
{
    FIGHT(.alone = true, .foe_does = HIT_WITH(2, "'status':'poison'"));
    give(hero(ANN), IS_BRACED, 1);
    end_round();
    assert_story("hit state", "hit foe>ann 1");
}
END_TEST

TEST(W12_a_team_skill_sums_its_members_and_tires_them_all)
{
    FIGHT(.foe = "'defence':3",
          .game = "'skills':{'twin_dive':{'tp':6,'team':['ann','bo'],'steps':["
                  "{'do':'hit','tags':['pierce'],'amount':{'ok':{'of':'team','add':2},"
                  "'fail':{'of':'team','percent':25,'min':1}}}]}}");
    hero(ANN)->charge = 1;
    hero(BO)->exhaustion = 1;
    use(ANN, "twin_dive", 0);
    assert_damages("6");
    assert_state("party.actions,party.exhaustion,party.charge,tp",
                 "'party':[{'actions':0,'exhaustion':1,'charge':0},"
                 "{'actions':0,'exhaustion':2,'charge':0},"
                 "{'actions':1,'exhaustion':0,'charge':0}],'tp':4");
}
END_TEST

TEST(W13_a_head_start_tires_twice_as_fast)
{
    FIGHT(.traits = "'head_start'", .skill = HIT(3), .setup = "'formation':[1,0,2]");
    use(ANN, "move", 0);
    use(ANN, "move", 0);
    assert_damages("3 1");
    ck_assert_int_eq(hero(ANN)->exhaustion, 4);
}
END_TEST

TEST(W14_a_tp_price_paid_in_hp_still_earns_the_tp_charm)
{
    FIGHT(.traits = "'pay_with_hp'", .game = "'skills':{'move':{'tp':5,'steps':[]}}",
          .setup = "'tp':0,'charms':1");
    hero(ANN)->hp = 4;
    assert_refused("'member':0,'action':'skill','id':'move'", "keep 1 HP");
    hero(ANN)->hp = 7;
    ROLLS(NO_CHARM, CHARM);
    use(ANN, "move", 0);
    assert_rolled();
    ck_assert_int_eq(hero(ANN)->hp, 3);
    assert_state("tp", "'tp':2");
}
END_TEST

LOOP_TEST(W15_enemies_tire_except_in_hard_mode, 2)
{
    FIGHT(.alone = true, .foe = "'actions':2,'hard':{'attack':1}", .foe_does = HIT(3),
          .setup = _i ? "'hard':true" : NULL);
    end_round();
    assert_damages(_i ? "4 4" : "3 2");
}
END_TEST

TEST(W16_poison_never_kills)
{
    FIGHT(.foe = "'hp':45");
    enemy(0)->hp = 4;
    give(enemy(0), IS_POISON, 2);
    end_round();
    assert_state("troop.hp,troop.states", "'troop':[{'hp':2,'states':['poison']}]");
    end_round();
    assert_state("troop.hp,troop.states", "'troop':[{'hp':1,'states':[]}]");
}
END_TEST

LOOP_TEST(W17_a_second_burn_adds_half_its_rounds, 2)
{
    FIGHT(.foe = format("'hp':%d", 22 + _i));
    give(enemy(0), IS_BURN, 2);
    give(enemy(0), IS_BURN, 3);
    for (int round = 0; round < 5; round++)
        end_round();
    assert_damages(_i ? "3 3 3 3" : "2 2 2 2");
}
END_TEST

TEST(W18_a_sleeping_enemy_misses_two_phases_and_heals)
{
    FIGHT(.foe_does = "", .skill = STEP(inflict, "'condition':'sleep','rounds':2"));
    enemy(0)->hp = 30;
    use(BO, "move", 0);
    forget();
    end_round();
    ck_assert_int_eq(enemy(0)->hp, 34);
    end_round();
    ck_assert_int_eq(enemy(0)->hp, 38);
    assert_story("action", "");
    end_round();
    assert_story("action", "action foe foe:0");
}
END_TEST

LOOP_TEST(W19_resistance_grows_each_time_a_status_lands, 2)
{
    static const int chances[2][3] = { { 50, 33, 16 }, { 50, 28, 6 } };

    FIGHT(.foe = "'resist':{'numb':50}", .skill = HIT_WITH(0, "'status':'numb'"),
          .setup = _i ? "'hard':true" : NULL);
    hero(BO)->actions = 7;
    for (int i = 0; i < 3; i++) {
        ROLLS(PERCENT(chances[_i][i]), PERCENT(chances[_i][i] - 1));
        use(BO, "move", 0);
        assert_story("resist", "resist foe numb");
        use(BO, "move", 0);
        assert_story("resist", "");
        assert_rolled();
    }
    use(BO, "move", 0);
    assert_story("resist", "resist foe numb");
    assert_rolled();
}
END_TEST

TEST(W20_a_reflected_freeze_ends_the_attackers_turn_and_grounds_it)
{
    FIGHT(.traits = "'reflect'", .foe = "'actions':2,'position':'flying'",
          .foe_does = HIT_WITH(1, "'status':'freeze'"));
    ROLLS(ANY, PLACE(0));
    end_round();
    assert_rolled();
    const struct phase_actor *actors = as_at("action_end foe")->actors;

    ck_assert_int_eq(actors[FIRST_HERO + ANN].rounds[IS_FREEZE], 2);
    ck_assert_int_eq(actors[0].rounds[IS_FREEZE], 3);
    ck_assert_int_eq(actors[0].actions, 0);
    ck_assert_int_eq(actors[0].position, AT_GROUND);
}
END_TEST

TEST(W21_an_eater_digests_its_victim)
{
    FIGHT(.foe = "'moves':[{'if':{'not':{'round_at_least':1}},'steps':[" DO(eat) "]}]",
          .setup = "'party':[{'actor':'ann','hp':5,'max_hp':15},'bo']");
    enemy(0)->hp = 10;
    ROLLS(ANY, PLACE(0));
    end_round();
    ck_assert_int_eq(hero(ANN)->hp, 2);
    end_round();
    assert_story("heal state_end death",
                 "heal foe eaten 3; heal foe eaten 3; state_end ann eaten; death ann");
}
END_TEST

TEST(W22_a_projectile_lands_at_the_end_of_the_next_round)
{
    FIGHT(.alone = true, .foe_does = STEP(launch, "'amount':3,'rounds':1"));
    end_round_blocking("'ok'");
    assert_damages("");
    end_round_blocking("'ok'");
    assert_story("phase hit",
                 "phase enemies; phase round_end; hit foe>ann 2 blocked; phase heroes");
}
END_TEST

TEST(W23_auto_revive_returns_a_hero_after_three_round_ends)
{
    FIGHT(.traits = "'auto_revive'",
          .foe = "'moves':[{'if':{'not':{'round_at_least':1}},'steps':[" HIT(99) "]}]");
    ROLLS(ANY, PLACE(0));
    end_round();
    assert_state("party.hp,party.down", "'party':[{'hp':0,'down':0},{'hp':20},{'hp':20}]");
    end_round();
    assert_state("party.hp,party.down", "'party':[{'hp':0,'down':1},{'hp':20},{'hp':20}]");
    end_round();
    assert_state("round,party.hp,party.actions",
                 "'round':3,'party':[{'hp':2,'actions':1},{'hp':20,'actions':1},"
                 "{'hp':20,'actions':1}]");
}
END_TEST

TEST(W24_the_healing_charm_gives_a_fifth)
{
    FIGHT(.foe_does = "",
          .setup = "'charms':1,'party':[{'actor':'ann','hp':1,'max_hp':4},"
                   "{'actor':'bo','hp':1,'max_hp':9},{'actor':'cy','hp':1,'max_hp':14}]");
    ROLLS(NO_CHARM, ANY, CHARM);
    end_round();
    assert_story("charm heal", "charm healing; heal ann 1; heal bo 1; heal cy 2");
    assert_rolled();
}
END_TEST

static int exp_for(const char *foe, const char *traits, const char *setup)
{
    FIGHT(.foe = foe, .traits = traits, .skill = SMITE, .setup = setup);
    use(BO, "move", 0);
    ck_assert_int_eq(battle->base.outcome, FRAY_VICTORY);
    return (int)battle->base.exp;
}

TEST(W25_exp_falls_with_rank_and_rises_in_hard_mode_and_with_a_medal)
{
    ck_assert_int_eq(exp_for("'exp':12", NULL, "'rank':3"), 6);
    ck_assert_int_eq(exp_for("'exp':12", NULL, "'rank':3,'hard':true"), 7);
    ck_assert_int_eq(exp_for("'exp':12", "'extra_exp'", "'rank':3,'hard':true"), 11);
}
END_TEST

TEST(W26_exp_is_capped_unless_it_is_fixed)
{
    ck_assert_int_eq(exp_for("'exp':30", NULL, NULL), 15);
    ck_assert_int_eq(exp_for("'exp':30,'traits':['fixed_exp']", NULL, NULL), 30);
    ck_assert_int_eq(exp_for("'exp':30,'traits':['fixed_exp','hologram']", NULL, NULL), 5);
}
END_TEST

TEST(W27_a_battles_exp_stops_at_needed)
{
    FIGHT(.foe = "'exp':30", .skill = SMITE, .setup = "'troop':['boss','foe']",
          .game = "'enemies':{'boss':{'exp':95,'traits':['fixed_exp']}}");
    use(BO, "move", 0);
    assert_story("loot reward", "loot boss 95 exp; loot foe 15 exp; reward 100 exp; reward 0 gold");
}
END_TEST

TEST(W28_the_exp_charm_can_bring_a_new_rank)
{
    FIGHT(.foe = "'exp':14,'traits':['fixed_exp']", .skill = SMITE, .setup = "'exp':90,'charms':1");
    ROLLS(NO_CHARM, CHARM);
    use(BO, "move", 0);
    assert_rolled();
    assert_state("rank,exp,needed,rewards",
                 "'rank':2,'exp':6,'needed':101,'rewards':{'exp':16,'gold':0,'rank_up':true}");
}
END_TEST

LOOP_TEST(W29_a_thief_that_flees_pays_nothing_and_keeps_the_item, 2)
{
    FIGHT(.foe_does = _i ? DO(steal) : DO(steal) "," DO(flee), .skill = SMITE,
          .game = "'items':{'nut':{'steps':[]}}", .setup = "'items':{'nut':1}");
    end_round();
    assert_story("steal", "steal foe nut");
    if (_i)
        use(BO, "move", 0);
    assert_state("outcome,items,exp", _i ? "'outcome':'victory','items':{'nut':1},'exp':1"
                                         : "'outcome':'victory','items':{},'exp':0");
}
END_TEST

TEST(W30_reinforcements_take_the_vacated_slots_and_the_arenas_conditions)
{
    FIGHT(.skill = HIT_WITH(1, "'to':'enemies'"),
          .game = "'enemies':{'A':{},'B':{'hp':1},'C':{},'D':{'hp':1},'E':{},'F':{}}",
          .setup = "'troop':['A','B','C','D','E','F'],'arena_conditions':{'attack_up':999999}");
    end_round();
    forget();
    use(BO, "move", 0);
    assert_timeline("check_begin enter check_end",
                    "300 check_begin; 300 enter E 1 reinforcement; 800 enter F 3 reinforcement; "
                    "1300 check_end");
    assert_state("row", "'row':[0,4,2,5]");
    for (int slot = 0; slot < PHASE_SLOTS; slot++)
        ck_assert_int_eq(battle->actors[slot].rounds[IS_ATTACK_UP], 999999);
}
END_TEST

TEST(W31_dependents_fall_with_their_boss)
{
    FIGHT(.skill = HIT(99), .setup = "'troop':['wall','boss','wall']",
          .game = "'enemies':{'boss':{'exp':10,'traits':['fixed_exp']},"
                  "'wall':{'exp':1,'traits':['fixed_exp','dependent']}}");
    use(BO, "move", 1);
    assert_state("outcome,exp,defeated",
                 "'outcome':'victory','exp':12,'defeated':['boss','wall','wall']");
}
END_TEST

LOOP_TEST(W32_only_the_first_enemy_strikes_first_unless_the_fight_is_hard, 2)
{
    FIGHT(.alone = true, .foe_does = HIT(2),
          .setup =
              format("'troop':['foe','foe'],'opening':'enemies','hard':%s", _i ? "true" : "false"));
    ck_assert_int_eq(hero(ANN)->hp, _i ? 16 : 18);
    assert_state("status,round,phase", "'status':'awaiting','round':0,'phase':'heroes'");
}
END_TEST
