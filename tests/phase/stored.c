/* stored.json is a battle as the first release saved it. Every later one must play it on. */
#include "proto/files.h"
#include "tests/phase/fight.h"

/* It was saved between the two hits of foe's death event, with a body and a projectile about. */
TEST(a_stored_battle_goes_on_where_it_was)
{
    FIGHT(.foe = "'on_death':[{'do':'repeat','times':2,'steps':[{'do':'set','var':'n','add':1},"
                 "{'do':'hit','amount':3},{'do':'wait','ms':100}]},"
                 "{'do':'branch','if':{'var':'n','equals':2},'then':["
                 "{'do':'revive','amount':4}]}]",
          .foe_does = STEP(launch, "'amount':6,'rounds':1"), .skill = HIT(99),
          .game = "'enemies':{'bones':{'traits':['leaves_body']}}", .alone = true,
          .setup = "'troop':['foe','bones'],'arena_conditions':{'regen':9}");
    json_t *saved = file_read_json(SOURCE_DIR "/tests/phase/stored.json", 0, &problem);
    struct fray_battle *restored = battle_restore(battle->base.game, saved, &problem);

    ck_assert_msg(restored, "%s: %s", problem.pointer, problem.detail);
    json_decref(saved);
    fray_battle_free(&battle->base);
    battle = (struct phase_battle *)restored;
    forget();
    play_to(FRAY_FOREVER);
    assert_timeline("hit revive check_end turn",
                    "0 hit foe>ann 2 blocked; 100 revive foe>bones; 100 check_end; "
                    "100 hit foe>ann 6; 700 check_end; 1200 hit ann poison 1; 1950 turn 3");
    assert_state("party.hp,party.rounds,troop.hp,defeated",
                 "'party':[{'hp':7,'rounds':{'poison':3}}],'troop':[{'hp':0},{'hp':4}],"
                 "'defeated':['bones','foe']");
}
END_TEST

TEST(a_battle_that_was_stored_with_another_game_is_refused)
{
    FIGHT(.foe = "");
    json_t *saved = file_read_json(SOURCE_DIR "/tests/phase/stored.json", 0, &problem);

    ck_assert_ptr_null(battle_restore(battle->base.game, saved, &problem));
    assert_contains(problem.detail, "the game has no such");
    json_decref(saved);
}
END_TEST
