/* Policies on a battle that is known only by a report of the scripts back end. */
#include "proto/rpgmaker/mirror/mirror.h"

#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/setup.h"
#include "proto/policies.h"
#include "tests/rpgmaker/client.h"

#include <stdlib.h>

#define ADA_AS(fields) "{'actor': 1, 'class': 1, 'level': 1" fields "}"
#define REPORT(party, troop, slots)                                                 \
    "{'turn': 1, 'state': {'party': [" party "], 'troop': [" troop "], 'request': " \
    "{'type': 'commands', 'slots': [" slots "]}}}"

static const char *const policies[] = {
    "{'name': 'search', 'budget': 30}",
    "{'name': 'rules', 'rules': [{'skill': 3}]}",
    "{'name': 'skilled'}",
    "{'name': 'random'}",
    "{'name': 'attack'}",
    "{'name': 'auto'}",
};

enum { SEARCH, RULES };

static json_t *choose_in(const json_t *report, const char *policy_text, uint64_t seed)
{
    struct fray_setup *setup = test_setup(the_game(), PAIR);
    json_t *settings = test_json(policy_text);
    struct problem problem = { 0 };
    struct node node = node_root(settings, NULL, &problem);
    struct arena arena = { 0 };
    const struct policy *policy = read_policy(the_game(), &node, &arena);
    struct player player = { 0 };

    ck_assert_msg(policy, "%s", problem.detail);
    rng_seed(&player.rng, seed);
    json_t *commands = codec_of(the_game())->choose(setup, report, policy, &player);

    arena_release(&arena);
    json_decref(settings);
    fray_setup_free(setup);
    return commands;
}

static void assert_chooses(const char *policy, const char *report_text, const char *expected_text)
{
    json_t *report = test_json(report_text), *expected = test_json(expected_text);
    json_t *commands = choose_in(report, policy, 1);
    char *text = json_dumps(commands, 0);

    ck_assert_msg(json_equal(commands, expected), "it chose %s", text);
    free(text);
    json_decref(commands);
    json_decref(expected);
    json_decref(report);
}

static json_t *report_of(const struct fray_battle *battle)
{
    struct writer text = { 0 };

    write_open(&text, '{');
    write_state(&text, battle, &(struct view){ .fields = "party,troop,items,request" });
    write_close(&text, '}');
    json_t *report = json_pack("{s:i, s:o}", "turn", battle->turn, "state",
                               json_loadb(text.bytes, text.size, 0, NULL));

    free(text.bytes);
    return report;
}

static void arm_everyone(int mode)
{
    new_game(mode);
    set_formula(TRICK, "150");
    add_effect(TRICK, ADD_STATE, 4, 0.5);
    add_trait("States/4", PARAM_RATE, ATK, 1.5);
    add_effect(FEINT, ADD_BUFF, DEF, 3);
    add_trait(BO, ACTION_PLUS, 0, 0.5);
    add_action(DUMMY, 3, 5);
    add_action(DUMMY, 4, 5);
    start("{'troop': 1, 'party': [{'actor': 1}, {'actor': 2}], 'items': {'1': 2}}");
}

LOOP_TEST(every_policy_plays_a_battle_to_its_end_through_its_reports, MODES *COUNT_OF(policies))
{
    arm_everyone(_i % MODES);
    for (uint64_t decision = 0; !current->outcome; decision++) {
        json_t *report = report_of(current);
        json_t *commands = choose_in(report, policies[_i / MODES], decision);
        char *list = json_dumps(commands, JSON_EMBED);

        play(list);
        free(list);
        json_decref(commands);
        json_decref(report);
    }
    ck_assert_int_ne(current->outcome, FRAY_ERROR);
}
END_TEST

LOOP_TEST(a_mirror_shows_the_battlers_of_its_report, MODES)
{
    arm_everyone(_i);
    for (uint64_t decision = 0; !current->outcome; decision++) {
        json_t *report = report_of(current);
        struct rm_mirror mirror;

        rm_mirror_open(&mirror, (const struct rm_battle *)current, report);
        json_t *image = report_of(&mirror.battle->base);

        for (const char *const *key = WORDS("party", "troop", "items"); *key; key++) {
            json_t *real = json_object_get(json_object_get(report, "state"), *key), *battler;
            json_t *shown = json_object_get(json_object_get(image, "state"), *key);
            size_t i;

            json_array_foreach(real, i, battler) {
                json_object_del(battler, "gauge");
                json_object_del(json_array_get(shown, i), "gauge");
            }
            ck_assert_msg(real && json_equal(real, shown), "the %s differs", *key);
        }
        rm_mirror_close(&mirror);
        test_play_randomly(current, &current->rng, NULL);
        advance();
        json_decref(image);
        json_decref(report);
    }
}
END_TEST

TEST(a_parameter_past_the_cap_is_what_buffs_work_on)
{
    json_t *report = test_json(
        REPORT(ADA_AS(", 'params': [50000, 0, 5000], 'buffs': [0, 0, 1], 'hp': 40000"), "", ""));
    struct rm_mirror mirror;

    new_game(MV);
    start(ALONE);
    rm_mirror_open(&mirror, (const struct rm_battle *)current, report);
    struct rm_battler *ada = rm_actor_at(mirror.battle, 0);

    rm_add_buff(mirror.battle, ada, RM_ATK, 1, 2);
    ck_assert_double_eq(ada->stats[RM_ATK], 6000);
    ck_assert_double_eq(ada->hp, 40000);
    rm_mirror_close(&mirror);
    json_decref(report);
}
END_TEST

/* By the stock rules she could not pay for Trick, and could aim it at anyone. */
TEST(only_the_real_options_and_targets_are_chosen)
{
    new_game(MZ);
    edit(TRICK, "{'mpCost': 50}");
    assert_chooses(policies[RULES],
                   REPORT(ADA_AS(", 'mp': 0"), "{'enemy': 1, 'hp': 1}, {'enemy': 1}, {'enemy': 77}",
                          "{'member': 0, 'options': [{'action': 'steal'}, {'action': 'guard'},"
                          " {'action': 'skill', 'id': 3, 'targets': [2, 40]}]}"),
                   "[{'member': 0, 'action': 'skill', 'id': 3, 'target': 2}]");
}
END_TEST

TEST(search_sees_the_real_numbers)
{
    new_game(MZ);
    set_formula("Skills/1", "a.atk");
    set_formula(TRICK, "a.mat");
    add_action(DUMMY, 1, 5);
    assert_chooses(policies[SEARCH],
                   REPORT(ADA_AS(", 'params': [300, 0, 1, 1, 9000, 1, 99, 1], 'skills': [3]"),
                          "{'enemy': 1, 'params': [9000, 0, 200]}",
                          "{'member': 0, 'options': [{'action': 'attack', 'targets': [0]},"
                          " {'action': 'skill', 'id': 3, 'targets': [0]}]}"),
                   "[{'member': 0, 'action': 'skill', 'id': 3, 'target': 0}]");
}
END_TEST

TEST(a_sixth_member_may_be_the_only_one_asked)
{
#define UNIT "{'side': 'party', 'present': true}"
    new_game(MV);
    assert_chooses(policies[RULES],
                   "{'units': [" UNIT "," UNIT "," UNIT "," UNIT "," UNIT "," UNIT "], 'state': {"
                   "'party': [{}, {}, {}, {}, {}, {'actor': 6}], 'troop': [{}], 'request': "
                   "{'slots': [{'member': 5, 'options': [{'action': 'guard'}, "
                   "{'action': 'skill', 'id': 3, 'targets': [0]}]}]}}}",
                   "[{'member': 5, 'action': 'skill', 'id': 3, 'target': 0}]");
}
END_TEST

TEST(what_the_rules_do_not_know_gets_its_first_option)
{
    new_game(MV);
    assert_chooses(policies[SEARCH],
                   REPORT(ADA_AS(""), "{'enemy': 1}",
                          "{'member': 0, 'options': [{'action': 'skill', 'id': 9001, 'targets': "
                          "[3, 0]}]}, {'member': 9, 'options': [{'action': 'wait'}]}"),
                   "[{'member': 0, 'action': 'skill', 'id': 9001, 'target': 3},"
                   " {'member': 9, 'action': 'wait'}]");
    assert_chooses(policies[SEARCH], "{'state': {'request': {'options': ['Yes', null]}}}",
                   "[{'action': 'choose', 'index': 0}]");
    assert_chooses(policies[SEARCH], "{}", "[]");
}
END_TEST

static void garble(json_t *json, struct rng *rng)
{
    static const char *const junk[] = { "null", "-1",    "0",    "1",  "63", "1e300",
                                        "0.5",  "\"x\"", "true", "[]", "{}", "[1, 1, 4, 4, 1e9]" };
    json_t *value;
    const char *key;
    size_t i;

    json_array_foreach(json, i, value) {
        garble(value, rng);
        if (!rng_below(rng, 12))
            json_array_set_new(json, i,
                               json_loads(junk[rng_below(rng, 12)], JSON_DECODE_ANY, NULL));
        else if (!rng_below(rng, 12))
            json_array_insert_new(json, i++, json_deep_copy(value));
    }
    json_object_foreach(json, key, value) {
        garble(value, rng);
        if (!rng_below(rng, 16))
            json_object_set_new(json, key,
                                json_loads(junk[rng_below(rng, 12)], JSON_DECODE_ANY, NULL));
    }
}

LOOP_TEST(any_report_gets_a_command_for_each_slot, MODES)
{
    struct rng rng = { 0 };

    arm_everyone(_i);
    rng_seed(&rng, 1);
    for (size_t round = 0; round < 150; round++) {
        json_t *report = report_of(current);

        garble(report, &rng);
        json_t *request = json_object_get(json_object_get(report, "state"), "request");
        json_t *commands = choose_in(report, policies[round % COUNT_OF(policies)], round);

        ck_assert_uint_eq(json_array_size(commands),
                          json_array_size(json_object_get(request, "slots")));
        json_decref(commands);
        json_decref(report);
    }
}
END_TEST
