/* A party between scripted battles is the game's own save, with all that plugins keep in it. */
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
    if (!party->is_party || !party->head.awaited || report_asks_choice(scripted_latest(party)))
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

void scripted_write_options(struct writer *writer, const struct fray_battle *party)
{
    const json_t *options = json_object_get(((const struct live_battle *)party)->party, "options");

    write_json(writer, options ? options : json_null());
}
