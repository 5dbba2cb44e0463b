/* The scene that a worker keeps between battles, and the shortcuts that remember answers. */
#include "tests/scripts/games.h"

#include <stdio.h>

#define PLAY "{'op':'play','setup':{'troop':1,'switches':[2]},'seed':%d,'trace':true,'repeats':%s}"
/* A plugin with some text, and an expression that it adds to all damage. */
#define BONUS                                                      \
    "{ %s; const damage = Game_Action.prototype.makeDamageValue;"  \
    "Game_Action.prototype.makeDamageValue = function (...args) {" \
    "  return damage.apply(this, args) + (%s); }; }"
#define AFTER(method, text) \
    "const own = " method "; " method " = function (...args) { own.apply(this, args); " text " }"

enum { SEEDS = 12 };

static struct stage stage;

/* Plays the seeds from new games and then as a study does. Gives how many were taken back. */
static int count_battles_taken_back(void)
{
    json_t *fresh[SEEDS];
    int count = 0;

    for (int seed = 0; seed < SEEDS; seed++)
        fresh[seed] = stage_call(&stage, PLAY, seed, "false");
    for (int seed = SEEDS - 1; seed >= 0; seed--) {
        json_t *report = stage_call(&stage, PLAY, seed, "true");

        if (at(report, "again")) {
            count++;
            report = stage_call(&stage, PLAY, seed, "true");
        }
        ck_assert_ptr_nonnull(at(report, "units.0"));
        ck_assert_msg(json_equal(report, fresh[seed]), "seed %d differs", seed);
    }
    return count;
}

static bool has_kept_a_scene(void)
{
    return number_at(stage_call(&stage, "{'op':'reuses'}"), "count") > 0;
}

static const char *const restored[][2] = {
    { "", "$gameTemp.blows = ($gameTemp.blows ?? 0) + 1" },
    { "", "this.subject().blows = (this.subject().blows ?? 0) + 1" },
    { "",
      "SceneManager._scene._logWindow.blows = (SceneManager._scene._logWindow.blows ?? 0) + 1" },
    { "", "this.subject().enemy?.().actions.push({ conditionType: 1 }) ?? 0" },
    { AFTER("DataManager.setupNewGame", "$dataSkills[1].blows = 5;"), "++$dataSkills[1].blows" },
    { "let blows;" AFTER("BattleManager.setup", "blows = 0;"), "++blows" },
};

LOOP_TEST(a_kept_scene_gives_the_battles_of_a_new_game, COUNT_OF(restored))
{
    stage_open_with(&stage, BONUS, restored[_i][0], restored[_i][1]);
    ck_assert_int_eq(count_battles_taken_back(), 0);
    ck_assert(has_kept_a_scene());
    stage_close(&stage);
}
END_TEST

static const char *const left_to_chance[] = {
    AFTER("DataManager.setupNewGame", "$gameTemp.bonus = Math.random() < 0.2 ? 9 : 0;"),
    AFTER("BattleManager.setup", "$gameTemp.bonus = Math.random() < 0.2 ? 9 : 0;"),
};

LOOP_TEST(no_scene_is_kept_where_the_set_up_draws, COUNT_OF(left_to_chance))
{
    stage_open_with(&stage, BONUS, left_to_chance[_i], "$gameTemp.bonus");
    ck_assert_int_eq(count_battles_taken_back(), 0);
    ck_assert(!has_kept_a_scene());
    stage_close(&stage);
}
END_TEST

TEST(a_battle_that_hidden_state_changes_is_taken_back)
{
    stage_open_with(&stage, BONUS, "let blows;" AFTER("DataManager.setupNewGame", "blows = 0;"),
                    "++blows");
    ck_assert_int_eq(count_battles_taken_back(), 1);
    ck_assert(!has_kept_a_scene());
    stage_close(&stage);
}
END_TEST

/* Each is true, and is asked at every blow. */
static const char *const truths[] = {
    "!note.match(/<BONUS/) && note.match(/<BONUS/i) && !note.match(/<BONUS/)",
    "note.match(/: (\\d)/) && !note.match(/<(none)>/) && RegExp.$1 === '7'",
    "(sticky.lastIndex = 0, !note.match(sticky)) && (sticky.lastIndex = 1, note.match(sticky))",
    "Object.is(copy({ a: [-0] }).a[0], 0) && copy({ a: NaN }).a === null",
    "copy(row).list !== row.list && JSON.stringify(copy(row)) === JSON.stringify(row)",
    "typeof copy({ a: new Date() }).a === 'string' && !copy({ a() {} }).a",
    "(Promise.resolve().then(() => { $gameTemp.due = 0; }), ($gameTemp.due += 1) !== 2)",
};

LOOP_TEST(the_quicker_functions_answer_as_the_usual_ones, COUNT_OF(truths))
{
    static const char *const text =
        "const note = '<bonus: 7> and a few more words', sticky = /bonus/y, row = { list: [{ id: 1 "
        "}] };"
        "JsonEx = { makeDeepCopy: object => JSON.parse(JSON.stringify(object)) };"
        "const copy = object => JsonEx.makeDeepCopy(object);"
        "const check = truth => { if ($gameSwitches.value(2) && !truth) throw 'untrue'; return 0; "
        "}";
    char bonus[256];

    snprintf(bonus, sizeof bonus, "check(%s)", truths[_i]);
    stage_open_with(&stage, BONUS, text, bonus);
    json_t *report = stage_call(&stage, PLAY, 1, "false");

    assert_json(&stage, at(report, "outcome"), "'victory'");
    ck_assert_ptr_null(at(report, "replayed"));
    stage_close(&stage);
}
END_TEST
