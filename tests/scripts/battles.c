/* Battles that a worker plays, against the native rules and against each other. */
#include "tests/scripts/games.h"

#define RATS "{'troop':1}"

static struct stage stage;

/* Plays with each slot's first option, as `attack` does. */
static struct fray_battle *play_natively(const char *text, int seed)
{
    struct fray_setup *setup =
        codec_of(stage.game)
            ->read_setup(
                stage.game,
                &(struct node){ .json = stage_json(&stage, "%s", text), .problem = &stage.problem },
                &(struct setup_context){ 0 });
    struct fray_battle *battle = fray_battle_new(setup, (uint64_t)seed);

    while (fray_battle_step(battle, FRAY_FOREVER) != FRAY_WAIT_NOTHING) {
        if (battle->awaited)
            stage.game->rules->submit_first(battle, 0, NULL);
    }
    fray_setup_free(setup);
    return battle;
}

TEST(plugins_that_only_show_things_give_the_native_battle_draw_for_draw)
{
    const char *setup =
        "{'troop':1,'party':[{'actor':1,'level':2,'states':[3],'hp':90},{'actor':'sable'}]}";

    stage_open(&stage, "Cosmetic");
    for (int seed = 1; seed <= 20; seed++) {
        struct script_result result = stage_play(&stage, setup, seed);
        struct fray_battle *native = play_natively(setup, seed);

        ck_assert_int_eq(result.outcome, native->outcome);
        ck_assert_int_eq(result.turn, native->turn);
        ck_assert_int_eq(result.draws, (int64_t)native->rng.draws);
        fray_battle_free(native);
        script_result_close(&result);
    }
    stage_close(&stage);
}
END_TEST
