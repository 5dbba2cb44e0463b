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

static const char *const plain_fights[] = {
    "{'troop':1,'party':[{'actor':1,'level':2,'states':[3],'hp':90},{'actor':'sable'}]}",
    "{'troop':1,'advantage':'roll'}",
    "{'troop':1,'advantage':'surprise'}",
};

LOOP_TEST(plugins_that_only_show_things_give_the_native_battle_draw_for_draw,
          COUNT_OF(plain_fights))
{
    const char *setup = plain_fights[_i];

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

/* The whole report of a seed, as the stage keeps it. */
static json_t *report_of(const char *setup, int seed)
{
    struct script_result result = stage_play(&stage, setup, seed);
    json_t *report = result.answer;

    ck_assert_msg(result.outcome != FRAY_ERROR, "%s", result.error);
    json_array_append(stage.kept, report);
    script_result_close(&result);
    return report;
}

static double first_damage(const json_t *report, const char *side)
{
    for (size_t i = 0; i < json_array_size(at(report, "events")); i++) {
        json_t *event = json_array_get(at(report, "events"), i);

        if (at(event, "damage") && at(at(event, "source"), side))
            return number_at(event, "damage");
    }
    ck_abort_msg("nobody of the %s hits", side);
    return 0;
}

TEST(a_plugin_changes_the_rules_unless_it_is_left_out)
{
    stage_open(&stage, "Cosmetic DoubleDamage");
    double doubled = first_damage(report_of(RATS, 1), "troop");
    struct script_game *whole = stage.scripts;

    stage.scripts =
        script_game_new(stage.source, stage_json(&stage, "['DoubleDamage']"), &stage.problem);
    ck_assert_str_ne(script_game_hash(whole), script_game_hash(stage.scripts));
    ck_assert_double_eq(doubled, 2 * first_damage(report_of(RATS, 1), "troop"));
    script_game_release(whole);
    stage_close(&stage);
}
END_TEST

TEST(an_edited_note_reaches_the_plugin_that_reads_it_at_boot)
{
    stage_open(&stage, "Armored");
    ck_assert_double_gt(first_damage(report_of(RATS, 1), "party"), 1);
    json_t *enemies = json_object_get(at(stage.source, "files"), "Enemies.json");

    json_object_set_new(json_array_get(enemies, 1), "note", json_string("<armored>"));
    script_game_release(stage.scripts);
    stage.scripts = script_game_new(stage.source, NULL, &stage.problem);
    ck_assert_double_eq(first_damage(report_of(RATS, 1), "party"), 1);
    stage_close(&stage);
}
END_TEST

/* Each counts blows somewhere, and adds the count to the damage. */
static const char *const hiding_places[][2] = {
    { "", "window.blows = (window.blows ?? 0) + 1" },
    { "window.Tally = { deep: { blows: [] } }", "Tally.deep.blows.push(0)" },
    { "window.seen = new Map()", "seen.set(seen.size, 0).size" },
    { "", "$dataSkills[1].blows = ($dataSkills[1].blows ?? 0) + 1" },
    { "", "$dataSystem.elements.push('')" },
    { "", "(localStorage.setItem('n', Number(localStorage.getItem('n')) + 1), "
          "Number(localStorage.getItem('n')))" },
    { "", "Date.now() % 7" },
    { "let blows = 0", "++blows" },
};

LOOP_TEST(a_battle_does_not_depend_on_those_before_it, COUNT_OF(hiding_places))
{
    stage_open_with(&stage,
                    "{ %s; const damage = Game_Action.prototype.makeDamageValue;"
                    "Game_Action.prototype.makeDamageValue = function (...args) {"
                    "  return damage.apply(this, args) + (%s); }; }",
                    hiding_places[_i][0], hiding_places[_i][1]);
    json_t *first = report_of(RATS, 1);

    ck_assert(!json_equal(first, report_of(RATS, 2)));
    ck_assert(json_equal(first, report_of(RATS, 1)));
    stage_close(&stage);
}
END_TEST

/* The first keeps a rule in the sprites, and the second in how long the log waits. */
static const char *const rules_on_the_screen[] = {
    "const update = Spriteset_Battle.prototype.update;"
    "Spriteset_Battle.prototype.update = function () {"
    "  update.call(this); if (BattleManager._phase === 'action') $gameTemp.bonus = 9; };",
    "const wait = Window_BattleLog.prototype.updateWaitCount;"
    "Window_BattleLog.prototype.updateWaitCount = function () {"
    "  wait.call(this); if (this._waitCount === 3) $gameTemp.bonus = 9; };",
};

LOOP_TEST(a_shortcut_that_changes_a_game_is_dropped, COUNT_OF(rules_on_the_screen))
{
    static const char *const request = "{'op':'play','setup':" RATS ",'seed':5,'full_frames':%s}";

    stage_open_with(&stage,
                    "{ %s const damage = Game_Action.prototype.makeDamageValue;"
                    "Game_Action.prototype.makeDamageValue = function (...args) {"
                    "  return damage.apply(this, args) + ($gameTemp.bonus ?? 0); }; }",
                    rules_on_the_screen[_i]);
    json_t *quick = stage_call(&stage, request, "false");
    json_t *full = stage_call(&stage, request, "true");

    ck_assert_ptr_nonnull(at(full, "units.0"));
    ck_assert(json_equal(at(quick, "units"), at(full, "units")));
    stage_close(&stage);
}
END_TEST

TEST(a_battle_that_fails_only_under_shortcuts_is_played_with_full_frames)
{
    stage_open_with(&stage, "{ const wait = Window_BattleLog.prototype.updateWaitCount;"
                            "Window_BattleLog.prototype.updateWaitCount = function () {"
                            "  wait.call(this); $gameTemp.hasWaited = true; };"
                            "const apply = Game_Action.prototype.apply;"
                            "Game_Action.prototype.apply = function (target) {"
                            "  if ($gameSwitches.value(2) && !$gameTemp.hasWaited) throw 'early';"
                            "  apply.call(this, target); }; }");
    json_t *report = report_of("{'troop':1,'switches':[2]}", 1);

    assert_json(&stage, at(report, "outcome"), "'victory'");
    assert_json(&stage, at(report, "replayed"), "'the game would crash: early'");
    stage_close(&stage);
}
END_TEST

TEST(a_remembered_list_of_states_that_goes_stale_changes_nothing)
{
    static const char *const request =
        "{'op':'play','setup':{'troop':1,'switches':[2]},'seed':5,'full_frames':%s}";

    /* A passive state that comes and goes with a counter that no cache can see. */
    stage_open_with(&stage,
                    "{ const states = Game_BattlerBase.prototype.states;"
                    "Game_BattlerBase.prototype.states = function () {"
                    "  return states.call(this).concat($gameTemp.rage ? $dataStates[14] : []); };"
                    "const damage = Game_Action.prototype.makeDamageValue;"
                    "Game_Action.prototype.makeDamageValue = function (...args) {"
                    "  this.subject().atk; $gameTemp.rage = $gameSwitches.value(2);"
                    "  const value = damage.apply(this, args);"
                    "  $gameTemp.rage = false; return value; }; }");
    json_t *quick = stage_call(&stage, request, "false");

    ck_assert_ptr_nonnull(at(quick, "units.0"));
    ck_assert(json_equal(at(quick, "units"), at(stage_call(&stage, request, "true"), "units")));
    stage_close(&stage);
}
END_TEST

TEST(a_battle_times_out_once_its_turns_pass_the_limit)
{
    stage_open(&stage, "");
    json_t *report = report_of("{'troop':8,'max_turns':1}", 1);

    assert_json(&stage, at(report, "outcome"), "'timeout'");
    assert_json(&stage, at(report, "turn"), "1");
    stage_close(&stage);
}
END_TEST

TEST(an_error_in_a_battle_names_the_plugin_and_its_line)
{
    stage_open(&stage, "Throw");
    struct script_result result = stage_play(&stage, "{'troop':1,'switches':[2]}", 1);

    ck_assert_int_eq(result.outcome, FRAY_ERROR);
    assert_contains(result.error, "target.missing is not a function (js/plugins/Throw.js:5)");
    script_result_close(&result);
    stage_close(&stage);
}
END_TEST

static const char *const noticed[][3] = {
    { "\nmissing();", "plugin_error", "missing is not defined (js/plugins/Test.js:2)" },
    { "\n\nlet let;", "plugin_error", "(js/plugins/Test.js:3)" },
    { "fetch('data/Quests.json').catch(() => {});", "missing_file", "data/Quests.json" },
    { "{ const update = BattleManager.update; BattleManager.update = function () {\n"
      "  if (this._phase === 'action') Input.isTriggered('shift'); update.call(this); }; }",
      "timing_game", "js/plugins/Test.js:2" },
    { "{ const list = Scene_Battle.prototype.commandsOf;"
      "Scene_Battle.prototype.commandsOf = function (actor) {"
      "  return [...list.call(this, actor), { symbol: 'talk', name: 'Talk', enabled: true }]; }; }",
      "menu_command", "\"Talk\"" },
};

LOOP_TEST(what_fray_cannot_follow_gets_a_notice_and_the_battle_goes_on, COUNT_OF(noticed))
{
    struct script_result result;

    stage_open_with(&stage, "%s", noticed[_i][0]);
    json_t *report = NULL;

    stage_call(&stage, "{'op':'start','setup':" RATS "}");
    while (!at(report = stage_call(&stage, "{'op':'step'}"), "outcome"))
        ck_assert_ptr_nonnull(stage_call(&stage, "{'op':'submit','policy':'attack'}"));
    ck_assert(script_result_read(&result, stage.game, report, &stage.problem));
    ck_assert_int_eq(result.outcome, FRAY_VICTORY);
    ck_assert_uint_eq(result.notice_count, 1);
    ck_assert_str_eq(result.notices[0].code, noticed[_i][1]);
    assert_contains(result.notices[0].message, noticed[_i][2]);
    script_result_close(&result);
    stage_close(&stage);
}
END_TEST

static const char *const unplayable[][2] = {
    { "Scene_Boot.prototype.onDatabaseLoaded = () => {\n  null.x; };", "(js/plugins/Test.js:2)" },
    { "DataManager.isDatabaseLoaded = () => false;", "never gets past its loading screen" },
    { "Object.assign(Game_Map.prototype, { srpgStart() { BattleManager.setup(); }, srpgEnd() {},"
      "  makeMoveTable() {} });",
      "the plugin Test fights battles on the map's grid" },
};

LOOP_TEST(a_game_that_cannot_be_played_is_refused_with_the_cause, COUNT_OF(unplayable))
{
    stage_open_with(&stage, "%s", unplayable[_i][0]);
    ck_assert_ptr_null(stage_call(&stage, "{'op':'play','setup':" RATS "}"));
    ck_assert_int_eq(stage.problem.kind, PROBLEM_UNSUPPORTED);
    assert_contains(stage.problem.detail, unplayable[_i][1]);
    stage_close(&stage);
}
END_TEST
