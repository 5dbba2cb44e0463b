#include "core/policy/match.h"
#include "core/policy/search.h"
#include "tests/study/studies.h"

#include <stdlib.h>

#define HARD_FIGHT "{'study': 'sim', 'troop': 8, 'level': 4, 'battles': 60, "

TEST(each_policy_plays_better_than_the_one_before)
{
    double before = -1;

    for (const char *const *policy = WORDS("random", "auto", "search"); *policy; policy++) {
        double rate = number_at(RPG_STUDY(HARD_FIGHT "'policy': '%s'}", *policy), "win_rate.value");

        ck_assert_msg(rate > before + 0.1, "%s wins %g after %g", *policy, rate, before);
        before = rate;
    }
}
END_TEST

TEST(search_wins_a_duel_from_either_seat)
{
    const char *request = "{'study': 'sim', 'hero': 'Bram', 'troop': 'Bram', 'battles': 12, "
                          "'policy': %s, 'opponent': %s}";
    const char *search = "{'name': 'search', 'budget': 24}";

    ck_assert_double_ge(
        number_at(study_of("duel", 2, request, search, "'random'"), "outcomes.victory"), 10);
    ck_assert_double_ge(
        number_at(study_of("duel", 2, request, "'random'", search), "outcomes.defeat"), 10);
}
END_TEST

static const struct ruleset *real_rules;
static const struct fray_battle *watched;
static struct fray_command submitted[SLOT_LIMIT];

static bool submit_watched(struct fray_battle *battle, int seat,
                           const struct fray_command *commands, size_t count, struct sink *sink)
{
    if (battle != watched)
        return real_rules->submit(battle, seat, commands, count, sink);
    memcpy(submitted, commands, count * sizeof *commands);
    return true;
}

LOOP_TEST(search_makes_the_same_move_whatever_rolls_are_coming, 5)
{
    struct fray_game *game = test_game("examples/rpgmaker");
    struct fray_setup *setup = test_setup(game, "{'troop': 8}");
    struct fray_battle *battle = fray_battle_new(setup, (uint64_t)_i);
    struct ruleset spy = *game->rules;
    struct fray_command first[SLOT_LIMIT];
    struct arena arena = { 0 };
    struct bot bot;

    real_rules = game->rules;
    watched = battle;
    spy.submit = spy.submit_options = submit_watched;
    /* So that a move left to the habit is submitted too. */
    spy.policies = NULL;
    spy.submit_first = NULL;
    game->rules = &spy;
    while (fray_battle_step(battle, FRAY_FOREVER) != FRAY_WAIT_DECISION)
        continue;
    struct fray_battle *before = fray_battle_fork(battle);

    bot_open(&bot, search_policy_new(game->rules, 50, &arena), battle, 0);
    bot_reset(&bot, 1);
    bot_act(&bot, battle, NULL);
    ck_assert_mem_eq(battle, before, battle->size);
    ck_assert_int_eq(submitted[3].actor, 3);
    memcpy(first, submitted, sizeof first);

    fray_battle_reseed(battle, 999);
    bot_reset(&bot, 1);
    bot_act(&bot, battle, NULL);
    ck_assert_mem_eq(submitted, first, sizeof first);
    bot_close(&bot);
    arena_release(&arena);
    free(before);
    free(battle);
    fray_setup_free(setup);
    fray_game_free(game);
}
END_TEST

static int64_t time_ahead;

static enum fray_wait step_watched(struct fray_battle *battle, int64_t horizon, struct sink *sink)
{
    int64_t time = battle->time;
    enum fray_wait wait = real_rules->step(battle, horizon, sink);

    time_ahead += battle != watched ? battle->time - time : 0;
    return wait;
}

/* How much battle time search plays on forks in a fight that can only time out. */
static int64_t time_searched(const char *setup_text)
{
    json_t *source = source_read(SOURCE_DIR "/examples/rpgmaker", &(struct problem){ 0 });
    json_t *enemy = json_array_get(json_object_get(value_at(source, "files"), "Enemies.json"), 9);

    json_array_clear(value_at(enemy, "actions"));
    json_array_set_new(value_at(enemy, "params"), 0, json_integer(999999));
    struct fray_game *game = source_load(source, &(struct problem){ 0 });
    struct fray_setup *setup = test_setup(game, setup_text);
    struct ruleset spy = *game->rules;
    struct arena arena = { 0 };
    const struct policy *search = search_policy_new(game->rules, 200, &arena);

    real_rules = game->rules;
    spy.step = step_watched;
    game->rules = &spy;
    struct match *match = native_match_new(setup, (const struct policy *[]){ search, search });

    watched = match->battle;
    time_ahead = 0;
    match_play(match, 0, NULL);
    ck_assert_int_eq(match->battle->outcome, FRAY_TIMEOUT);
    match_close(match);
    arena_release(&arena);
    fray_setup_free(setup);
    fray_game_free(game);
    json_decref(source);
    return time_ahead;
}

TEST(search_works_little_more_in_a_fight_ten_times_as_long)
{
    int64_t in_short = time_searched("{'troop': 9, 'max_turns': 30}");

    ck_assert_int_gt(in_short, 4000 * 1000);
    ck_assert_int_lt(time_searched("{'troop': 9, 'max_turns': 300}"), 2 * in_short);
}
END_TEST

/* One turn against enemies that do nothing. The next is commanded too, and then times out. */
static json_t *turn_by_rules(const char *study, const char *setup, const char *rules)
{
    return RPG_STUDY(
        "{'study': %s, 'setup': {'max_turns': 1, %s}, 'set': {'enemies.1.actions': [], "
        "'enemies.2.actions': [], 'enemies.3.actions': [], 'enemies.3.traits': []}, "
        "'policy': {'name': 'rules', 'rules': [%s]}}",
        study, setup, rules);
}

static bool log_has(json_t *replay, const char *start)
{
    json_t *line = NULL;
    size_t i = 0;

    json_array_foreach(value_at(replay, "log"), i, line) {
        if (strncmp(text_at(line, "text"), start, strlen(start)) == 0)
            return true;
    }
    return false;
}

#define WOUNDED                                                                           \
    "'troop': 3, 'party': [{'actor': 1, 'hp': 40}, {'actor': 2, 'hp': 5}, {'actor': 3}, " \
    "{'actor': 4}]"

TEST(a_rule_heals_the_weakest_ally_that_meets_its_condition)
{
    json_t *replay =
        turn_by_rules("'replay'", WOUNDED, "{'skill': 'Mend', 'if': 'b.hpRate() < 0.35'}");

    ck_assert(log_has(replay, "Tobin recovers"));
    replay = turn_by_rules("'replay'", WOUNDED, "{'skill': 'Mend', 'if': 'b.hp == 40'}");
    ck_assert(log_has(replay, "Maren recovers"));
    ck_assert(!log_has(replay, "Tobin recovers"));
}
END_TEST

TEST(each_member_takes_the_first_rule_that_suits_it_and_each_is_counted)
{
    json_t *result = turn_by_rules("'sim', 'battles': 10", WOUNDED,
                                   "{'skill': 'Mend', 'if': 'b.hp < 0'}, {'skill': 'Ember'}, "
                                   "{'member': 'Maren', 'action': 'guard', 'if': 'a.hp < 50'}");
    static const double fired[] = { 0, 20, 20, 40 };

    ck_assert_uint_eq(json_array_size(value_at(result, "rules")), COUNT_OF(fired));
    for (size_t i = 0; i < COUNT_OF(fired); i++)
        ck_assert_double_eq(number_at(json_array_get(value_at(result, "rules"), i), "fired"),
                            fired[i]);
    ck_assert_str_eq(text_at(result, "rules.2.rule"), "Maren: guard if a.hp < 50");
}
END_TEST

TEST(members_neither_share_the_last_potion_nor_treat_the_same_ally)
{
    const char *rule = "{'item': 'Potion', 'if': 'b.hpRate() < 0.5'}";

    ck_assert_double_eq(
        number_at(turn_by_rules("'sim', 'battles': 1", WOUNDED ", 'items': {'1': 1}", rule),
                  "rules.0.fired"),
        1);
    ck_assert_double_eq(
        number_at(turn_by_rules("'sim', 'battles': 1", WOUNDED ", 'items': {'1': 9}", rule),
                  "rules.0.fired"),
        2);
}
END_TEST

TEST(a_rule_aims_at_whoever_is_weak_to_it)
{
    json_t *replay = turn_by_rules("'replay'", "'troop': 2, 'party': [{'actor': 3}]",
                                   "{'skill': 'Ember', 'if': 'b.elementRate(2) < 1.5'}");

    ck_assert(log_has(replay, "Marsh Rat takes"));
}
END_TEST

TEST(a_wrong_rule_is_told_its_place)
{
    assert_contains(refusal_of("rpgmaker",
                               "{'study': 'sim', 'troop': 1, 'policy': {'name': 'rules', "
                               "'rules': [{'action': 'guard', 'if': 'a.hp <'}]}}"),
                    "/policy/rules/0/if: line 1, column");
    assert_contains(refusal_of("rpgmaker",
                               "{'study': 'sim', 'troop': 1, 'policy': {'name': 'rules', "
                               "'rules': [{'skill': 11, 'item': 1}]}}"),
                    "exactly one of");
}
END_TEST
