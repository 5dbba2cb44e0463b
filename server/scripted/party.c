/* A party between scripted battles is the game's own save, with all that plugins keep in it. */
#include "proto/lookup.h"
#include "server/scripted/battle.h"
#include "server/scripted/report.h"

json_t *scripted_party_save(const struct live_battle *battle)
{
    return json_object_get(battle->party, "save");
}

/* It follows from the party's seed, and not from a battle's, which its end makes public. */
uint64_t scripted_party_next_seed(const struct live_battle *party)
{
    return rng_derive((uint64_t)report_count(party->origin, "seed"), 1);
}

static void start_from_save(struct live_battle *party, uint64_t seed)
{
    json_t *origin = json_copy(party->origin);

    json_object_set_new(origin, "setup", json_pack("{s:O?}", "save", scripted_party_save(party)));
    json_object_set_new(origin, "seed", json_integer((json_int_t)seed));
    json_decref(party->origin);
    party->origin = origin;
    json_array_clear(party->inputs);
    party->earlier_draws = (int64_t)party->head.rng.draws;
}

/* A save does not hold the event that waits for a choice. */
bool scripted_party_rebase(struct live_battle *party, uint64_t seed)
{
    if (!party->head.is_party || !party->head.awaited || report_asks_choice(scripted_latest(party)))
        return false;
    json_t *report = json_copy(scripted_latest(party));

    start_from_save(party, seed);
    json_object_set_new(report, "draws", json_integer(0));
    json_array_set_new(party->reports, 0, report);
    return true;
}

bool scripted_can_fight(const struct fray_battle *party, struct problem *problem)
{
    return !report_asks_choice(scripted_latest((const struct live_battle *)party)) ||
           problem_raise(problem, PROBLEM_CONFLICT, "the party has a choice to answer first");
}

void scripted_absorb(struct fray_battle *head, const struct fray_battle *fought)
{
    struct live_battle *party = (struct live_battle *)head;
    json_t *after = ((const struct live_battle *)fought)->party;
    json_t *report = json_object_get(after, "report");

    /* Where the game crashed, its player would load the last save. */
    if (!report)
        return;
    json_decref(party->party);
    party->party = json_incref(after);
    start_from_save(party, scripted_party_next_seed(party));
    json_array_set(party->reports, 0, report);
    scripted_refresh(party);
}

static json_t *describe_members(const json_t *state, const char *const *fields)
{
    json_t *members = json_array();

    EACH_JSON_ITEM(index, member, json_object_get(state, "party"))
        json_array_append_new(members, json_pick(member, fields));
    return members;
}

static bool is_native_setup(const struct fray_game *game, json_t *json)
{
    struct node node = node_root(json, NULL, &(struct problem){ 0 });

    fray_setup_free(codec_of(game)->parties->read_setup(game, &node));
    return node_ok(&node);
}

/*
 * The scripts load the save. The plain fields are for the native side of a study, and name only the
 * members where plugins allow what the stock rules do not, such as more slots or a larger bag.
 */
json_t *scripted_describe_party(const struct fray_battle *head)
{
    const struct live_battle *party = (const struct live_battle *)head;
    json_t *state = json_object_get(scripted_latest(party), "state");
    json_t *plain =
        json_pick(state, WORDS("items", "weapons", "armors", "gold", "switches", "variables"));

    json_object_set_new(plain, "party",
                        describe_members(state, WORDS("actor", "class", "level", "exp", "equips",
                                                      "skills", "states", "hp", "mp")));
    if (!is_native_setup(head->game, plain)) {
        json_object_clear(plain);
        json_object_set_new(plain, "party", describe_members(state, WORDS("actor")));
    }
    json_t *setup = json_deep_copy(plain);

    json_object_set_new(setup, "saved",
                        json_pack("{s:s, s:O?, s:o}", "name", "a stored party", "contents",
                                  scripted_party_save(party), "setup", json_deep_copy(plain)));
    json_decref(plain);
    return setup;
}

void scripted_write_options(struct writer *writer, const struct fray_battle *party)
{
    const json_t *options = json_object_get(((const struct live_battle *)party)->party, "options");

    write_json(writer, options ? options : json_null());
}
