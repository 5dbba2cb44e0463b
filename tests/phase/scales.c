/* Scaled damage, the rarer amounts and targets, and cases that the modelled system is known for. */
#include "tests/phase/fight.h"

#define MEDAL(scale)                                 \
    .game = "'medals':{'m':{'scales':[" scale "]}}", \
    .setup = "'party':[{'actor':'ann','medals':['m']}]"
#define TRIO "'troop':['foe','pal','pal']"
#define PAL "'enemies':{'pal':{'hp':10}}"

TEST(X1_an_enemy_aims_at_a_random_ally_who_stays_its_target)
{
    FIGHT(.game = PAL, .setup = TRIO,
          .foe_does = STEP(heal, "'to':'ally','amount':3") "," STEP(charge, "'amount':1"));
    enemy(1)->hp = enemy(2)->hp = 2;
    ROLLS(ANY, 0.5);
    end_round();
    assert_rolled();
    ck_assert_int_eq(enemy(1)->hp, 2);
    ck_assert_int_eq(enemy(2)->hp, 5);
    ck_assert_int_eq(enemy(2)->charge, 1);
    for (uint32_t i = 0; i < battle->base.game->notice_count; i++)
        ck_assert_str_ne(battle->base.game->notices[i].code, "helps_the_party");
}
END_TEST

TEST(X1_the_weakest_ally_is_never_the_user_and_takes_no_roll)
{
    FIGHT(.game = PAL, .setup = TRIO, .foe_does = STEP(heal, "'to':'weakest_ally','amount':3"));
    enemy(0)->hp = 1;
    enemy(1)->hp = 6;
    enemy(2)->hp = 4;
    ROLLS(ANY);
    end_round();
    assert_rolled();
    assert_story("heal", "heal foe>pal 3");
    ck_assert_int_eq(enemy(2)->hp, 7);
}
END_TEST

TEST(X1_a_lone_enemy_has_no_ally_and_does_not_turn_on_a_hero)
{
    FIGHT(.foe_does = HIT_WITH(3, "'to':'ally'") "," HIT(3));
    end_round();
    assert_damages("");
}
END_TEST

TEST(X6_only_an_enemy_aims_at_an_ally)
{
    ck_assert(!try_fight(&(struct scene){ .skill = HIT_WITH(1, "'to':'ally'") }));
    assert_contains(problem.detail, "only an enemy can aim at an ally");
}
END_TEST

/* Dividing by 1.15 and rounding up leaves an attack of up to 7 alone, and takes 1 off 8 and 9. */
LOOP_TEST(X2_an_amount_is_divided_and_rounded_up, 10)
{
    FIGHT(.skill = STEP(hit, "'amount':{'of':'attack','percent':10000,'divide':115,'round':'up'}"));
    hero(BO)->stats[STAT_ATTACK] = (int16_t)_i;
    use(BO, "move", 0);
    assert_damages(format("%d", _i - (_i > 7)));
}
END_TEST

TEST(X2_rounding_goes_the_same_way_below_zero)
{
    struct phase_factor half = { 100, 2, 0, -9, 9, false };

    ck_assert_int_eq(phase_multiply(&half, -3), -2);
    half.rounds_up = true;
    ck_assert_int_eq(phase_multiply(&half, -3), -1);
}
END_TEST

TEST(X2_a_variable_is_an_amount)
{
    FIGHT(.alone = true, .foe_does = STEP(set, "'var':'rage','add':2") "," STEP(
                             hit, "'amount':{'of':'var','var':'rage','add':1}"));
    end_round();
    end_round();
    assert_damages("3 5");
}
END_TEST

TEST(X2_a_hero_heals_by_the_actions_that_it_has_to_spare)
{
    FIGHT(.skill = STEP(heal, "'to':'self','amount':{'of':'actions','add':-1}"));
    hero(BO)->hp = 5;
    hero(BO)->actions = 3;
    use(BO, "move", 0);
    ck_assert_int_eq(hero(BO)->hp, 7);
}
END_TEST

TEST(D12_D17_a_hit_without_an_attacker_has_no_bonus_no_least_damage_and_no_answer)
{
    FIGHT(.alone = true, .traits = "'thorns'",
          .foe_does = TAGGED(3, no_attacker) "," TAGGED(1, no_attacker));
    enemy(0)->charge = 2;
    give(hero(ANN), IS_DEFENCE_UP, 2);
    end_round_blocking("'ok','fail'");
    assert_damages("1 0");
    ck_assert_int_eq(enemy(0)->hp, 50);
}
END_TEST

TEST(D20_a_medal_halves_the_damage_to_a_sleeper_after_defence)
{
    FIGHT(MEDAL("{'divide':2,'if':{'has':'sleep'}}"), .foe_does = HIT(6) "," HIT(6));
    give(hero(ANN), IS_DEFENCE_UP, 3);
    give(hero(ANN), IS_SLEEP, 1);
    hero(ANN)->actions = 0;
    battle->base.awaited = 0;
    play_to(FRAY_FOREVER);
    assert_damages("2 5");
}
END_TEST

TEST(D20_a_scale_can_come_before_defence)
{
    FIGHT(MEDAL("{'divide':2,'before_defence':true}"), .foe_does = HIT(6));
    give(hero(ANN), IS_DEFENCE_UP, 2);
    end_round();
    assert_damages("2");
}
END_TEST

TEST(D20_a_medal_adds_a_quarter_and_then_one)
{
    FIGHT(MEDAL("{'percent':125,'add':1}"), .foe_does = HIT(3) "," HIT(4) "," TAGGED(4, exact));
    end_round();
    assert_damages("4 6 4");
}
END_TEST

TEST(D20_an_enemy_ignores_a_single_point_and_takes_a_tenth_of_more)
{
    FIGHT(.foe = "'scales':[{'above':1,'divide':10,'round':'up'}]",
          .skill = HIT(1) "," HIT(2) "," HIT(10) "," HIT(11));
    use(BO, "move", 0);
    assert_damages("0 1 1 2");
}
END_TEST

TEST(D20_a_hit_doubles_its_total_and_not_just_its_base)
{
    FIGHT(.foe = "'defence':1", .skill = HIT_WITH(2, "'scales':[{'percent':200}]"));
    hero(BO)->charge = 2;
    use(BO, "move", 0);
    assert_damages("6");
}
END_TEST

TEST(D4_three_charges_add_twelve_to_a_skill_of_four_hits)
{
    FIGHT(.skill = STEP(repeat, "'times':4,'steps':[" HIT(1) "]"));
    hero(BO)->charge = 3;
    use(BO, "move", 0);
    assert_damages("4 4 4 4");
}
END_TEST

/* Ann is in front, and has that bonus whichever of the two uses the skill. */
LOOP_TEST(I10_each_hit_of_a_pair_has_the_bonuses_of_its_own_attacker, 2)
{
    FIGHT(.skill = STEP(hit, "'by':'ann','amount':{'of':'attack'}") "," STEP(
              hit, "'by':'bo','amount':{'of':'attack'}"));
    hero(BO)->stats[STAT_ATTACK] = 5;
    use(_i, "move", 0);
    assert_story("hit", "hit ann>foe 3; hit bo>foe 5");
}
END_TEST
