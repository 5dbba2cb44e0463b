#include "core/policy/bot.h"
#include "tests/phase/fight.h"

#define TONIC "'items':{'tonic':{'target':'hero','steps':[" STEP(heal, "'amount':12") "]}}"

static void make_a_move(size_t fights_ahead)
{
    struct bot bot;
    uint64_t draws = battle->base.rng.draws;

    bot_open(&bot, usual_policy(&phase_rules), &battle->base, 0);
    bot.player.fights_ahead = fights_ahead;
    bot_act(&bot, &battle->base, NULL);
    bot_close(&bot);
    ck_assert_uint_eq(battle->base.rng.draws, draws);
    play_to(FRAY_FOREVER);
}

TEST(skilled_finishes_the_enemy_that_does_harm)
{
    FIGHT(.game = "'enemies':{'wall':{'hp':3}}", .setup = "'troop':['wall','foe']", .foe = "'hp':3",
          .foe_does = HIT(4));
    make_a_move(0);
    assert_story("hit", "hit ann>foe 3");
}
END_TEST

TEST(skilled_uses_the_skill_that_gets_past_defence)
{
    FIGHT(.foe = "'defence':5", .skill = TAGGED(2, pierce));
    make_a_move(0);
    assert_damages("3");
}
END_TEST

LOOP_TEST(skilled_heals_a_hero_in_danger_and_not_a_scratch, 2)
{
    FIGHT(.game = TONIC, .setup = "'items':{'tonic':1}", .foe_does = HIT(7));
    hero(ANN)->hp = _i ? 1 : 16;
    make_a_move(0);
    ck_assert_int_eq(hero(ANN)->hp, _i ? 13 : 16);
}
END_TEST

LOOP_TEST(skilled_keeps_its_tp_when_fights_are_ahead, 2)
{
    FIGHT(.game = "'skills':{'jab':{'target':'enemy','tp':2,'steps':[" HIT(4) "]}}",
          .setup = "'tp':9,'max_tp':9");
    make_a_move(_i ? 9 : 0);
    ck_assert_int_eq(battle->goods.tp, _i ? 9 : 7);
}
END_TEST
