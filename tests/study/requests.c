/* What-ifs, audits and campaigns, and what a wrong request is told. */
#include "tests/study/studies.h"

static json_t *boss_with(const char *more)
{
    return RPG_STUDY("{'study': 'sim', 'troop': 'the tide widow', 'level': 10, 'battles': 100, "
                     "'policy': 'random', 'details': true, %s}",
                     more);
}

TEST(a_name_an_id_an_alias_and_a_file_lead_to_the_same_value)
{
    json_t *draws = value_at(boss_with("'set': {'enemies.10.params.0': 500}"), "draws");

    for (const char *const *edit =
             WORDS("'set': {'enemies.The Tide Widow.hp': 500}", "'set': {'Enemies.10.hp': 500.0}");
         *edit; edit++)
        ck_assert(json_equal(draws, value_at(boss_with(*edit), "draws")));
    ck_assert(!json_equal(draws, value_at(boss_with("'set': {}"), "draws")));
    ck_assert_str_eq(text_at(boss_with("'set': {'system.partyMembers': [3]}"), "members.0.name"),
                     "Sable");
}
END_TEST

TEST(a_variants_edits_do_not_reach_the_next_variant)
{
    json_t *result =
        RPG_STUDY("{'study': 'compare', 'troop': 10, 'level': 10, 'battles': 50, "
                  "'set': {'enemies.10.atk': 60}, 'variants': [{'set': "
                  "{'enemies.10.atk': 1, 'enemies.10.hp': 1}}, {'set': {'enemies.1.hp': 1}}]}");

    ck_assert(
        !json_equal(value_at(result, "variants.0.turns"), value_at(result, "variants.1.turns")));
    ck_assert(
        json_equal(value_at(result, "variants.0.turns"), value_at(result, "variants.2.turns")));
}
END_TEST

TEST(a_what_if_replaces_what_a_bag_holds_under_another_name)
{
    json_t *result = RPG_STUDY("{'study': 'campaign', 'runs': 1, 'troops': [1], 'setup': {'items': "
                               "{'1': 3}}, 'set': {'setup.items.potion': 7}}");

    ck_assert_double_eq(number_at(result, "supplies.0.start"), 7);
}
END_TEST

TEST(a_what_if_finds_a_member_by_name)
{
    json_t *result = RPG_STUDY("{'study': 'sim', 'battles': 1, 'details': true, 'troop': 10, "
                               "'level': 2, 'set': {'setup.party.sable.level': 4}}");

    ck_assert_double_eq(number_at(entry_with(result, "members", "name", "Sable"), "level"), 4);
    ck_assert_double_eq(number_at(entry_with(result, "members", "name", "Edda"), "level"), 2);
}
END_TEST

TEST(what_is_banned_is_never_used)
{
    json_t *free = boss_with("'set': {'setup.items.1': 5}");
    json_t *banned = boss_with("'set': {'setup.items.1': 5}, 'ban': ['Ember', 'items.1']");

    ck_assert_ptr_nonnull(entry_with(free, "skills", "name", "Ember"));
    ck_assert_ptr_nonnull(entry_with(free, "items", "name", "Potion"));
    ck_assert_ptr_null(entry_with(banned, "skills", "name", "Ember"));
    ck_assert_ptr_null(entry_with(banned, "items", "name", "Potion"));
}
END_TEST

TEST(a_result_repeats_only_the_notices_that_its_battles_met)
{
    const char *request = "{'study': 'sim', 'troop': %d, 'battles': 20, 'policy': 'attack', "
                          "'set': {'skills.Undertow.formula': 'a.mtk * 2'}}";

    ck_assert_ptr_nonnull(entry_with(RPG_STUDY(request, 10), "notices", "name", "Undertow"));
    ck_assert_ptr_null(entry_with(RPG_STUDY(request, 1), "notices", "name", "Undertow"));
}
END_TEST

#define HANGING_PAGE                                                                             \
    "'troops.2.pages.0.conditions.turnValid': true, 'troops.2.pages.0.list': ["                  \
    "{'code': 112, 'indent': 0, 'parameters': []}, {'code': 0, 'indent': 1, 'parameters': []}, " \
    "{'code': 413, 'indent': 0, 'parameters': []}, {'code': 0, 'indent': 0, 'parameters': []}]"

TEST(a_result_gives_the_cause_of_each_error_with_a_seed)
{
    json_t *result = RPG_STUDY(
        "{'study': 'sim', 'troop': 2, 'battles': 3, 'seed': 8, 'set': {" HANGING_PAGE "}}");

    ck_assert_double_eq(number_at(result, "outcomes.error"), 3);
    ck_assert_double_eq(number_at(result, "errors.0.battles"), 3);
    ck_assert_double_eq(number_at(result, "errors.0.seed"), 8);
    assert_contains(text_at(result, "errors.0.cause"), "Leech Pool");
}
END_TEST

TEST(audit_flags_each_kind_of_broken_fight_with_a_seed_that_shows_it)
{
    static const struct {
        int troop;
        const char *edits, *flag, *outcome;
    } cases[] = {
        { 1, "'enemies.1.hp': 1500, 'enemies.1.atk': 9", "attack_only", "victory" },
        { 1, "'enemies.1.hp': 9000, 'enemies.1.actions': []", "slog", "victory" },
        { 1, "'enemies.1.hp': 900, 'enemies.1.actions': []", "harmless", "victory" },
        { 3, "'enemies.3.hp': 99999, 'enemies.3.atk': 999", "unwinnable", "defeat" },
        { 9, "'enemies.9.hp': 999999, 'enemies.9.actions': [], 'setup.max_turns': 12", "endless",
          "timeout" },
        { 2, HANGING_PAGE, "crashes", "error" },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *audit = RPG_STUDY("{'study': 'audit', 'troops': [%d], 'battles': 4, "
                                  "'level': 5, 'strong': 'auto', 'set': {%s}}",
                                  cases[i].troop, cases[i].edits);
        json_t *flag = entry_with(audit, "troops.0.flags", "flag", cases[i].flag);

        ck_assert_msg(flag, "not flagged %s", cases[i].flag);
        json_t *replay =
            RPG_STUDY("{'study': 'replay', 'troop': %d, 'level': %.0f, 'policy': '%s', "
                      "'seed': %.0f, 'set': {%s}}",
                      cases[i].troop, number_at(flag, "level"), text_at(flag, "policy"),
                      number_at(flag, "seed"), cases[i].edits);

        ck_assert_str_eq(text_at(replay, "outcome"), cases[i].outcome);
    }
}
END_TEST

TEST(audit_finds_the_level_from_which_a_fight_is_won)
{
    /* Each of ten sure blows takes as much HP as the hero has levels. */
    json_t *audit = RPG_STUDY(
        "{'study': 'audit', 'troops': [9], 'strong': 'attack', 'setup': {'max_turns': 10, 'party': "
        "[{'actor': 1}]}, 'set': {'enemies.9.hp': 125, 'enemies.9.actions': [], "
        "'enemies.9.traits': "
        "[], 'skills.1.formula': 'a.level', 'skills.1.variance': 0, 'skills.1.hitType': 0, "
        "'skills.1.damage.critical': false}}");

    ck_assert_double_eq(number_at(audit, "troops.0.weak.level_50"), 13);
    ck_assert_double_eq(number_at(audit, "troops.0.strong.level_90"), 13);
    ck_assert_double_eq_tol(number_at(audit, "troops.0.hits_to_kill"), 125.0 / 13, 0.001);
}
END_TEST

static json_t *marsh_with(const char *more)
{
    return RPG_STUDY("{'study': 'campaign', 'runs': 200, 'troops': ['Leech Pool', 3], 'fights': 8, "
                     "'level': 3, 'policy': 'attack', 'set': {'setup.items.1': 4}, %s}",
                     more);
}

TEST(a_campaign_carries_wounds_items_and_levels_over)
{
    json_t *untended = marsh_with("'heal_with': 'nothing'");
    json_t *potions = marsh_with("'heal_with': 'items', 'heal_below': 0.7");

    ck_assert_double_lt(number_at(untended, "fights.2.hp"), number_at(untended, "fights.0.hp"));
    ck_assert_double_ge(number_at(untended, "supplies.0.left"), 4);
    ck_assert_double_lt(number_at(potions, "supplies.0.left"), 4);
    ck_assert_double_gt(number_at(entry_with(potions, "items", "name", "Potion"), "spent"), 1);
    ck_assert_double_gt(number_at(potions, "fights_survived"),
                        number_at(untended, "fights_survived"));
    ck_assert_double_gt(number_at(potions, "members.0.level"), 3);
}
END_TEST

#define SIM "{'study': 'sim', 'troop': 1, "

static const struct {
    const char *example, *request, *cause;
} refusals[] = {
    { "rpgmaker", "{'study': 'sin'}", "did you mean \"sim\"" },
    { "rpgmaker", "{'study': 'sim', 'troop': 'Tide Window'}", "nearest are \"The Tide Widow\"" },
    { "rpgmaker", SIM "'batles': 5}", "did you mean \"battles\"" },
    { "rpgmaker", SIM "'battles': 0}", "/battles" },
    { "rpgmaker", SIM "'level': 31}", "from 1 to 30" },
    { "rpgmaker", SIM "'seed': 9007199254740991, 'battles': 2}", "2^53" },
    { "rpgmaker", SIM "'policy': 'serch'}", "did you mean \"search\"" },
    { "rpgmaker", SIM "'policy': {'name': 'search', 'budget': 0}}", "/policy/budget" },
    { "rpgmaker", SIM "'policy': {'name': 'attack', 'budget': 5}}", "unknown field \"budget\"" },
    { "rpgmaker", SIM "'policy': 'rules'}", "list of rules" },
    { "rpgmaker", SIM "'opponent': 'attack'}", "no second seat" },
    { "rpgmaker", SIM "'set': {'enemy.1.hp': 1}}", "the tables are actors, enemies" },
    { "rpgmaker", SIM "'set': {'enemies.Marsh Cat.hp': 1}}", "\"Marsh Rat\"" },
    { "rpgmaker", SIM "'set': {'enemies.1.hpp': 1}}", "the nearest are \"hp\"" },
    { "rpgmaker", SIM "'set': {'enemies.1.params.8': 1}}", "list of 8" },
    { "rpgmaker", SIM "'set': {'enemies.1.exp.x': 1}}", "should end before" },
    { "rpgmaker", SIM "'set': {'enemies.1': 1}}", "name a field too" },
    { "rpgmaker", SIM "'set': {'enemies.1.hp': 'lots'}}", "cannot be \"lots\"" },
    { "rpgmaker", SIM "'set': {'enemies.1.params': []}}", "the edited game does not load" },
    { "rpgmaker", SIM "'set': {'setup.max_turn': 3}}", "did you mean \"max_turns\"" },
    { "rpgmaker", SIM "'ban': ['Embr']}", "\"Ember\"" },
    { "rpgmaker", SIM "'ban': ['1']}", "skills.1 or items.1" },
    { "rpgmaker", SIM "'precision': 0.01, 'shard': {'index': 1, 'count': 2}}", "/shard" },
    { "rpgmaker", "{'study': 'compare', 'troop': 1}", "at least one variant" },
    { "rpgmaker",
      "{'study': 'sweep', 'troop': 1, 'vary': [{'path': 'enemies.1.hp', 'from': 1, "
      "'to': 1e9, 'step': 1}]}",
      "the limit is 2500" },
    { "rpgmaker", "{'study': 'sweep', 'troop': 1, 'vary': [{'path': 'level', 'from': 9, 'to': 2}]}",
      "lower value to a higher" },
    { "rpgmaker", "{'study': 'solve', 'troop': 1, 'vary': [{'path': 'level'}]}", "one target" },
    { "rpgmaker", "{'study': 'solve', 'troop': 1, 'turns': 3, 'vary': [{'path': 'enemies.1.mp'}]}",
      "give the values" },
    { "rpgmaker", "{'study': 'campaign', 'encounters': [{'troop': 1, 'weight': 0}]}", "weight" },
    { "phase", "{'study': 'sim', 'hero': 'Quill'}", "/hero: in the phase ruleset a party" },
    { "phase", "{'study': 'solve', 'turns': 3, 'vary': [{'path': 'troop'}]}", "range of numbers" },
    { "phase", "{'study': 'matchups'}", "for duels" },
    { "phase", "{'study': 'sim', 'ban': ['Apple Tar']}", "nearest are \"Apple Tart\"" },
    { "phase", "{'study': 'sim', 'set': {'setup.items.Aple': 1}}", "/set/setup.items.Aple: " },
    { "phase", "{'study': 'sim', 'setup': {'troop': 'x'}, 'set': {'setup.items.Honey Drop': 1}}",
      "/setup/troop: " },
    { "duel", "{'study': 'campaign', 'troops': ['Bram']}", "nothing carries over" },
    { "duel", "{'study': 'sim', 'troop': 'Bram', 'level': 3}", "no levels" },
    { "duel", "{'study': 'sim', 'troop': 'Bram', 'policy': 'auto'}", "attack, reactive, search" },
};

LOOP_TEST(a_wrong_request_is_told_its_cause, COUNT_OF(refusals))
{
    const char *told = refusal_of(refusals[_i].example, refusals[_i].request);

    assert_contains(told, refusals[_i].cause);
}
END_TEST
