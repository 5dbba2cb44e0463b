#include "tests/support/battles.h"

#include "proto/files.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { OPTION_ROOM = 256 };

static void assert_no_problem(const struct problem *problem)
{
    ck_assert_msg(!problem->kind, "%s", problem_text(problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
}

json_t *test_json(const char *text)
{
    struct problem problem = { 0 };
    char *copy = memory_copy(text, strlen(text) + 1);

    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *json = parse_json(copy, strlen(copy), JSON_DECODE_ANY, NULL, &problem);

    free(copy);
    assert_no_problem(&problem);
    return json;
}

struct fray_game *test_game(const char *folder)
{
    struct problem problem = { 0 };
    char path[PATH_MAX];
    struct fray_game *game = game_open(path_join(path, SOURCE_DIR, folder), &problem);

    assert_no_problem(&problem);
    return game;
}

struct fray_setup *test_setup(const struct fray_game *game, const char *text)
{
    struct problem problem = { 0 };
    struct node root = node_root(test_json(text), NULL, &problem);
    struct fray_setup *setup =
        codec_of(game)->read_setup(game, &root, &(struct setup_context){ .is_studied = true });

    json_decref(root.json);
    assert_no_problem(&problem);
    return setup;
}

static struct fray_command any_target(const struct fray_option *option, struct rng *chooser)
{
    struct fray_command command = option->command;
    uint32_t seen = 0;

    EACH_BIT(target, option->targets) {
        if (rng_below(chooser, ++seen) == 0)
            command.target = (int32_t)target;
    }
    return command;
}

void test_play_randomly(struct fray_battle *battle, struct rng *chooser, struct sink *sink)
{
    struct fray_option options[OPTION_ROOM];
    struct fray_command commands[SLOT_LIMIT];
    int seat = __builtin_ctz(battle->awaited);
    size_t slots = fray_battle_slots(battle, seat);

    for (size_t slot = 0; slot < slots; slot++) {
        size_t count = fray_battle_options(battle, seat, slot, options, OPTION_ROOM);

        if (!count)
            ck_abort_msg("slot %zu has no option", slot);
        commands[slot] = any_target(&options[rng_below(chooser, (uint32_t)count)], chooser);
    }
    if (!battle->game->rules->submit(battle, seat, commands, slots, sink))
        ck_abort_msg("an option was refused");
}

struct transcript {
    struct sink sink;
    struct writer text;
};

static void transcribe(struct sink *sink, const struct fray_battle *battle,
                       const struct event *event)
{
    struct writer *text = &((struct transcript *)sink)->text;

    write_event(text, battle->game, event);
    write_raw(text, "\n", 1);
}

/* Plays to the end and frees the battle. Returns its events from here on and its last state. */
static char *future_of(struct fray_battle *battle, struct rng chooser)
{
    struct transcript transcript = { .sink.take = transcribe };

    while (!battle->outcome) {
        if (battle->game->rules->step(battle, FRAY_FOREVER, &transcript.sink) == FRAY_WAIT_DECISION)
            test_play_randomly(battle, &chooser, &transcript.sink);
    }
    write_state(&transcript.text, battle, &(struct view){ .seat = SEAT_ALL_SEEING });
    writer_text(&transcript.text);
    free(battle);
    return transcript.text.bytes;
}

static struct fray_battle *through_snapshot(const struct fray_battle *battle)
{
    struct problem problem = { 0 };
    struct writer text = { 0 };

    battle_save(&text, battle);
    json_t *saved = parse_json(text.bytes, text.size, JSON_REJECT_DUPLICATES, NULL, &problem);
    struct fray_battle *copy = saved ? battle_restore(battle->game, saved, &problem) : NULL;

    assert_no_problem(&problem);
    json_decref(saved);
    free(text.bytes);
    return copy;
}

void assert_same_text(const char *got, const char *expected)
{
    size_t same = 0;

    while (got[same] && got[same] == expected[same])
        same++;
    size_t from = same > 100 ? same - 100 : 0;

    ck_assert_msg(got[same] == expected[same], "expected %.300s\ngot %.300s", expected + from,
                  got + from);
}

static void assert_future(struct fray_battle *copy, struct rng chooser, const char *expected)
{
    char *future = future_of(copy, chooser);

    assert_same_text(future, expected);
    free(future);
}

void assert_forks_share_the_future(const struct fray_setup *setup, uint64_t seed)
{
    struct transcript past = { .sink.take = transcribe };
    struct fray_battle *battle = fray_battle_new(setup, seed);
    struct rng chooser = { 0 };

    rng_seed(&chooser, rng_derive(seed, 1));
    char *whole = future_of(fray_battle_fork(battle), chooser);

    while (!battle->outcome) {
        enum fray_wait wait = battle->game->rules->step(battle, battle->time, &past.sink);

        ck_assert_int_eq(strncmp(writer_text(&past.text), whole, past.text.size), 0);
        assert_future(fray_battle_fork(battle), chooser, whole + past.text.size);
        assert_future(through_snapshot(battle), chooser, whole + past.text.size);
        if (wait == FRAY_WAIT_DECISION)
            test_play_randomly(battle, &chooser, &past.sink);
    }
    free(whole);
    free(past.text.bytes);
    free(battle);
}
