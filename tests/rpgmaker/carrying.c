/* A party that goes from one battle to the next: a stored one, and that of a campaign. */
#include "proto/fray-bot.h"
#include "proto/log.h"
#include "tests/rpgmaker/client.h"

#define VENOM "States/3"
#define DRINK "{'action': 'item', 'id': 1, 'target': 0}"
#define WOUNDED "{'items': {'1': 2}, 'gold': 1, 'party': [{'actor': 1, 'hp': 500}]}"

static void make_weak_dummy(int mode)
{
    new_game(mode);
    edit(DUMMY,
         "{'exp': 50, 'gold': 9, 'dropItems': [{'kind': 2, 'dataId': 1, 'denominator': 1}]}");
    edit("Weapons/1", "{}");
    set_param(DUMMY, MHP, 100);
}

LOOP_TEST(a_victory_flows_back_with_loot_and_levels, MODES)
{
    make_weak_dummy(_i);
    page(AT_THE_START);
    line(0, VARIABLES, "[1, 1, 1, 0, 1]");
    line(0, MEMBER, "[2, 0, false]");
    add_trait(BO, FLAG, AUTO_BATTLE, 1);
    start_party(WOUNDED);
    for (int round = 0; round < 2; round++) {
        enlist("{'troop': 1, 'switches': [3]}");
        while (!current->outcome)
            play(ATTACK);
        dismiss();
    }
    assert_shown("party.0.hp", "500");
    assert_shown("party.0.exp", "100");
    assert_shown("party.1.level", "2");
    assert_shown("gold", "19");
    assert_shown("weapons", "{'1':2}");
    assert_shown("switches", "[3]");
    assert_shown("variables", "{'1':2}");
    play("{'action': 'equip', 'member': 1, 'slot': 0, 'id': 1}");
}
END_TEST

LOOP_TEST(an_escape_keeps_what_was_used_and_gives_nothing, MODES)
{
    make_weak_dummy(_i);
    start_party(WOUNDED);
    enlist(ALONE);
    play(DRINK);
    play(ESCAPE);
    dismiss();
    assert_shown("party.0.hp", "600");
    assert_shown("items", "{'1':1}");
    assert_shown("gold", "1");
    assert_shown("status", "'awaiting'");
}
END_TEST

LOOP_TEST(a_defeat_ends_the_game, MODES)
{
    new_game(_i);
    set_formula(TRICK, "500");
    add_action(DUMMY, 3, 5);
    start_party(WOUNDED);
    enlist("{'troop': 1, 'advantage': 'surprise'}");
    dismiss();
    assert_shown("party.0.hp", "0");
    assert_shown("outcome", "'defeat'");
}
END_TEST

LOOP_TEST(a_timeout_flows_back_after_the_clean_up, MODES)
{
    new_game(_i);
    edit(VENOM, "{'removeAtBattleEnd': true}");
    add_effect(POTION, ADD_STATE, 3, 1);
    add_effect(POTION, ADD_BUFF, ATK, 99);
    start_party(WOUNDED);
    enlist("{'troop': 1, 'max_turns': 2}");
    play(DRINK);
    while (!current->outcome)
        play(USE_TRICK);
    assert_shown("party.0.states", "[3]");
    dismiss();
    assert_shown("party.0.hp", "600");
    assert_shown("party.0.tp", "0");
    assert_shown("party.0.states", "[]");
    assert_shown("party.0.params.2", "10");
    assert_shown("status", "'awaiting'");
}
END_TEST

LOOP_TEST(an_error_leaves_the_party_as_it_was, ENGINES)
{
    new_game(_i);
    page(AT_TURN_END);
    line(0, TRANSFORM, "[0, 9]");
    start_party(WOUNDED);
    enlist(ALONE);
    play(DRINK);
    assert_shown("outcome", "'error'");
    dismiss();
    assert_shown("party.0.hp", "500");
    assert_shown("items", "{'1':2}");
    assert_shown("status", "'awaiting'");
}
END_TEST

LOOP_TEST(the_last_blows_event_runs_on_the_map_in_mv_and_never_in_mz, ENGINES)
{
    make_weak_dummy(_i);
    add_effect("Skills/1", START_EVENT, 1, 0);
    common_event(1);
    line(0, SWITCHES, "[1, 1, 0]");
    start_party("{}");
    enlist(ALONE);
    play(ATTACK);
    assert_shown("switches", "[]");
    dismiss();
    assert_shown("switches", BY_ENGINE("[1]", "[]"));
}
END_TEST

TEST(a_stored_party_brings_its_own_members_and_bag)
{
    new_game(MV);
    start_party(WOUNDED);
    assert_contains(
        setup_refusal("{'troop': 1, 'gold': 5}", (struct setup_context){ .party = current }),
        "invalid /gold: a stored party brings its own members, bag and gold");
}
END_TEST

/* Wins the current battle, and stops where the next one is about to open. */
static void carry_on(struct interlude interlude)
{
    struct problem problem = { 0 };
    struct node root = node_root(test_json(PAIR), NULL, &problem);
    struct fray_setup *next =
        codec_of(the_game())
            ->read_setup(the_game(), &root, &(struct setup_context){ .carried = true });

    advance();
    play(ATTACK);
    assert_shown("outcome", "'victory'");
    struct fray_battle *ended = current;

    current = memory_new(1, next->battle_size);
    the_game()->rules->carry(ended, &interlude, next, 1, current, NULL);
    fray_battle_free(ended);
    fray_setup_free(next);
    json_decref(root.json);
}

static const struct {
    struct interlude interlude;
    const char *hp, *mp, *items;
} interludes[] = {
    { { .heal_below = 0.5 }, "100", "100", "{'1':9}" },
    { { .heal_below = 0.5, .use_items = true }, "500", "100", "{'1':5}" },
    { { .heal_below = 0.5, .use_skills = true }, "400", "20", "{'1':9}" },
    { { .heal_below = 0.5, .use_skills = true, .use_items = true }, "500", "20", "{'1':8}" },
    { { .heal_below = 0.1, .use_skills = true, .use_items = true }, "100", "100", "{'1':9}" },
};

LOOP_TEST(a_campaign_heals_with_the_cheapest_skill_and_then_items, COUNT_OF(interludes))
{
    make_weak_dummy(MV);
    edit(TRICK, "{'scope': 7, 'mpCost': 90, 'damage': {'type': 3, 'formula': '900'}}");
    edit(FEINT, "{'scope': 7, 'mpCost': 40, 'damage': {'type': 3, 'formula': '150'}}");
    prepare("{'troop': 1, 'items': {'1': 9}, 'party': [{'actor': 1, 'hp': 100}]}",
            (struct setup_context){ .carried = true });
    carry_on(interludes[_i].interlude);
    assert_shown("party.0.hp", interludes[_i].hp);
    assert_shown("party.0.mp", interludes[_i].mp);
    assert_shown("items", interludes[_i].items);
}
END_TEST

LOOP_TEST(a_campaign_carries_its_party_and_revives_the_dead, MODES)
{
    make_weak_dummy(_i);
    edit("Items/2", "{'scope': 9}");
    add_effect("Items/2", REMOVE_STATE, 1, 1);
    prepare("{'troop': 1, 'items': {'2': 1}, 'party': [{'actor': 3}, {'actor': 4, 'hp': 0}]}",
            (struct setup_context){ .carried = true });
    carry_on((struct interlude){ .heal_below = 0.5, .use_items = true });
    advance();
    assert_shown("party.0.actor", "3");
    assert_shown("party.0.level", "2");
    assert_shown("party.1.hp", "1");
    assert_shown("troop.0.hp", "100");
    assert_shown("gold", "9");
    assert_shown("status", "'awaiting'");
}
END_TEST

LOOP_TEST(a_party_can_die_on_the_way_to_its_next_fight, 2)
{
    make_weak_dummy(MZ);
    edit("System", "{'optSlipDeath': true}");
    add_trait(VENOM, EX_PARAM, HRG, -0.25);
    prepare("{'troop': 1, 'party': [{'actor': 1, 'states': [3]}]}",
            (struct setup_context){ .carried = true });
    carry_on((struct interlude){ .steps = 79 + _i });
    assert_shown("party.0.hp", _i ? "0" : "250");
    assert_shown("outcome", _i ? "'defeat'" : "absent");
}
END_TEST

TEST(a_saved_party_cannot_stand_in_for_a_battle)
{
    struct writer saved = { 0 };
    struct problem problem = { 0 };
    char error[PROBLEM_TEXT_SIZE] = "";

    new_game(MV);
    start_party("{}");
    battle_save(&saved, current);
    ck_assert_ptr_null(fray_battle_restore(the_game(), writer_text(&saved), error, sizeof error));
    assert_contains(error, "a party, not a battle");
    json_t *log = test_json("{'format': 1, 'ruleset': 'rpgmaker', 'time': 0, "
                            "'moves': [{'time': 0, 'policy': 'attack', 'seed': 1}]}");

    json_object_set_new(log, "snapshot", json_loads(saved.bytes, 0, NULL));
    ck_assert_ptr_null(log_replay(&native_backend, the_game(), log, NULL, &problem));
    ck_assert_str_eq(problem.pointer, "/snapshot");
    json_decref(log);
    text_release(&saved);
}
END_TEST

TEST(a_saved_battle_cannot_stand_in_for_a_party)
{
    struct writer saved = { 0 };
    struct problem problem = { 0 };
    json_t *log = test_json("{'format': 1, 'ruleset': 'rpgmaker', 'time': 0, 'seed': 1, "
                            "'setup': {'troop': 1}, 'moves': []}");

    new_game(MV);
    start(ALONE);
    battle_save(&saved, current);
    json_object_set_new(log, "party", json_loads(writer_text(&saved), 0, NULL));
    ck_assert_ptr_null(log_replay(&native_backend, the_game(), log, NULL, &problem));
    ck_assert_str_eq(problem.pointer, "/party");
    json_decref(log);
    text_release(&saved);
}
END_TEST
