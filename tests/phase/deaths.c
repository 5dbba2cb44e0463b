/* Sections K and R: the death check, rewards and endings. */
#include "tests/phase/fight.h"

#define OTHER "'enemies':{'other':{}}"
#define RISE_ONCE                                                         \
    "'on_death':[{'do':'branch','if':{'var':'risen','equals':0},'then':[" \
    "{'do':'set','var':'risen','add':1},{'do':'heal','to':'self','amount':7}]}]"

TEST(K1_a_hero_who_falls_in_the_partys_own_action_starts_its_count_at_0)
{
    FIGHT(.skill = STEP(mark, "'name':'keep_charge'") "," HIT_WITH(99, "'to':'self'"));
    give(hero(BO), IS_POISON, 3);
    hero(BO)->charge = 1;
    use(BO, "move", 0);
    assert_story("death state_end", "death bo; state_end bo poison");
    ck_assert_int_eq(hero(BO)->down, 0);
    ck_assert_int_eq(hero(BO)->exhaustion, 0);
    ck_assert_int_eq(hero(BO)->charge, 0);
}
END_TEST

TEST(K1_a_hero_who_falls_to_a_reaction_starts_its_count_at_minus_1)
{
    FIGHT(.foe = "'react':'ground'", .foe_does = HIT(99));
    ROLLS(ANY, PLACE(0));
    attack(BO, 0);
    ck_assert_int_eq(hero(ANN)->down, -1);
}
END_TEST

TEST(K2_a_hero_revived_in_the_hero_phase_can_act)
{
    FIGHT(.skill = STEP(revive, "'to':'heroes','amount':{'of':'max_hp','percent':50}"),
          .setup = "'party':[{'actor':'ann','hp':0},'bo']");
    hero(ANN)->bonus_actions = 2;
    use(BO, "move", 0);
    assert_state("round,party.hp,party.actions,party.bonus_actions",
                 "'round':0,'party':[{'hp':10,'actions':1,'bonus_actions':0},"
                 "{'hp':20,'actions':0,'bonus_actions':0}]");
}
END_TEST

TEST(K2_each_copy_of_auto_revive_saves_a_round)
{
    FIGHT(.traits = "'auto_revive','auto_revive'", .skill = HIT_WITH(99, "'to':'self'"));
    use(ANN, "move", 0);
    forget();
    end_round();
    assert_timeline("revive turn", "0 revive ann; 500 turn 2");
}
END_TEST

TEST(K3_R6_the_party_loses_even_if_the_enemies_fall_with_it)
{
    FIGHT(.foe = "'exp':9", .skill = SMITE "," HIT_WITH(99, "'to':'heroes'"));
    use(BO, "move", 0);
    assert_timeline("death loot end", "300 death ann; 300 death bo; 300 death cy; 1300 end defeat");
    assert_state("party.hp,defeated,rewards", "'party':[{'hp':0},{'hp':0},{'hp':0}],'defeated':[]");
}
END_TEST

TEST(K3_a_party_that_is_eaten_has_lost)
{
    FIGHT(.alone = true, .foe_does = DO(eat));
    end_round();
    assert_state("outcome", "'outcome':'defeat'");
}
END_TEST

TEST(K4_K5_R6_the_bestiary_counts_individuals_that_are_known)
{
    FIGHT(.foe = RISE_ONCE, .skill = SMITE,
          .game = "'enemies':{'shade':{'traits':['unknown']},"
                  "'coward':{'moves':[{'steps':[" DO(flee) "]}]}}",
          .setup = "'troop':['foe','shade','coward','foe']");
    end_round();
    use(ANN, "move", 0);
    use(BO, "move", 0);
    assert_state("defeated,bestiary",
                 "'defeated':['foe','shade','foe','foe','foe'],"
                 "'bestiary':{'foe':{'seen':2,'defeated':2},'coward':{'seen':1,'defeated':0}}");
}
END_TEST

TEST(K5_an_item_that_does_not_fit_in_the_bag_is_lost)
{
    FIGHT(.foe_does = DO(steal), .skill = SMITE, .game = "'items':{'nut':{'steps':[]}}",
          .setup = "'items':{'nut':1},'bag_capacity':1");
    end_round();
    phase_put_in_bag(&battle->goods, 0);
    use(BO, "move", 0);
    assert_story("drop", "drop foe nut lost");
    assert_state("items", "'items':{'nut':1}");
}
END_TEST

TEST(K6_K7_R3_an_enemy_that_rises_keeps_its_slot_and_pays_money_again_but_not_exp)
{
    FIGHT(.foe = "'exp':9,'money':9," RISE_ONCE, .skill = HIT(99), .game = OTHER,
          .setup = "'troop':['foe','other','other','other','other']");
    give(enemy(0), IS_ATTACK_UP, 999);
    ROLLS(0.99, 0.1);
    use(ANN, "move", 0);
    assert_story("death state_end loot revive enter",
                 "death foe; state_end foe attack_up; "
                 "loot foe 8 exp; loot foe 9 gold; revive foe");
    ck_assert_int_eq(enemy(0)->hp, 7);
    use(BO, "move", 0);
    assert_story("loot enter", "loot foe 1 gold; enter other 0 reinforcement");
    assert_rolled();
}
END_TEST

TEST(K7_whom_a_death_event_fells_dies_in_a_new_check)
{
    FIGHT(.foe = "'on_death':[" SMITE "]", .skill = HIT(99), .game = OTHER,
          .setup = "'troop':['other','foe']");
    use(BO, "move", 1);
    assert_story(
        "check_begin death check_end end",
        "check_begin; death foe; check_end; check_begin; death other; check_end; end victory");
}
END_TEST

TEST(K7_K9_a_death_event_that_fells_the_party_brings_defeat_and_no_reinforcement)
{
    FIGHT(.foe = "'on_death':[" HIT_WITH(99, "'to':'heroes'") "]", .skill = HIT(99),
          .setup = "'troop':['foe','foe','foe','foe','foe']");
    use(BO, "move", 0);
    assert_story("enter end", "end defeat");
}
END_TEST

TEST(K8_dependents_stand_while_another_does_and_there_is_no_third_sweep)
{
    FIGHT(.foe = "'traits':['dependent'],'on_death':[" STEP(summon, "'kind':'wall'") "]",
          .skill = HIT(99), .game = "'enemies':{'other':{},'wall':{'traits':['dependent']}}",
          .setup = "'troop':['other','other','foe']");
    use(ANN, "move", 0);
    assert_story("death", "death other");
    use(BO, "move", 1);
    assert_story("death second_sweep enter",
                 "death other; second_sweep; death foe; enter wall 0 summon");
    assert_state("row", "'row':[3]");
}
END_TEST

TEST(K8_K9_slots_are_refilled_in_the_order_in_which_they_fell_empty)
{
    FIGHT(.skill = HIT(99), .game = "'enemies':{'wall':{'traits':['dependent']},'a':{},'b':{}}",
          .setup = "'troop':['wall','wall','foe','wall','a','b']");
    use(BO, "move", 2);
    assert_story("enter", "enter a 2 reinforcement; enter b 0 reinforcement");
    assert_state("row", "'row':[5,4]");
}
END_TEST

TEST(K9_a_newcomer_acts_in_the_enemy_phase_in_which_it_arrives)
{
    FIGHT(.foe_does = DO(flee), .game = "'enemies':{'other':{},'late':{'moves':[{'steps':[]}]}}",
          .setup = "'troop':['other','other','other','foe','late']");
    end_round();
    assert_story("action enter turn",
                 "action foe foe:0; enter late 3 reinforcement; action late late:0; turn 2");
}
END_TEST

TEST(K10_an_empty_row_ends_the_round_at_once)
{
    FIGHT(.skill = SMITE, .game = "'companions':{'pet':{}}",
          .setup = "'companions':['pet'],'party':['ann','bo',{'actor':'cy','hp':0}]");
    use(ANN, "move", 0);
    assert_story("companion phase end", "phase round_end; end victory");
    assert_state("turn,party.hp", "'turn':1,'party':[{'hp':20},{'hp':20},{'hp':1}]");
}
END_TEST

TEST(R1_R2_R4_what_a_kill_is_worth)
{
    static const struct {
        const char *foe, *setup;
        int exp;
    } cases[] = {
        { "'exp':12", "'rank':2", 8 },
        { "'exp':12", "'exp_percent':110", 12 },
        { "'exp':12", "'rank':20", 1 },
        { "'exp':500", "'exp_cap':999", 98 },
        { "'exp':12", "'hardest':true", 13 },
        { "'exp':12,'traits':['fixed_exp']", "'elite':true", 5 },
        { "'exp':4,'traits':['fixed_exp']", "'elite':true", 4 },
        { "'exp':500,'traits':['fixed_exp']", "'needed':40", 40 },
        { "'exp':12,'traits':['fixed_exp']", "'rank':27", 0 },
        { "'exp':12", "'top_rank':1", 0 },
        { "'exp':12", "'no_exp':true", 0 },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FIGHT(.foe = cases[i].foe, .skill = SMITE, .setup = cases[i].setup);
        use(BO, "move", 0);
        assert_story("reward", format("reward %d exp; reward 0 gold", cases[i].exp));
    }
}
END_TEST

TEST(R5_a_new_rank_restores_the_party_and_asks_for_more)
{
    static const int cases[][2] = { { 13, 101 }, { 14, 102 }, { 22, 102 }, { 23, 103 } };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FIGHT(.skill = SMITE, .setup = format("'rank':%d,'exp':99,'tp':0,"
                                              "'party':[{'actor':'ann','hp':0},'bo']",
                                              cases[i][0]));
        use(BO, "move", 0);
        assert_state("party.hp,tp,rank,exp,needed",
                     format("'party':[{'hp':20},{'hp':20}],'tp':10,'rank':%d,'exp':0,'needed':%d",
                            cases[i][0] + 1, cases[i][1]));
    }
}
END_TEST
