/* The part of libfray for bots. */
#include "core/policy/match.h"
#include "proto/fray-bot.h"
#include "proto/fray-json.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { COUNT = 4, ERROR_SIZE = 1024 };

static const struct {
    const char *folder, *setup, *opponent;
} cases[] = {
    { "examples/rpgmaker", "{'troop': 2, 'items': {'1': 2}}", NULL },
    { "examples/phase", "{'troop': 'Cider Press', 'party': [{'actor': 'Brindle'}]}", NULL },
    { "examples/duel", "{'troop': 'Odile', 'seats': [{}, {'policy': 'reactive'}]}", NULL },
    { "examples/duel", "{'troop': 'Odile'}", "\"random\"" },
    { "examples/duel", "{'troop': 'Odile'}", NULL },
};
enum { ONE_SEAT_CASES = 3 };

static char error[ERROR_SIZE];
static struct fray_game *game;
static struct fray_setup *setup;

static void open_case(int index)
{
    game = test_game(cases[index].folder);
    setup = test_setup(game, cases[index].setup);
}

static void close_case(void)
{
    fray_setup_free(setup);
    fray_game_free(game);
}

static void assert_same_state(const struct fray_battle *one, const struct fray_battle *other)
{
    char *states[] = { fray_battle_state(one, 0), fray_battle_state(other, 0) };

    ck_assert_msg(strcmp(states[0], states[1]) == 0, "%.900s\n%.900s", states[0], states[1]);
    free(states[0]);
    free(states[1]);
}

struct heard {
    int hits;
    struct fray_event last;
};

static void hear(void *context, const struct fray_event *event)
{
    struct heard *heard = context;

    heard->hits += strcmp(event->type, "hit") == 0 && event->target.side && event->amount > 0;
    heard->last = *event;
}

static void finish(struct fray_battle *battle, const char *policy, struct heard *heard)
{
    struct fray_listener listener = { hear, heard, 0 };
    struct fray_bot *bot = fray_bot_new(battle, 0, policy, 5, error, sizeof error);

    ck_assert_msg(bot, "%s", error);
    fray_battle_run(battle, &listener);
    while (fray_bot_move(bot, battle, &listener))
        continue;
    fray_bot_free(bot);
}

LOOP_TEST(a_bot_plays_as_in_a_study_and_is_heard, ONE_SEAT_CASES)
{
    open_case(_i);
    struct fray_battle *battle = fray_battle_new(setup, 5);
    struct match *match =
        native_match_new(setup, (const struct policy *[]){ &random_policy, &random_policy });
    struct heard heard = { 0 };

    finish(battle, "\"random\"", &heard);
    match_play(match, 5, NULL);
    assert_same_state(battle, match->battle);
    ck_assert_int_gt(heard.hits, 0);
    ck_assert_str_eq(heard.last.type, "end");
    ck_assert_str_eq(heard.last.detail, outcome_name(battle->outcome));
    match_close(match);
    fray_battle_free(battle);
    close_case();
}

LOOP_TEST(a_restored_battle_has_the_same_future, ONE_SEAT_CASES)
{
    open_case(_i);
    struct fray_battle *battle = fray_battle_new(setup, 5);
    struct fray_command commands[SLOT_LIMIT];

    fray_battle_run(battle, NULL);
    size_t slots = fray_battle_slots(battle, 0);

    for (size_t slot = 0; slot < slots; slot++) {
        struct fray_option first;

        fray_battle_options(battle, 0, slot, &first, 1);
        commands[slot] = first.command;
    }
    ck_assert(!fray_battle_move(battle, 1, commands, slots, NULL));
    ck_assert(fray_battle_move(battle, 0, commands, slots, NULL));
    char *saved = fray_battle_save(battle);
    struct fray_battle *restored = fray_battle_restore(game, saved, error, sizeof error);

    ck_assert_msg(restored, "%s", error);
    finish(battle, NULL, &(struct heard){ 0 });
    finish(restored, NULL, &(struct heard){ 0 });
    assert_same_state(battle, restored);
    fray_text_free(saved);
    fray_battle_free(restored);
    fray_battle_free(battle);
    close_case();
}

LOOP_TEST(legal_actions_play_battles_and_others_change_nothing, COUNT_OF(cases))
{
    open_case(_i);
    struct fray_envs *envs = fray_envs_new((const struct fray_setup *[]){ setup }, 1, COUNT,
                                           cases[_i].opponent, error, sizeof error);
    size_t size = fray_game_observation_size(game);
    size_t width = fray_game_action_count(game);
    uint8_t seats[COUNT], outcomes[COUNT], refused[COUNT];
    float leads[COUNT];
    uint64_t seeds[COUNT];
    struct fray_arrays arrays = {
        memory_new(COUNT * size, sizeof(float)),
        memory_new(COUNT, width),
        seats,
        outcomes,
        refused,
        leads,
        seeds,
    };
    int32_t actions[COUNT];
    bool second_seat = false;

    ck_assert_msg(envs, "%s", error);
    fray_envs_reset(envs, 100, &arrays);
    struct fray_battle *before = fray_battle_fork(fray_envs_battle(envs, 0));

    fray_envs_step(envs, (int32_t[]){ (int32_t)width, INT32_MIN, INT32_MAX, FRAY_SKIP }, &arrays);
    ck_assert(refused[0] && refused[1] && refused[2] && !refused[3]);
    assert_same_state(before, fray_envs_battle(envs, 0));
    while (seeds[0] < 100 + 3 * COUNT) {
        bool had_ended = outcomes[0];
        uint64_t seed = seeds[0];

        fray_envs_sample(envs, actions);
        bool is_right = had_ended || arrays.masks[actions[0]];

        fray_envs_step(envs, actions, &arrays);
        for (size_t i = 0; i < COUNT * size; i++)
            is_right &= arrays.observations[i] >= 0 && arrays.observations[i] <= 1;
        ck_assert(is_right && !refused[0] && seeds[0] == seed + (had_ended ? COUNT : 0));
        second_seat |= seats[0];
    }
    ck_assert_int_eq(second_seat, _i == COUNT_OF(cases) - 1);
    free(arrays.observations);
    free(arrays.masks);
    fray_battle_free(before);
    fray_envs_free(envs);
    close_case();
}

TEST(actions_have_names_and_commands)
{
    open_case(0);
    struct fray_envs *envs =
        fray_envs_new((const struct fray_setup *[]){ setup }, 1, 1, NULL, error, sizeof error);
    char *texts[] = { fray_game_spaces(game), fray_envs_commands(envs, 0, 1),
                      fray_envs_commands(envs, 0, 0) };

    assert_contains(texts[0], "[{\"verb\":\"attack\"},{\"verb\":\"attack\",\"target\":0},");
    ck_assert_str_eq(texts[1], "[{\"member\":0,\"action\":\"attack\",\"target\":0}]");
    ck_assert_str_eq(texts[2], "[]");
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        fray_text_free(texts[i]);
    fray_envs_free(envs);
    close_case();
}

TEST(a_save_is_written_out)
{
    const char *folder = SOURCE_DIR "/examples/rpgmaker";
    char *text = fray_setup_expand(folder, "{\"troop\": 1, \"save\": 1}", error, sizeof error);

    ck_assert_msg(text, "%s", error);
    assert_contains(text, "\"gold\":310");
    fray_text_free(text);
    ck_assert(!fray_setup_expand(folder, "{\"save\": 9}", error, sizeof error));
    assert_contains(error, "save");
    ck_assert(!fray_setup_expand(folder, "[", error, sizeof error) && *error);
}

TEST(bad_arguments_are_named)
{
    open_case(0);
    const struct fray_setup *setups[] = { setup };
    struct fray_battle *battle = fray_battle_new(setup, 1);

    ck_assert(!fray_bot_new(battle, 1, NULL, 1, error, sizeof error));
    assert_contains(error, "no seat 1");
    ck_assert(!fray_bot_new(battle, 0, "\"clever\"", 1, error, sizeof error));
    assert_contains(error, "skilled");
    ck_assert(!fray_battle_restore(game, "{}", error, sizeof error) && *error);
    ck_assert(!fray_envs_new(setups, 1, 0, NULL, error, sizeof error));
    assert_contains(error, "from 1 to");
    ck_assert(!fray_envs_new(setups, 1, 1, "\"attack\"", error, sizeof error));
    assert_contains(error, "no seat for an opponent");
    ck_assert(!fray_game_needs_scripts(game, error, sizeof error));
    fray_battle_free(battle);
    close_case();
}

/* With a context, it gives up. */
static int32_t choose_first(void *context, const float *observation, const uint8_t *mask)
{
    int32_t action = 0;

    while (!mask[action])
        action++;
    return context ? -1 : action;
}

TEST(a_function_plays_a_study)
{
    const char *folder = SOURCE_DIR "/examples/rpgmaker";
    const char *request = "{\"study\": \"sim\", \"troop\": 1, \"level\": 30, \"battles\": 20}";
    char *answer = fray_study_run(folder, request, "mine", choose_first, NULL, error, sizeof error);

    ck_assert_msg(answer, "%s", error);
    assert_contains(answer, "\"policy\":\"mine\"");
    assert_contains(answer, "\"victory\":20");
    fray_text_free(answer);
    ck_assert(!fray_study_run(folder, request, "mine", choose_first, error, error, sizeof error));
    assert_contains(error, "chose action -1");
}
