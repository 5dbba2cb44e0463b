/* What holds for every battle and party of the example game, under each engine and battle system.
 */
#include "core/policy/bot.h"
#include "core/rpgmaker/ruleset.h"
#include "tests/rpgmaker/editor.h"

#include <stdio.h>
#include <stdlib.h>

enum { TROOPS = 11, BOSS = 10, TEXT_SIZE = 256, MOVE_LIMIT = 1000, DELAY_LIMIT = 3000 };

static struct fray_game *load_example(int mode)
{
    static const char *const house_rules[MODES] = {
        [MV] = "{}",
        [MZ] = "{'engine': 'mz'}",
        [TIME_WAIT] = "{'engine': 'mz', 'battle_system': 'time_wait'}",
        [TIME_ACTIVE] = "{'engine': 'mz', 'battle_system': 'time_active'}",
    };
    struct problem problem = { 0 };
    json_t *source = source_read(SOURCE_DIR "/examples/rpgmaker", &problem);

    json_object_set_new(json_object_get(source, "files"), "fray.json",
                        test_json(house_rules[mode]));
    struct fray_game *game = source_load(source, &problem);

    json_decref(source);
    ck_assert_ptr_nonnull(game);
    ck_assert_int_eq(game->tables[TABLE_TROOPS].count, TROOPS + 1);
    return game;
}

/* The party has a level for each troop, and the gold for the Wrecker's choice. */
static struct fray_setup *setup_against(const struct fray_game *game, int troop, int max_turns,
                                        bool real_time)
{
    struct problem problem = { 0 };
    char text[TEXT_SIZE];

    snprintf(text, sizeof text,
             "{'gold': 60, 'items': {'1': 2, '2': 1, '4': 1}, 'advantage': 'roll', "
             "'max_turns': %d}",
             max_turns);
    struct node root = node_root(test_json(text), NULL, &problem);

    codec_of(game)->aim_setup(game, root.json, troop, troop + 2);
    struct fray_setup *setup =
        codec_of(game)->read_setup(game, &root, &(struct setup_context){ .real_time = real_time });

    json_decref(root.json);
    ck_assert_ptr_nonnull(setup);
    return setup;
}

/* Each frame of a time-progress battle is a wait, so those are kept short. */
LOOP_TEST(a_fork_at_any_wait_has_the_same_future, TROOPS *MODES)
{
    static const int max_turns[MODES] = { 30, 30, 8, 3 };
    struct fray_game *game = load_example(_i % MODES);
    struct fray_setup *setup = setup_against(game, 1 + _i / MODES, max_turns[_i % MODES], false);

    assert_forks_share_the_future(setup, (uint64_t)_i);
    fray_setup_free(setup);
    fray_game_free(game);
}
END_TEST

struct transcript {
    struct sink sink;
    struct writer text;
};

static void transcribe(struct sink *sink, const struct fray_battle *battle,
                       const struct event *event)
{
    write_event(&((struct transcript *)sink)->text, battle->game, event);
}

static void step_to(struct fray_battle *battle, int64_t horizon, struct transcript *transcript)
{
    while (battle->game->rules->step(battle, horizon, &transcript->sink) == FRAY_WAIT_AGAIN)
        continue;
}

static char *attack_to_the_end(struct fray_game *game, const struct ruleset *rules,
                               const struct fray_setup *setup, uint64_t seed)
{
    struct transcript transcript = { .sink.take = transcribe };
    struct fray_battle *battle = fray_battle_new(setup, seed);

    for (step_to(battle, FRAY_FOREVER, &transcript); !battle->outcome;
         step_to(battle, FRAY_FOREVER, &transcript)) {
        game->rules = rules;
        attack_policy.act(&attack_policy, NULL, battle, 0, &transcript.sink);
        game->rules = &rm_ruleset;
        battle_save(&transcript.text, battle);
    }
    fray_battle_free(battle);
    writer_text(&transcript.text);
    return transcript.text.bytes;
}

LOOP_TEST(the_shortcut_for_first_options_submits_just_those, TROOPS *MODES)
{
    struct fray_game *game = load_example(_i % MODES);
    struct fray_setup *setup = setup_against(game, 1 + _i / MODES, 30, false);
    struct ruleset without_shortcut = rm_ruleset;

    without_shortcut.submit_first = NULL;
    char *quick = attack_to_the_end(game, &rm_ruleset, setup, (uint64_t)_i);
    char *plain = attack_to_the_end(game, &without_shortcut, setup, (uint64_t)_i);

    ck_assert_msg(!strcmp(quick, plain), "the shortcut plays differently");
    free(quick);
    free(plain);
    fray_setup_free(setup);
    fray_game_free(game);
}
END_TEST

/* Frees the battle. */
static struct fray_battle *through_snapshot(struct fray_battle *battle)
{
    struct problem problem = { 0 };
    struct writer text = { 0 };

    battle_save(&text, battle);
    json_t *saved = json_loadb(text.bytes, text.size, 0, NULL);
    struct fray_battle *copy = battle_restore(battle->game, saved, &problem);

    ck_assert_msg(copy, "%s", problem.detail);
    json_decref(saved);
    free(text.bytes);
    fray_battle_free(battle);
    return copy;
}

struct move {
    int64_t time;
    bool is_live; /* Time was running, as it is not for a choice. */
    struct rng chooser;
};

/* A player who takes up to three seconds, on a server whose timers come late. */
static size_t play_live(struct fray_battle *battle, struct rng *chooser, struct move *moves,
                        struct transcript *transcript)
{
    size_t count = 0;

    while (!battle->outcome) {
        int64_t horizon = battle->time + rng_below(chooser, DELAY_LIMIT);

        step_to(battle, horizon, transcript);
        if (!battle->awaited)
            continue;
        ck_assert_uint_lt(count, MOVE_LIMIT);
        moves[count++] = (struct move){ battle->time, battle->time > horizon, *chooser };
        test_play_randomly(battle, chooser, &transcript->sink);
    }
    write_state(&transcript->text, battle, &(struct view){ 0 });
    fray_battle_free(battle);
    return count;
}

static void replay(struct fray_battle *battle, struct move *moves, size_t count,
                   struct transcript *transcript)
{
    for (struct move *move = moves; move < moves + count; move++) {
        step_to(battle, move->time - move->is_live, transcript);
        ck_assert_int_eq(battle->time, move->time);
        battle = through_snapshot(battle);
        ck_assert(battle->awaited);
        test_play_randomly(battle, &move->chooser, &transcript->sink);
    }
    step_to(battle, FRAY_FOREVER, transcript);
    write_state(&transcript->text, battle, &(struct view){ 0 });
    fray_battle_free(battle);
}

LOOP_TEST(a_live_battle_replays_from_the_times_of_its_commands, TROOPS)
{
    static struct move moves[MOVE_LIMIT];
    struct fray_game *game = load_example(TIME_ACTIVE);
    struct fray_setup *setup = setup_against(game, 1 + _i, 30, true);

    for (uint64_t seed = 0; seed < 5; seed++) {
        struct transcript first = { .sink.take = transcribe };
        struct transcript second = first;
        struct rng chooser = { 0 };

        rng_seed(&chooser, rng_derive(seed, 1));
        size_t count = play_live(fray_battle_new(setup, seed), &chooser, moves, &first);

        replay(fray_battle_new(setup, seed), moves, count, &second);
        ck_assert_msg(!strcmp(writer_text(&first.text), writer_text(&second.text)),
                      "the replay of seed %d differs", (int)seed);
        free(first.text.bytes);
        free(second.text.bytes);
    }
    fray_setup_free(setup);
    fray_game_free(game);
}
END_TEST

static json_t *any_of(json_t *list, struct rng *chooser)
{
    return json_array_get(list, rng_below(chooser, (uint32_t)json_array_size(list)));
}

/* A command for one of the party's options, or a walk where the pick comes up empty. */
static json_t *any_option(json_t *options, struct rng *chooser)
{
    json_t *member = any_of(json_object_get(options, "party"), chooser);
    json_t *place = json_object_get(member, "member");
    json_t *slots = json_object_get(member, "slots");
    uint32_t slot = rng_below(chooser, (uint32_t)json_array_size(slots));
    json_t *gear = any_of(json_object_get(json_array_get(slots, slot), "ids"), chooser);
    bool is_item = rng_below(chooser, 2);
    json_t *use = any_of(
        is_item ? json_object_get(options, "items") : json_object_get(member, "skills"), chooser);

    if (gear)
        return json_pack("{s:s, s:O, s:i, s:O}", "action", "equip", "member", place, "slot", slot,
                         "id", gear);
    if (!use)
        return test_json("{'action': 'walk', 'steps': 15, 'damage_floor': true}");
    return json_pack("{s:s, s:O*, s:O, s:O*}", "action", is_item ? "use_item" : "use_skill",
                     "member", is_item ? NULL : place, "id", json_object_get(use, "id"), "target",
                     any_of(json_object_get(use, "targets"), chooser));
}

static void use_menu(struct fray_battle *party, struct rng *chooser, struct transcript *transcript)
{
    struct problem problem = { 0 };
    struct writer text = { 0 };

    codec_of(party->game)->parties->write_options(&text, party);
    json_t *options = json_loadb(text.bytes, text.size, 0, NULL);
    struct node list = node_root(json_pack("[o]", any_option(options, chooser)), NULL, &problem);

    ck_assert_msg(codec_of(party->game)->command(party, 0, &list, &transcript->sink), "%s",
                  problem.detail);
    json_decref(list.json);
    json_decref(options);
    free(text.bytes);
}

static void fight(struct fray_battle *party, struct rng *chooser, struct transcript *transcript)
{
    const struct codec *codec = codec_of(party->game);
    struct node root = node_root(json_pack("{s:i}", "troop", 1 + rng_below(chooser, BOSS - 1)),
                                 NULL, &(struct problem){ 0 });
    struct fray_setup *setup =
        codec->read_setup(party->game, &root, &(struct setup_context){ .party = party });
    struct fray_battle *battle = fray_battle_new(setup, rng_next(chooser));

    for (step_to(battle, FRAY_FOREVER, transcript); !battle->outcome;
         step_to(battle, FRAY_FOREVER, transcript))
        test_play_randomly(battle, chooser, &transcript->sink);
    codec->parties->absorb(party, battle);
    fray_battle_free(battle);
    fray_setup_free(setup);
    json_decref(root.json);
}

/* Returns everything that is told of it. */
static char *live_a_life(const struct fray_setup *setup, bool is_stored)
{
    struct transcript transcript = { .sink.take = transcribe };
    struct fray_battle *party = fray_battle_new(setup, 1);
    struct rng chooser = { 0 };

    rng_seed(&chooser, 2);
    step_to(party, FRAY_FOREVER, &transcript);
    for (int move = 1; move <= 200 && !party->outcome; move++) {
        party = is_stored ? through_snapshot(party) : party;
        if (fray_battle_slots(party, 0))
            test_play_randomly(party, &chooser, &transcript.sink); /* An item's choice. */
        else
            (move % 10 ? use_menu : fight)(party, &chooser, &transcript);
        step_to(party, FRAY_FOREVER, &transcript);
        write_state(&transcript.text, party, &(struct view){ 0 });
    }
    fray_battle_free(party);
    writer_text(&transcript.text);
    return transcript.text.bytes;
}

LOOP_TEST(a_party_takes_all_its_options_and_loses_nothing_in_storage, MODES)
{
    struct fray_game *game = load_example(_i);
    struct node root = node_root(
        test_json("{'items': {'1': 9, '2': 9, '4': 9}, 'weapons': {'5': 1}, 'armors': {'4': 1}, "
                  "'party': [{'actor': 1, 'level': 20}, {'actor': 3, 'level': 20}, {'actor': 4, "
                  "'level': 20}]}"),
        NULL, &(struct problem){ 0 });
    struct fray_setup *setup = codec_of(game)->parties->read_setup(game, &root);
    char *plain = live_a_life(setup, false);
    char *stored = live_a_life(setup, true);

    assert_contains(plain, "victory");
    ck_assert_msg(!strcmp(plain, stored), "the stored party differs");
    free(plain);
    free(stored);
    json_decref(root.json);
    fray_setup_free(setup);
    fray_game_free(game);
}
END_TEST
