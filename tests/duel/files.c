/* Games, set-ups and snapshots that are wrong, and games that are merely odd. */
#include "tests/duel/ring.h"

#include <stdlib.h>

#define GAME(states, fighter) \
    "{'ruleset':'duel','states':{" states "},'fighters':{'A':{'hp':9,'stamina':9" fighter "}}}"
#define USING(states) GAME(states, ",'left':{'1':'a'}")
#define BLOW "'attack':{'direction':6,'pure':1},'defends':[6]"

struct refusal {
    const char *text, *pointer, *cause;
};

static const struct refusal bad_games[] = {
    { "[]", "", "must be an object" },
    { "{'ruleset':'duel','states':{}}", "/fighters", "is missing" },
    { "{'ruleset':'duel','states':{},'fighters':{}}", "/fighters", "at least one" },
    { GAME("'a':{'tick':3}", ""), "/states/a/tick", "did you mean \"ticks\"" },
    { GAME("'a':{'ticks':0}", ""), "/states/a/ticks", "from 1 to 216000" },
    { GAME("'a':{'ticks':2.5}", ""), "/states/a/ticks", "whole number" },
    { GAME("'a':{'then':'idel'}", ""), "/states/a/then", "nearest are \"idle\"" },
    { GAME("'a':{'defends':[4,10]}", ""), "/states/a/defends/1", "from 1 to 9" },
    { GAME("'a':{'attack':{'pure':1}}", ""), "/states/a/attack/direction", "is missing" },
    { GAME("'a':{'next':{'slot':1}}", ""), "/states/a/next/state", "is missing" },
    { GAME("'idle':{'ticks':3}", ""), "/states/idle/ticks", "unknown field" },
    { GAME("'down':{'defends':[1]}", ""), "/states/down/defends", "unknown field" },
    { GAME("'dead':{}", ""), "/states/dead", "built in" },
    { GAME("'a\\u001b':{}", ""), "/states/a?", "control code" },
    { GAME("", ",'left':{'10':'idle'}"), "/fighters/A/left/10", "slots \"1\" to \"9\"" },
    { GAME("", ",'left':{'1':'b'}"), "/fighters/A/left/1", "no \"b\"" },
};

LOOP_TEST(a_wrong_game_is_refused_with_its_file_place_and_cause, COUNT_OF(bad_games))
{
    struct problem problem = { 0 };

    ck_assert_ptr_null(ring_load(bad_games[_i].text, &problem));
    ck_assert_str_eq(problem.file, "game.json");
    ck_assert_str_eq(problem.pointer, bad_games[_i].pointer);
    assert_contains(problem.detail, bad_games[_i].cause);
}

static const struct {
    const char *text, *code, *name;
} odd_games[] = {
    { GAME("", ""), "no_attack", "A" },
    { USING("'a':{" BLOW ",'ticks':1},'b':{}"), "unused_state", "b" },
    { USING("'a':{" BLOW ",'needs_map':'right'}"), "wrong_map", "A" },
    { USING("'a':{" BLOW ",'needs_map':'left','then':'down'}"), "then_without_ticks", "a" },
    { USING("'a':{" BLOW "}"), "no_way_out", "a" },
    { USING("'a':{" BLOW ",'ticks':1,'then':'a'}"), "no_way_out", "a" },
    { USING("'a':{" BLOW ",'ticks':9,'charge_ticks':5}"), "charge_unused", "a" },
    { USING("'a':{'ticks':4,'charge_ticks':5,'then':'b'},'b':{" BLOW ",'ticks':1}"),
      "charge_never_full", "a" },
    { USING("'a':{'attack':{'direction':6},'ticks':1}"), "harmless_attack", "a" },
    { USING("'a':{'attack':{'direction':6,'pure':1},'ticks':1}"), "unblockable", "a" },
};

LOOP_TEST(a_likely_mistake_gets_one_notice_on_its_row, COUNT_OF(odd_games))
{
    struct fray_game *game = ring_load(odd_games[_i].text, &(struct problem){ 0 });

    ck_assert_ptr_nonnull(game);
    ck_assert_uint_eq(game->notice_count, 1);
    ck_assert_str_eq(game->notices->code, odd_games[_i].code);
    ck_assert_str_eq(game_name(game, game->notices->row), odd_games[_i].name);
    fray_game_free(game);
}

TEST(the_example_game_has_no_notices)
{
    struct fray_game *game = test_game("examples/duel");

    ck_assert_uint_eq(game->notice_count, 0);
    fray_game_free(game);
}

TEST(the_order_of_keys_and_the_spelling_of_numbers_change_nothing)
{
    struct problem problem = { 0 };
    struct fray_game *one = ring_load(USING("'a':{'ticks':5,'then':'b'},'b':{}"), &problem);
    struct fray_game *two = ring_load(USING("'b':{},'a':{'then':'b','ticks':5.0}"), &problem);

    ck_assert_mem_eq(((struct duel_game *)one)->states, ((struct duel_game *)two)->states,
                     (DUEL_FIRST_OWN_STATE + 2) * sizeof(struct duel_state));
    fray_game_free(one);
    fray_game_free(two);
}

TEST(one_state_past_the_limit_is_refused)
{
    json_t *files = test_json("{'game.json':" GAME("", "") "}");
    json_t *states = json_object_get(json_object_get(files, GAME_FILE), "states");
    struct problem problem = { 0 };

    for (int id = DUEL_FIRST_OWN_STATE; id < DUEL_STATE_LIMIT; id++)
        json_object_set_new(states, (char[]){ (char)('A' + id / 32), (char)('A' + id % 32), 0 },
                            json_object());
    fray_game_free(duel_codec.load(files, &problem));
    ck_assert_int_eq(problem.kind, PROBLEM_NONE);
    json_object_set_new(states, "one more", json_object());
    ck_assert_ptr_null(duel_codec.load(files, &problem));
    assert_contains(problem.detail, "at most 1024 states");
    json_decref(files);
}

static const struct refusal bad_setups[] = {
    { "{}", "/troop", "is missing" },
    { "{'troop':'Wern'}", "/troop", "nearest are \"Wren\"" },
    { "{'troop':'Wren','hero':1}", "/hero", "must be a name" },
    { "{'troop':'Wren','seats':[{},{},{}]}", "/seats", "limit is 2" },
    { "{'troop':'Wren','seats':[{'policy':'auto'}]}", "/seats/0/policy", "random, reactive" },
    { "{'troop':'Wren','seats':[{'reaction_ticks':61}]}", "/seats/0/reaction_ticks", "0 to 60" },
    { "{'troop':'Wren','max_ticks':0}", "/max_ticks", "from 1 to" },
    { "{'troop':'Wren','ban':{'skills':['recover']}}", "/ban/skills/0", "moves have no" },
    { "{'troop':'Wren','ban':{'items':[1]}}", "/ban/items", "no items" },
};

LOOP_TEST(a_wrong_setup_is_refused_with_its_place_and_cause, COUNT_OF(bad_setups))
{
    struct fray_game *game = test_game("examples/duel");
    struct problem problem = { 0 };
    struct node root = node_root(test_json(bad_setups[_i].text), NULL, &problem);

    ck_assert_ptr_null(duel_codec.read_setup(game, &root, &(struct setup_context){ 0 }));
    ck_assert_str_eq(problem.pointer, bad_setups[_i].pointer);
    assert_contains(problem.detail, bad_setups[_i].cause);
    json_decref(root.json);
    fray_game_free(game);
}

static const char *const bad_snapshots[] = {
    "{'seats':3,'awaited':3,'rules':{'max_ticks':9,'seats':[{'state':999}]}}",
    "{'seats':3,'awaited':3,'rules':{'max_ticks':9,'seats':[{},{'fighter':3}]}}",
    "{'seats':3,'awaited':3,'rules':{'max_ticks':9,'seats':[{'queued':5}]}}",
    "{'seats':3,'awaited':3,'rules':{'max_ticks':9,'seats':[{'queue':[{'slot':10}]}]}}",
    "{'seats':3,'awaited':3,'rules':{'max_ticks':9,'seats':[{'trail':[0,999]}]}}",
};

LOOP_TEST(a_snapshot_that_does_not_fit_its_game_is_refused, COUNT_OF(bad_snapshots))
{
    struct fray_game *game = test_game("examples/duel");
    struct problem problem = { 0 };
    json_t *saved = test_json(bad_snapshots[_i]);

    ck_assert_ptr_null(battle_restore(game, saved, &problem));
    assert_contains(problem.detail, "look at its seats");
    json_decref(saved);
    fray_game_free(game);
}

/* As the first release saved it, half-way through a charge and with the blow queued. */
TEST(a_stored_duel_goes_on_where_it_was)
{
    struct ring ring;
    json_t *saved = test_json(
        "{'time':250,'turn':15,'awaited':2,'seats':3,'rules':{'max_ticks':3600,'seats':["
        "{'reaction_ticks':12,'hp':100,'stamina':100,'state':7,'age':15,'shown':64,'move':7,"
        "'held':'left','queue':[{'slot':6}],'queued':1,'credit':5},"
        "{'reaction_ticks':12,'hp':100,'stamina':31}]}}");

    ring_open(&ring, "", "");
    struct fray_battle *restored = battle_restore(ring.game, saved, &ring.problem);

    ck_assert_msg(restored, "%s", ring.problem.detail);
    memcpy(ring.battle, restored, restored->size);
    ring_send(&ring, 1, WAIT(1));
    ring_step(&ring, FRAY_FOREVER);
    assert_state(&ring, 0, "slash");
    assert_vitals(ring.second, 93, 21);
    fray_battle_free(restored);
    json_decref(saved);
    ring_close(&ring);
}
END_TEST
