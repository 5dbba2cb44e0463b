/*
 * A study's battle, with all that it keeps and every shortcut, ends just as one does that has no
 * rolls in advance and works everything out again at every wait.
 */
#include "core/policy/match.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/battlers/traits.h"
#include "tests/rpgmaker/editor.h"

#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 12, SEEDS = 20, TEXT_SIZE = 256 };
enum { ACTORS = 4, ENEMIES = 3, FIRST_SKILL = 3, SKILLS = 14, FIRST_STATE = 2, STATES = 8 };
enum { ELEMENT_RATE = 11, ATTACK_ELEMENT = 31, ATTACK_STATE, ATTACK_SPEED, ATTACK_TIMES };
enum { ADD_DEBUFF = 32, GROW = 42, LEARN };

static struct rng inventor;

static int pick(int first, int count)
{
    return first + (int)rng_below(&inventor, (uint32_t)count);
}

#define ONE_OF(list) (list)[pick(0, COUNT_OF(list))]
#define TEXT_OF(...) text_of((char[TEXT_SIZE]){ 0 }, __VA_ARGS__)

PRINTF_LIKE(2, 3) static const char *text_of(char *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, TEXT_SIZE, format, arguments);
    va_end(arguments);
    return text;
}

/* Each is something that one of the caches follows from. */
static void add_any_trait(const char *place)
{
    enum { TGR, MCR = 4, TCR, PDR };
    static const struct {
        int code, id;
        double value;
    } traits[] = {
        { PARAM_RATE, ATK, 1.5 },  { PARAM_RATE, DEF, 0.5 }, { PARAM_RATE, AGI, 1.7 },
        { PARAM_RATE, MHP, 0.6 },  { PARAM_RATE, MMP, 0.3 }, { EX_PARAM, HIT, -0.3 },
        { EX_PARAM, EVA, 0.3 },    { EX_PARAM, CRI, 0.3 },   { EX_PARAM, CNT, 0.3 },
        { EX_PARAM, MRF, 0.3 },    { EX_PARAM, HRG, -0.05 }, { SP_PARAM, TGR, 3 },
        { SP_PARAM, MCR, 2.5 },    { SP_PARAM, TCR, 1.5 },   { SP_PARAM, PDR, 0.55 },
        { ELEMENT_RATE, 1, 1.25 }, { ELEMENT_RATE, 2, 0.5 }, { ATTACK_ELEMENT, 2, 0 },
        { ATTACK_STATE, 3, 0.3 },  { ATTACK_SPEED, 0, 30 },  { ATTACK_SPEED, 0, 0.5 },
        { ATTACK_TIMES, 0, 1 },    { ATTACK_SKILL, 5, 0 },   { SKILL_ADD, 15, 0 },
        { SKILL_ADD, 16, 0 },      { SKILL_SEAL, 1, 0 },     { ACTION_PLUS, 0, 0.4 },
        { FLAG, GUARDING, 0 },     { FLAG, SUBSTITUTE, 0 },  { FLAG, AUTO_BATTLE, 0 },
        { STATE_RESIST, 4, 0 },
    };
    int any = pick(0, COUNT_OF(traits));

    add_trait(place, traits[any].code, traits[any].id, traits[any].value);
}

static void invent_state(const char *place)
{
    static const int restrictions[] = { 0, 0, 0, 0, 0, 2, 4 };

    edit(place, TEXT_OF("{'restriction': %d}", ONE_OF(restrictions)));
    edit(place, TEXT_OF("{'autoRemovalTiming': %d, 'minTurns': 1, 'maxTurns': 3}", pick(1, 2)));
    edit(place,
         TEXT_OF("{'removeByDamage': %s, 'chanceByDamage': 50}", pick(0, 4) ? "false" : "true"));
    edit(place, TEXT_OF("{'removeAtBattleEnd': %s}", pick(0, 2) ? "false" : "true"));
    for (int i = 0; i < 3; i++)
        add_any_trait(place);
}

static void add_any_effect(const char *place)
{
    switch (pick(0, 8)) {
    case 0:
        add_effect(place, ADD_BUFF, pick(MHP, 7), 2);
        break;
    case 1:
        add_effect(place, (enum effect)ADD_DEBUFF, pick(MHP, 7), 2);
        break;
    case 2:
        add_effect(place, (enum effect)GROW, pick(ATK, 5), 7);
        break;
    case 3:
        add_effect(place, (enum effect)LEARN, pick(FIRST_SKILL, SKILLS), 0);
        break;
    case 4:
        add_effect(place, START_EVENT, pick(1, 3), 0);
        break;
    default:
        add_effect(place, ADD_STATE, pick(FIRST_STATE, STATES), 0.8);
    }
}

static void set_damage(const char *place, const char *formula, int element)
{
    edit(place, TEXT_OF("{'hitType': %d, 'successRate': 90, 'tpGain': 7, 'damage': {'type': 1, "
                        "'formula': '%s', 'variance': 20, 'critical': true, 'elementId': %d}}",
                        pick(1, 2), formula, element));
}

static void invent_skill(const char *place, bool has_script)
{
    static const char *const steady[] = { "a.atk * 9.3 - b.def * 2", "a.atk * 90 / (b.def + 1)",
                                          "b.hp / 9" };
    static const char *const scripts[] = {
        "b._hp = 0; 0",           "b._mp = -5; 0",        "a._tp = 900; 50",
        "b._buffTurns[2] = 3; 0", "a.forgetSkill(5); 40", "b._tpbChargeTime = 0.5; 0",
        "b.tpbChargeTime() * 99",
    };
    static const int scopes[] = { 1, 1, 1, 1, 2, 4 };

    edit(place, TEXT_OF("{'scope': %d, 'stypeId': 1}", ONE_OF(scopes)));
    edit(place, TEXT_OF("{'speed': %d}", pick(0, 4) ? 0 : -40));
    edit(place, TEXT_OF("{'%s': %d}", pick(0, 2) ? "mpCost" : "tpCost", pick(0, 2) * 25));
    const char *formula = has_script ? ONE_OF(scripts) : ONE_OF(steady);

    set_damage(place, formula, pick(-1, 4));
    if (pick(0, 3))
        add_any_effect(place);
}

/* They move members in and out of the front, and turn an enemy into another. */
static void add_events(void)
{
    common_event(1);
    line(0, MEMBER, "[2, 1, false]");
    line(0, MEMBER, "[5, 0, false]");
    common_event(2);
    line(0, MEMBER, "[2, 0, false]");
    common_event(3);
    line(0, TRANSFORM, "[0, 2]");
    page("{'turnValid': true, 'turnA': 2, 'turnB': 3}");
    line(0, FORCE_ACTION, "[0, 1, 6, -1]");
}

/* They wait for the HP of one enemy or of two, for a switch, and for a turn's end. */
static void add_waiting_pages(void)
{
    for (int i = pick(0, 4); i; i--) {
        int enemy = pick(0, 4) / 3, percent = pick(30, 65);

        page(TEXT_OF("{'enemyValid': true, 'enemyIndex': %d, 'enemyHp': %d}", enemy, percent));
        line(0, SWITCHES, "[1, 1, 0]");
        line(0, FORCE_ACTION, "[0, 2, 1, -1]");
    }
    page("{'switchValid': true, 'switchId': 1}");
    line(0, FORCE_ACTION, "[0, 0, 1, -1]");
    page("{'turnEnding': true, 'enemyValid': true, 'enemyIndex': 2, 'enemyHp': 80}");
    line(0, FORCE_ACTION, "[0, 1, 1, -1]");
}

static void invent_game(int mode, uint64_t seed)
{
    new_game(mode);
    rng_seed(&inventor, seed);
    set_damage("Skills/1", "a.atk * 12.5 - b.def * 2", -1);
    for (int id = FIRST_STATE; id < FIRST_STATE + STATES; id++)
        invent_state(TEXT_OF("States/%d", id));
    for (int id = FIRST_SKILL; id < FIRST_SKILL + SKILLS; id++)
        invent_skill(TEXT_OF("Skills/%d", id), seed % 2 && id % 3 == 1);
    for (int id = 1; id <= ACTORS; id++)
        add_trait(TEXT_OF("Actors/%d", id), SKILL_ADD, pick(FIRST_SKILL, SKILLS), 0);
    add_any_trait(BO);
    for (int id = 1; id <= ENEMIES; id++) {
        const char *enemy = TEXT_OF("Enemies/%d", id);

        set_param(enemy, AGI, pick(60, 80));
        edit(enemy, "{'exp': 400}");
        add_action(enemy, 1, pick(4, 2));
        for (int patterns = pick(2, 6); patterns; patterns--) {
            int skill = pick(FIRST_SKILL, SKILLS);

            add_action(enemy, skill, pick(2, 5));
        }
    }
    edit("Troops/1", "{'members': [{'enemyId': 1}, {'enemyId': 2}, {'enemyId': 3}]}");
    add_events();
    add_waiting_pages();
}

static void derive_again(struct rm_battle *battle, struct rm_battler *who)
{
    bool recheck_states = who->recheck_states, recheck_gear = who->recheck_gear;

    rm_derive_all(battle, who);
    who->recheck_states = recheck_states;
    who->recheck_gear = recheck_gear;
}

static void forget_all(struct rm_battle *battle)
{
    RM_EACH_IN_ROSTER(actor, battle)
        derive_again(battle, actor);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        derive_again(battle, enemy);
    battle->flags_seen = UINT8_MAX;
    battle->has_odd_speeds = true;
    rm_watch_pages(battle);
}

static struct fray_battle *play_forgetfully(const struct fray_setup *setup,
                                            const struct policy *policy, uint64_t seed)
{
    const struct rm_game *game = (const struct rm_game *)setup->game;
    struct fray_battle *battle = fray_battle_new(setup, seed);
    struct rm_lottery *lotteries[ENEMIES];
    struct bot bot;

    for (int i = 0; i < ENEMIES; i++) {
        lotteries[i] = game->enemies[1 + i].lotteries;
        game->enemies[1 + i].lotteries = NULL;
    }
    bot_open(&bot, policy, battle, 0);
    bot_reset(&bot, seed);
    bot_begin(&bot, battle);
    while (!battle->outcome) {
        forget_all((struct rm_battle *)battle);
        if (fray_battle_step(battle, battle->time + (int64_t)(seed % 3) * 100) ==
            FRAY_WAIT_DECISION)
            bot_act(&bot, battle, NULL);
    }
    bot_close(&bot);
    for (int i = 0; i < ENEMIES; i++)
        game->enemies[1 + i].lotteries = lotteries[i];
    return battle;
}

/* All but the generator's words, which run ahead in a study. */
static char *snapshot_of(const struct fray_battle *battle)
{
    struct fray_battle *copy = fray_battle_fork(battle);
    struct writer text = { 0 };

    rng_seed(&copy->rng, 0);
    battle_save(&text, copy);
    fray_battle_free(copy);
    writer_text(&text);
    return text.bytes;
}

static void assert_same_battle(const struct fray_battle *kept, const struct fray_battle *afresh)
{
    char *got = snapshot_of(kept), *expected = snapshot_of(afresh);

    assert_same_text(got, expected);
    free(got);
    free(expected);
}

static void assert_same_tally(const struct fray_battle *tallied, const struct fray_battle *afresh)
{
    ck_assert_int_eq(tallied->outcome, afresh->outcome);
    ck_assert_int_eq(tallied->turn, afresh->turn);
    ck_assert_int_eq(tallied->fault, afresh->fault);
    ck_assert_uint_eq(tallied->rng.draws, afresh->rng.draws);
}

static void assert_study_plays_alike(const struct fray_setup *setup, const struct policy *policy)
{
    struct match *match = native_match_new(setup, (const struct policy *[]){ policy, policy });

    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct fray_battle *afresh = play_forgetfully(setup, policy, seed);

        match->only_tallied = seed % 4 == 0;
        match_play(match, seed, NULL);
        ck_assert(seed == 1 || match->battle->rng.script);
        (match->only_tallied ? assert_same_tally : assert_same_battle)(match->battle, afresh);
        fray_battle_free(afresh);
    }
    match_close(match);
}

LOOP_TEST(what_a_study_keeps_and_skips_changes_nothing, GAMES *MODES)
{
    invent_game(_i % MODES, (uint64_t)_i / MODES);
    struct fray_setup *setup = test_setup(
        the_game(), "{'troop': 1, 'max_turns': 15, 'advantage': 'roll', "
                    "'party': [{'actor': 1}, {'actor': 2}, {'actor': 3}, {'actor': 4}]}");
    const struct policy *automatic = the_game()->rules->policies[1];

    ck_assert_str_eq(automatic->name, "auto");
    assert_study_plays_alike(setup, &attack_policy);
    assert_study_plays_alike(setup, &random_policy);
    assert_study_plays_alike(setup, automatic);
    fray_setup_free(setup);
}
END_TEST

TEST(a_formula_sees_that_a_counter_has_killed_its_user_between_two_hits)
{
    new_game(MV);
    set_damage("Skills/1", "a.isDead() ? 9999 : a.isActor() ? 9999 : 1", 0);
    edit("Skills/1", "{'hitType': 1, 'repeats': 3}");
    add_trait(ADA, EX_PARAM, CNT, 0.4);
    add_action(DUMMY, 1, 5);
    set_param(DUMMY, AGI, 999);
    struct fray_setup *setup = test_setup(the_game(), "{'troop': 1}");

    assert_study_plays_alike(setup, &attack_policy);
    fray_setup_free(setup);
}
END_TEST

TEST(a_level_that_would_crash_the_game_does_so_where_nobody_looks_at_the_party)
{
    new_game(MV);
    edit("Classes/1", "{'learnings': [{'level': 2, 'skillId': 99}]}");
    edit(DUMMY, "{'exp': 5000}");
    struct fray_setup *setup = test_setup(the_game(), "{'troop': 1}");
    struct match *match =
        native_match_new(setup, (const struct policy *[]){ &attack_policy, &attack_policy });

    match->only_tallied = true;
    match_play(match, 1, NULL);
    ck_assert_int_eq(match->battle->fault, RM_FAULT_NO_SKILL);
    match_close(match);
    fray_setup_free(setup);
}
END_TEST
