/* Section X: steps, amounts, tests and medals. */
#include "tests/phase/fight.h"

#define SUMMON STEP(summon, "'kind':'imp'")
#define RAISE STEP(revive, "'amount':1")
#define IMP "'enemies':{'imp':{'moves':[{'steps':[]}]}}"

TEST(X1_an_enemy_aims_once_unless_a_step_aims_anew)
{
    FIGHT(.foe_does = "{'do':'hit','amount':1,'to':'self'},{'do':'hit','amount':2},"
                      "{'do':'hit','amount':3},{'do':'hit','amount':4,'to':'aim'},"
                      "{'do':'hit','amount':5}");
    ROLLS(ANY, PLACE(1), PLACE(2));
    end_round();
    assert_story("hit", "hit foe>foe 1; hit foe>bo 2; hit foe>bo 3; hit foe>cy 4; hit foe>cy 5");
    assert_rolled();
}
END_TEST

TEST(X1_steps_skip_those_without_hp_and_hits_those_out_of_reach)
{
    FIGHT(.skill = SMITE "," SMITE "," STEP(heal, "'amount':5"),
          .game = "'enemies':{'mole':{'position':'underground'}}",
          .setup = "'troop':['foe','mole']");
    use(BO, "move", 0);
    assert_story("hit heal", "hit bo>foe 99");
}
END_TEST

TEST(X1_an_action_is_cut_off_after_1000_steps)
{
    FIGHT(.foe_does = STEP(wait, "'ms':1") "," DO(again));
    end_round();
    assert_timeline("action_end turn", "800 action_end foe; 800 turn 2");
}
END_TEST

TEST(X2_an_amount_is_scaled_floored_raised_and_clamped)
{
    FIGHT(.skill = "{'do':'hit','amount':{'of':'max_hp','percent':15}},"
                   "{'do':'hit','amount':{'of':'last','percent':50,'add':1}},"
                   "{'do':'hit','amount':{'of':'attack','min':5}},"
                   "{'do':'hit','amount':{'of':'attack','add':9,'max':6}},"
                   "{'do':'hit','amount':{'of':'attack','percent':-25,'add':4}}");
    use(BO, "move", 0);
    assert_damages("7 4 5 6 3");
}
END_TEST

TEST(X2_any_field_can_depend_on_the_grade)
{
    FIGHT(.skill = "{'do':{'fail':'heal','ok':'hit'},'amount':3,'to':{'fail':'self'},"
                   "'status':{'perfect':'burn'}}");
    hero(ANN)->hp = 1;
    order("'action':'skill','id':'move','grade':'fail'");
    order("'action':'skill','id':'move','grade':'ok'");
    assert_story("heal hit state", "heal ann>ann 3; hit bo>foe 3");
    order("'action':'skill','id':'move','grade':'perfect'");
    assert_story("state", "state foe burn");
}
END_TEST

TEST(G1_X3_hp_tp_and_charge_stay_in_range)
{
    FIGHT(.skill = "{'do':'heal','amount':99},{'do':'tp','amount':99},{'do':'tp','amount':-99},"
                   "{'do':'charge','amount':9},{'do':'charge','amount':-9}",
          .setup = "'tp':4");
    enemy(0)->hp = 45;
    use(BO, "move", 0);
    assert_story("heal tp charge", "heal bo>foe 5; tp 6; tp -10; charge foe 3; charge foe 0");
}
END_TEST

TEST(X3_a_summon_takes_the_lowest_free_slot_and_waits_unless_it_is_ready)
{
    FIGHT(.foe_does = SUMMON "," STEP(summon, "'kind':'imp','ready':true") "," SUMMON "," SUMMON,
          .skill = HIT(99), .game = IMP, .setup = "'troop':['imp','foe']");
    use(BO, "move", 0);
    forget();
    end_round();
    assert_story("enter action", "action foe foe:0; enter imp 0 summon; enter imp 2 summon; "
                                 "enter imp 3 summon; action imp imp:0");
    assert_state("row", "'row':[2,1,3,4]");
}
END_TEST

TEST(X3_a_revival_raises_the_oldest_body_which_pays_nothing_more)
{
    FIGHT(.foe_does = STEP(revive, "'amount':{'of':'max_hp','percent':10}"), .skill = HIT(99),
          .game = "'enemies':{'bones':{'exp':9,'money':9,'traits':['leaves_body'],"
                  "'moves':[{'steps':[]}]}}",
          .setup = "'troop':['bones','foe','bones']");
    use(ANN, "move", 2);
    use(BO, "move", 0);
    forget();
    end_round();
    assert_story("action revive", "action foe foe:0; revive foe>bones");
    assert_state("troop.status,troop.hp,row",
                 "'troop':[{'status':'body','hp':0},{'status':'fighting','hp':50},"
                 "{'status':'fighting','hp':5}],'row':[2,1]");
    NO_ROLLS();
    use(ANN, "move", 2);
    assert_story("death loot", "death bones");
    assert_rolled();
}
END_TEST

TEST(X3_a_thief_draws_one_item_unless_it_was_blocked)
{
    FIGHT(.alone = true, .foe_does = HIT(1) "," DO(steal),
          .game = "'items':{'fig':{'steps':[]},'nut':{'steps':[]}}",
          .setup = "'items':{'nut':1,'fig':2}");
    end_round_blocking("'ok'");
    assert_story("steal", "");
    ROLLS(ANY, ANY, 0.67);
    end_round();
    assert_rolled();
    end_round();
    assert_story("steal", "steal foe nut");
    assert_state("troop.item,items", "'troop':[{'item':'nut'}],'items':{'fig':2}");
}
END_TEST

TEST(X3_each_enemy_has_its_own_variables)
{
    FIGHT(.alone = true, .setup = "'troop':['foe','foe']",
          .foe_does = "{'do':'set','var':'n','add':2},{'do':'branch','if':{'var':'n',"
                      "'at_least':3,'at_most':4},'then':[{'do':'hit','amount':1}]}");
    end_round();
    assert_damages("");
    end_round();
    end_round();
    assert_damages("1 1");
}
END_TEST

TEST(X4_what_each_test_sees)
{
    static const struct {
        const char *test;
        bool holds;
    } cases[] = {
        { "'grade':'ok'", true },
        { "'grade':['fail','perfect']", false },
        { "'blocked':true", true },
        { "'hard_mode':false", true },
        { "'reaction':true", false },
        { "'first_strike':true", false },
        { "'round_at_least':0", true },
        { "'round_at_least':1", false },
        { "'enemies_at_most':2", true },
        { "'enemies_at_most':1", false },
        { "'has':'ink'", false },
        { "'has':['burn','ink'],'on':'target'", true },
        { "'position':'flying'", true },
        { "'place':1", true },
        { "'place':1,'on':'target'", false },
        { "'hp_at_most':15,'on':'target'", true },
        { "'hp_at_most':14,'on':'target'", false },
        { "'hp_percent_at_most':75,'on':'target'", true },
        { "'hp_percent_at_most':74,'on':'target'", false },
        { "'all':[]", true },
        { "'any':[]", false },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FIGHT(.alone = true, .foe = "'position':'flying'", .game = "'enemies':{'other':{}}",
              .foe_does =
                  format(HIT(6) "," STEP(branch, "'if':{%s},'then':[" HIT(1) "]"), cases[i].test),
              .setup = "'troop':['other','foe']");
        give(hero(ANN), IS_INK, 1);
        end_round_blocking("'ok'");
        ck_assert_msg(!strcmp(damages(), cases[i].holds ? "5 1" : "5"), "%s", cases[i].test);
    }
}
END_TEST

TEST(X4_all_and_any_stop_early)
{
    FIGHT(.skill = STEP(branch, "'if':{'any':[{'all':[{'chance':10},{'chance':20}]},{'chance':30},"
                                "{'chance':40}]},'then':[" HIT(1) "]"));
    ROLLS(PERCENT(10), PERCENT(29));
    use(BO, "move", 0);
    assert_damages("1");
    assert_rolled();
}
END_TEST

TEST(X5_copies_add_up_and_a_test_is_asked_at_every_use)
{
    FIGHT(.skill = HIT(1) "," STEP(heal, "'to':'self','amount':1") "," HIT(1),
          .game = "'medals':{'cornered':{'modifiers':[{'stat':'damage','add':1,'if':{'hp_at_most':"
                  "4}}]}}",
          .setup = "'party':['ann',{'actor':'bo','hp':4,'medals':['cornered','cornered']}]");
    use(BO, "move", 0);
    assert_damages("3 1");
}
END_TEST

TEST(X5_a_medals_test_can_look_at_the_other_party_to_a_hit)
{
    FIGHT(.alone = true, .foe_does = HIT_WITH(5, "'status':'ink'"),
          .game = "'heroes':{'ann':{'medals':['m']}},'medals':{'m':{"
                  "'traits':[{'trait':'ward','if':{'has':'burn','on':'target'}}],"
                  "'modifiers':[{'stat':'resist_ink','add':100}]}}");
    end_round();
    assert_story("hit resist", "resist ann ink; hit foe>ann 5");
    give(enemy(0), IS_BURN, 1);
    end_round();
    assert_story("hit", "hit foe>ann 0; hit foe burn 3");
}
END_TEST

TEST(X5_maximum_hp_follows_its_test)
{
    FIGHT(.game = "'heroes':{'ann':{'medals':['m']}},"
                  "'medals':{'m':{'modifiers':[{'stat':'max_hp','add':5,'if':{'place':0}}]}}");
    ck_assert_int_eq(hero(ANN)->hp, 25);
    order("'action':'rotate'");
    ck_assert_int_eq(hero(ANN)->max_hp, 20);
    ck_assert_int_eq(hero(ANN)->hp, 20);
}
END_TEST

LOOP_TEST(a_battle_says_when_it_runs_into_a_limit, LIMIT_COUNT)
{
    static const char *const cases[LIMIT_COUNT][2] = {
        { "enemy_limit", SUMMON "," SUMMON "," SUMMON "," SMITE },
        { "defeated_limit", SUMMON "," RAISE "," RAISE "," SMITE },
        { "reserve_limit", STEP(branch, "'if':{'round_at_least':3},'then':[" RAISE "],"
                                        "'else':[" SUMMON "," SUMMON "," SUMMON "," SMITE "]") },
        { "projectile_limit", STEP(launch, "'amount':1,'rounds':99") },
    };

    FIGHT(.foe = "'min_hp':1", .foe_does = cases[_i][1], .setup = "'max_turns':200",
          .game = "'enemies':{'imp':{'traits':['leaves_body'],'moves':[{'steps':["
                  "{'do':'flee'}]}]}}");
    end_round();
    assert_state("notices", "'notices':[]");
    while (!battle->base.outcome) {
        forget();
        end_round();
    }
    assert_contains(state("notices"), cases[_i][0]);
}
END_TEST
