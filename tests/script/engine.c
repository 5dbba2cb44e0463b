/* Formulas and events in the example game, where Maren faces two Marsh Rats. */
#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/letters.h"
#include "core/rpgmaker/script/hosts.h"
#include "core/rpgmaker/script/script.h"
#include "core/script/names.h"
#include "proto/rpgmaker/load/loader.h"
#include "proto/rpgmaker/rpgmaker.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

/* Both do damage to one opponent. The rats use the first. */
enum { BITE = 22, SPELL = 3, VENOM = 3 };

static struct rm_game *game;
static struct rm_battle *battle;
static struct rm_battler *maren, *rat;

static void set_formula(json_t *files, size_t skill, const char *formula)
{
    json_t *row = json_array_get(json_object_get(files, "Skills.json"), skill);
    json_t *damage = json_object_get(row, "damage");

    json_object_set_new(row, "scope", json_integer(1));
    json_object_set_new(damage, "type", json_integer(RM_HP_DAMAGE));
    json_object_set_new(damage, "formula", json_string(formula));
}

static void stage(enum rm_engine engine, const char *spell, const char *bite)
{
    struct problem problem = { 0 };
    json_t *files = rm_read_folder(SOURCE_DIR "/examples/rpgmaker", &problem);
    json_t *system = json_object_get(files, "System.json");

    if (engine == RM_MZ)
        json_object_set_new(system, "advanced", json_object());
    set_formula(files, SPELL, spell);
    set_formula(files, BITE, bite);
    game = (struct rm_game *)rm_load(files, &problem);
    json_decref(files);
    ck_assert(game && game->engine == engine);
    struct fray_setup *setup = test_setup(&game->base, "{'troop': 1, 'party': [{'actor': 1}]}");

    battle = (struct rm_battle *)fray_battle_new(setup, 1);
    fray_setup_free(setup);
    fray_battle_step(&battle->base, FRAY_FOREVER);
    maren = rm_member(battle, &battle->party, 0);
    rat = rm_member(battle, &battle->troop, 0);
}

static void strike_stage(void)
{
    fray_battle_free(&battle->base);
    fray_game_free(&game->base);
}

static double cast(void)
{
    return rm_formula_value(battle, &game->skills[SPELL], maren, rat);
}

static struct rm_script_result run_event(const char *text)
{
    struct row row = { TABLE_TROOPS, 1 };

    return rm_script_run(battle, rm_script_compile(game, text, RM_EVENT_SCRIPT, row));
}

/* The first notice on a skill that `fray check` would list, or NULL. */
static const struct notice *listed(int32_t skill)
{
    for (uint32_t i = 0; i < game->base.notice_count; i++) {
        const struct notice *notice = &game->base.notices[i];

        if (notice->row.table == TABLE_SKILLS && notice->row.id == skill && !notice->latent)
            return notice;
    }
    return NULL;
}

static const char *last_met(void)
{
    const struct fray_battle *base = &battle->base;

    return base->notice_count ? game->base.notices[base->notices[base->notice_count - 1]].code : "";
}

static const struct {
    const char *formula;
    double value;
} formulas[] = {
    { "b.atk * 4 - b.def * 2", 56 },
    { "a.level * 2 + b.hpRate()", 7 },
    { "(v[1] || 5) + $gameVariables.value(1)", 5 },
    { "v[1] = 2.5; $gameVariables.setValue(2, 2.5); v[1] + v[2]", 4.5 },
    { "$gameSwitches.setValue(1, 'yes'); $gameSwitches.value(1) === true", 1 },
    { "b.addState(3); b.states().includes($dataStates[3]) + b._states[0]", 4 },
    { "b.addState(3); b._stateTurns[3] = 9; ++b._stateTurns[3]", 10 },
    { "b.addDebuff(3, 2); b.def * 100 + b._buffTurns[3] + b.buff(3)", 801 },
    { "b.gainHp(-b.mhp * 0.25); b.hp + b.result().hpDamage / 2", 113.75 },
    { "b._hp += 500; var raw = b.hp; b.refresh(); raw - b.hp", 500 },
    { "b.result().critical = true; b.result().critical ? 2 : 1", 2 },
    { "b.setHp(0); a.opponentsUnit().aliveMembers().map(e => e.index()).join()", 1 },
    { "$gameTroop.members().reduce((sum, e) => sum + e.enemy().params[0], 0)", 260 },
    { "a.weapons()[0].name === 'Boat Hook' && a.isEquipped($dataWeapons[1])", 1 },
    { "$gameParty.gainItem($dataItems[2], 3); $gameParty.numItems($dataItems[2])", 3 },
    { "$gameParty.addActor(2); $gameActors.actor(2) === $gameParty.members()[1]", 1 },
    { "item.id + sign + (this.subject() === a) + (target === b)", 6 },
    { "b.elementRate(2) + this.calcElementRate(b) * 0 + b.collapseType()", 1.25 },
    { "b.enemy().dropItems[0].denominator + $dataEnemies[1].dropItems.length", 9 },
    { "(-7).mod(4) + (15).clamp(0, 9) + [1].contains(1)", 11 },
    { "(b.name() === 'Marsh Rat A') + 2 * (b.originalName() === 'Marsh Rat')", 3 },
    { "b.transform(2); b.name() === b.originalName()", 1 },
    { "b.transform(1); b.name().endsWith(' A')", 1 },
    { "$gameSwitches._data[1] ? 5 : 6", 6 },
    { "Math.pow(5, -23) * 1e20", 8388.608 },
};

LOOP_TEST(formulas_see_and_change_the_battle, 2 * COUNT_OF(formulas))
{
    stage(_i % 2 ? RM_MZ : RM_MV, formulas[_i / 2].formula, "1");
    ck_assert_msg(!listed(SPELL), "%s", listed(SPELL)->message);
    ck_assert_double_eq(cast(), formulas[_i / 2].value);
    ck_assert_str_eq(last_met(), "");
    strike_stage();
}
END_TEST

static const char *const drawing[] = {
    "Math.randomInt(10) * 100 - Math.random() * 8",
    "var n = Math.randomInt(10); n * 100 - Math.random() * 8",
};

LOOP_TEST(both_paths_draw_from_left_to_right, COUNT_OF(drawing))
{
    stage(RM_MZ, drawing[_i], "1");
    SCRIPT_ROLLS(&battle->base.rng, 0.75, 0.25);
    ck_assert_double_eq(cast(), 698);
    ck_assert_int_eq(rng_ahead(&battle->base.rng), 0);
    strike_stage();
}
END_TEST

TEST(a_throw_deals_nothing_and_keeps_earlier_effects)
{
    stage(RM_MV, "b.addState(3); nope(); 50", "1");
    ck_assert_double_eq(cast(), 0);
    ck_assert_ptr_nonnull(rm_find_state(rat, VENOM));
    ck_assert_str_eq(last_met(), "script_unknown_name");
    strike_stage();
}
END_TEST

LOOP_TEST(only_mv_says_that_an_enemy_can_input, 2)
{
    stage(_i ? RM_MZ : RM_MV, "b.canInput()", "1");
    ck_assert_double_eq(cast(), !_i);
    strike_stage();
}
END_TEST

LOOP_TEST(only_mv_lets_a_formula_assign_to_its_battlers, 2)
{
    stage(_i ? RM_MZ : RM_MV, "a = b; a.atk", "1");
    ck_assert_double_eq(cast(), _i ? 0 : 19);
    strike_stage();
}
END_TEST

TEST(an_undeclared_variable_passes_between_formulas)
{
    stage(RM_MZ, "combo * 10", "combo = typeof combo === 'undefined' ? 1 : combo + 1");
    ck_assert_ptr_null(listed(SPELL));
    ck_assert_double_eq(cast(), 0);
    ck_assert_str_eq(last_met(), "script_cut_short");
    rm_formula_value(battle, &game->skills[BITE], rat, maren);
    rm_formula_value(battle, &game->skills[BITE], rat, maren);
    ck_assert_double_eq(cast(), 20);
    strike_stage();
}
END_TEST

static const char *const surprising[] = {
    "$gameVariables.setValue(1, [1, b.name()][b.index() + 1]); 50",
    "var held = b._states; b.addState(3); 49 + held.length",
    ("b.addState(3); b.addState(4); b._states.forEach(id => b.eraseState(id)); 49 + "
     "b._states.length"),
    "$gameSwitches._data[1] == null ? 0 : 50",
    "String(b).length ? 50 : 0",
    "b.addState('3'); 50",
    "a.tpbChargeTime(); 50",
};

LOOP_TEST(what_only_a_run_reveals_is_told_by_the_battle, COUNT_OF(surprising))
{
    stage(RM_MZ, surprising[_i], "1");
    ck_assert_ptr_null(listed(SPELL));
    ck_assert_double_eq(cast(), 50);
    ck_assert_str_eq(last_met(), "script_cut_short");
    strike_stage();
}
END_TEST

TEST(an_endless_formula_is_a_fault_of_its_skill)
{
    stage(RM_MZ, "while (b.isAlive()) {}", "1");
    cast();
    ck_assert_int_eq(battle->base.fault, RM_FAULT_SCRIPT_LOOP);
    ck_assert_int_eq(battle->base.fault_row.id, SPELL);
    strike_stage();
}
END_TEST

static const struct {
    int32_t skill;
    const char *formula, *code, *words;
} flawed[] = {
    { SPELL, "a.mtk * 4", "script_typo", "always deals 0: at line 1, column 3" },
    { SPELL, "a.mtk * 4", "script_typo", "did you mean `atk`?" },
    { SPELL, "b.hp > 5 ? 9 : a.mtk", "script_typo", "has a mistake" },
    { SPELL, "(a.atk * 4", "script_syntax_error", "does not parse, so it always deals 0" },
    { SPELL, "a.shieldPoints", "script_unknown_name", "deals 0 unless a plugin" },
    { SPELL, "$gameVariables.setValue(1, b.name()); 50", "script_unsupported", "is beyond fray" },
    { SPELL, "'use strict'; 5", "script_unsupported", "is beyond fray" },
    { SPELL, "name.length", "script_unsupported", "is beyond fray" },
    { SPELL, "a._atk", "script_unknown_name", "did you mean `atk`?" },
    { SPELL, "a.allTraits().length", "script_unsupported", "the stock engine has `allTraits`" },
    { SPELL, "item.meta.power", "script_unsupported", "the stock engine has `meta`" },
    { SPELL, "a.hpRate * 90", "script_misuse", "did you mean `hpRate()`?" },
    { SPELL, "10 - 20", "formula_always_zero", "`10 - 20` always deals 0" },
    { SPELL, "50 + b.level", "formula_always_zero", "always deals 0 to an enemy" },
    { BITE, "a.level * 9", "formula_always_zero", "for the enemies that use it" },
    { BITE, "50 + b.level", NULL, NULL },
    { BITE, "a.isActor() ? a.level : 9", NULL, NULL },
};

LOOP_TEST(the_check_says_what_is_wrong_with_a_formula, COUNT_OF(flawed))
{
    int32_t skill = flawed[_i].skill;
    const char *formula = flawed[_i].formula;

    stage(RM_MZ, skill == SPELL ? formula : "1", skill == BITE ? formula : "1");
    ck_assert_pstr_eq(listed(skill) ? listed(skill)->code : NULL, flawed[_i].code);
    if (flawed[_i].code)
        assert_contains(listed(skill)->message, flawed[_i].words);
    strike_stage();
}
END_TEST

TEST(a_formula_is_not_called_dead_if_another_supplies_its_property)
{
    stage(RM_MZ, "a._charge * 10", "b._charge = 3; 1");
    ck_assert_str_eq(listed(SPELL)->code, "script_unsupported");
    ck_assert_ptr_null(strstr(listed(SPELL)->message, "always"));
    strike_stage();
}
END_TEST

static void assert_names(const char *names)
{
    char text[200];

    snprintf(text, sizeof text, "$gameTroop.members().map(e => e.name()).join() === '%s'", names);
    ck_assert_msg(run_event(text).truthy, "not %s", names);
}

TEST(a_letter_is_not_given_twice)
{
    stage(RM_MZ, "b.transform(2); b.transform(1); 0", "1");
    assert_names("Marsh Rat A,Marsh Rat B");
    cast();
    assert_names("Marsh Rat,Marsh Rat B");
    rm_assign_letters(battle);
    assert_names("Marsh Rat C,Marsh Rat B");
    cast();
    rm_assign_letters(battle);
    game->has_wide_letters = true;
    assert_names("Marsh Rat\uFF24,Marsh Rat\uFF22");
    strike_stage();
}
END_TEST

static const struct {
    const char *text;
    enum rm_script_end end;
    bool sets_switch;
    const char *code;
} events[] = {
    { "$gameSwitches.setValue(1, true)\n$gameTroop.members().length", RM_SCRIPT_GAVE_NUMBER, true,
      "" },
    { "$gameScreen.startShake(5, 5, 30)", RM_SCRIPT_GAVE_OTHER, false, "" },
    { "AudioManager.playSe({ name: 'Bell' }); $gameScreen.startFlash([9, 9, 9, 9], 8);"
      "$gameTemp.requestAnimation($gameTroop.members(), 1)",
      RM_SCRIPT_GAVE_OTHER, false, "" },
    { "$gameTemp.requestBalloon(null, 1)", RM_SCRIPT_CRASHED, false, "" },
    { "AudioManager.playSe()", RM_SCRIPT_CRASHED, false, "" },
    { "$gameScreen.startFlash(255, 255, 255, 8)", RM_SCRIPT_CRASHED, false, "" },
    { "$gameScreen.tintPicture(1, 0, 60)", RM_SCRIPT_SKIPPED, false, "script_cut_short" },
    { "$gameTemp.requestAnimation([$gameTroop.members()[5]], 1)", RM_SCRIPT_SKIPPED, false,
      "script_cut_short" },
    { "Quests.advance(3)\n$gameSwitches.setValue(1, true)", RM_SCRIPT_SKIPPED, true,
      "script_unknown_name" },
    { "$gameMap.refresh()\n$gameSwitches.setValue(1, true)", RM_SCRIPT_SKIPPED, true,
      "script_unsupported" },
    { "if ($gameMap.mapId() != 3) $gameSwitches.setValue(1, true)", RM_SCRIPT_SKIPPED, false,
      "script_unsupported" },
    { "$gameTroop.members()[5].appear()", RM_SCRIPT_CRASHED, false, "" },
    { "$gameSwitches.setValue(1, true); )", RM_SCRIPT_CRASHED, false, "script_syntax_error" },
};

LOOP_TEST(an_event_skips_what_it_cannot_run_and_crashes_where_the_game_would, COUNT_OF(events))
{
    stage(RM_MZ, "1", "1");
    ck_assert_int_eq(run_event(events[_i].text).end, events[_i].end);
    ck_assert_int_eq(rm_switch(battle, 1), events[_i].sets_switch);
    ck_assert_str_eq(last_met(), events[_i].code);
    strike_stage();
}
END_TEST

TEST(a_line_that_an_event_repeats_has_one_notice)
{
    stage(RM_MZ, "1", "1");
    run_event("Quests.advance(3)");
    uint32_t count = game->base.notice_count;

    run_event("Quests.advance(3)");
    ck_assert_uint_eq(game->base.notice_count, count);
    ck_assert_uint_eq(battle->base.notice_count, 1);
    strike_stage();
}
END_TEST

LOOP_TEST(an_event_can_see_the_last_action_after_its_end, 2)
{
    struct rng chooser = { 0 };

    stage(_i ? RM_MZ : RM_MV, "1", "1");
    ck_assert(run_event("BattleManager._action === null").truthy);
    rng_seed(&chooser, 1);
    test_play_randomly(&battle->base, &chooser, NULL);
    fray_battle_step(&battle->base, FRAY_FOREVER);
    ck_assert(run_event("BattleManager._action.subject().mhp > 0").truthy);
    ck_assert(run_event("BattleManager._subject === null").truthy);
    strike_stage();
}
END_TEST

static const struct {
    const char *text, *error;
    bool holds;
} conditions[] = {
    { "b.hpRate() > 0.5 && a.level == 3", NULL, true },
    { "$gameTroop.aliveMembers().filter(e => e.hp < 50).length >= 1", NULL, false },
    { "$gameParty.members()[3].isDead()", NULL, false },
    { "Math.random() < 0.5", "would draw", false },
    { "[a].some(who => who.gainHp(5))", "would change the battle", false },
    { "v[1] = 3", "would change the battle", false },
    { "b.hpRaet() < 1", "did you mean `hpRate`?", false },
};

LOOP_TEST(a_condition_may_only_look, COUNT_OF(conditions))
{
    struct arena arena = { 0 };
    struct script_finding error;

    stage(RM_MZ, "1", "1");
    const struct rm_script *condition =
        rm_condition_compile(game, conditions[_i].text, &arena, &error);

    ck_assert_int_eq(!condition, conditions[_i].error != NULL);
    if (condition)
        ck_assert_int_eq(rm_condition_holds(battle, condition, maren, rat), conditions[_i].holds);
    else
        assert_contains(error.message, conditions[_i].error);
    arena_release(&arena);
    strike_stage();
}
END_TEST

TEST(no_name_has_more_members_than_a_selector_holds)
{
    const struct script_host *host = &rm_formula_hosts[RM_MZ];
    struct script_selector selector;

    for (const struct script_member *const *table = host->tables; *table; table++) {
        for (const struct script_member *member = *table; member->names; member++) {
            script_select(host, script_span(member->names), &selector);
            ck_assert_uint_lt(selector.count, SCRIPT_NAMESAKE_LIMIT);
        }
    }
}
END_TEST
