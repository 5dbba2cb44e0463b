/* What a finished curve shows. It is the explorer who is judged, as rushing is meant to be hard. */
#include "proto/lookup.h"
#include "proto/study/curve.h"
#include "proto/writer.h"

#include <math.h>
#include <stdlib.h>

enum { SHORTEST_STRETCH = 3, NAMED_GEAR_LIMIT = 4 };

#define SPIKE_CHANCE (2.0 / 3)
#define SURE_CHANCE 0.98
#define UNHURT 0.75

json_t *curve_stop_name(json_t *stop)
{
    const char *troop = text_at(stop, "encounters.0.name");
    const char *place = text_at(stop, "place");

    if (strcmp(text_at(stop, "how"), "event") != 0)
        return json_sprintf("Battles in %s", *place ? place : "the field");
    return *troop ? json_string(troop)
                  : json_sprintf("Troop %.0f", number_at(stop, "encounters.0.troop"));
}

/* Takes over the message. */
static json_t *finding(const char *kind, size_t first, size_t last, json_t *message)
{
    return json_pack("{s:s, s:I, s:I, s:o}", "kind", kind, "from", (json_int_t)first + 1, "to",
                     (json_int_t)last + 1, "message", message);
}

static void find_spike(json_t *findings, json_t *stop, size_t index)
{
    json_t *record = value_at(stop, "explore");
    struct writer text = { 0 };

    if (!value_at(record, "chance") || number_at(record, "chance.value") >= SPIKE_CHANCE ||
        json_is_true(value_at(stop, "can_lose")))
        return;
    write_format(&text,
                 "Stop %zu, %s%s: a player who explores arrives at level %.0f and gets through "
                 "%.0f%% of the time. ",
                 index + 1, text_at(stop, "name"),
                 json_is_true(value_at(stop, "optional")) ? " (optional)" : "",
                 number_at(record, "level"), 100 * number_at(record, "chance.value"));
    if (value_at(record, "grind"))
        write_format(&text, "It takes level %.0f",
                     number_at(record, "level") + number_at(record, "grind.levels"));
    if (value_at(record, "grind.battles"))
        write_format(&text, ", about %.0f more %s,", number_at(record, "grind.battles"),
                     number_at(record, "grind.battles") == 1 ? "battle" : "battles");
    write_format(&text, "%s",
                 value_at(record, "grind") ? " to reach 90%."
                                           : "More levels do not bring it to 90%.");
    json_array_append_new(findings,
                          finding("spike", index, index, json_string(writer_text(&text))));
    json_object_set_new(record, "spike", json_string("Spike"));
    free(text.bytes);
}

static bool needs_no_thought(json_t *stop)
{
    return number_at(stop, "explore.attacks_only.chance") >= SURE_CHANCE &&
           number_at(stop, "explore.attacks_only.hp_left") >= UNHURT;
}

static void find_stretches(json_t *findings, json_t *stops)
{
    for (size_t first = 0, end = 0; first < json_array_size(stops); first = end + 1) {
        for (end = first; needs_no_thought(json_array_get(stops, end));)
            end++;
        if (end - first >= SHORTEST_STRETCH)
            json_array_append_new(
                findings,
                finding("no_thought", first, end - 1,
                        json_sprintf("Stops %zu to %zu, from %s to %s: plain attacks win them all, "
                                     "and leave three quarters of the party's HP.",
                                     first + 1, end, text_at(json_array_get(stops, first), "name"),
                                     text_at(json_array_get(stops, end - 1), "name"))));
    }
}

static void find_spare_gold(json_t *findings, json_t *stops)
{
    size_t count = json_array_size(stops);
    size_t first = count;

    while (first && json_is_true(value_at(json_array_get(stops, first - 1), "explore.spare_gold")))
        first--;
    if (count - first >= SHORTEST_STRETCH)
        json_array_append_new(
            findings,
            finding("spare_gold", first, count - 1,
                    json_sprintf("From stop %zu, %s, the shops have nothing left that a player who "
                                 "explores needs, and the purse holds %.0f at the last stop.",
                                 first + 1, text_at(json_array_get(stops, first), "name"),
                                 number_at(json_array_get(stops, count - 1), "explore.gold"))));
}

/* One finding for each run of gear from the same place. */
static size_t find_dear_shop(json_t *findings, json_t *gear, size_t first)
{
    const char *place = text_at(json_array_get(gear, first), "place");
    json_t *goods = json_array();
    struct writer text = { 0 };
    size_t end = first;
    double earned = 0;

    write_format(&text, "In %s, nobody can afford ", *place ? place : "a shop");
    for (json_t *ware = NULL;
         (ware = json_array_get(gear, end)) && !strcmp(text_at(ware, "place"), place); end++) {
        if (end - first < NAMED_GEAR_LIMIT)
            write_format(&text, "%s%s (%.0f)", end > first ? ", " : "", text_at(ware, "name"),
                         number_at(ware, "price"));
        earned = fmax(earned, number_at(ware, "earned"));
        json_array_append(goods, ware);
    }
    if (end - first > NAMED_GEAR_LIMIT)
        write_format(&text, " and %zu more", end - first - NAMED_GEAR_LIMIT);
    write_format(&text,
                 ": while it would help, a player who explores has earned at most %.0f in all.",
                 earned);
    json_array_append_new(findings,
                          json_pack("{s:s, s:s, s:o, s:s}", "kind", "unaffordable", "place", place,
                                    "goods", goods, "message", writer_text(&text)));
    free(text.bytes);
    return end;
}

json_t *curve_findings(json_t *stops, json_t *gear)
{
    json_t *findings = json_array();

    for (size_t i = 0; i < json_array_size(stops); i++)
        find_spike(findings, json_array_get(stops, i), i);
    find_stretches(findings, stops);
    for (size_t first = 0; first < json_array_size(gear);)
        first = find_dear_shop(findings, gear, first);
    find_spare_gold(findings, stops);
    json_decref(gear);
    return findings;
}

static json_t *describe_save(json_t *save, const struct traveller_codec *codec,
                             struct traveller *const *travellers)
{
    json_t *entry = json_pick(save, WORDS("slot", "name", "map", "level", "error"));

    if (value_at(save, "error"))
        return entry;
    json_t *rush = codec->place_save(travellers[CURVE_RUSHER], save);
    json_t *explore = codec->place_save(travellers[CURVE_EXPLORER], save);

    json_object_update_new(entry,
                           json_pack("{s:I, s:O*, s:O*, s:O*}", "gold",
                                     (json_int_t)number_at(save, "setup.gold"), "stop",
                                     value_at(rush, "stop"), "rush_level", value_at(rush, "level"),
                                     "explore_level", value_at(explore, "level")));
    json_decref(rush);
    json_decref(explore);
    return entry;
}

json_t *curve_saves(struct story *story, struct traveller *const *travellers)
{
    json_t *saves = story_saves(story);

    for (size_t i = 0; i < json_array_size(saves); i++)
        json_array_set_new(
            saves, i,
            describe_save(json_array_get(saves, i), story->codec->travellers, travellers));
    return saves;
}
