#include "proto/study/warnings.h"

#include "proto/codec.h"
#include "proto/lookup.h"
#include "proto/study/edits.h"

#include <string.h>

#define NO_EFFECT "no_effect"

/* `reasons` has, for each what-if, true once it can touch a scenario, and else why it cannot. */
static void note_row(const struct scenario *scenario, const char *what_if, struct row row)
{
    const struct codec *codec = codec_of(scenario->game);
    json_t *reasons = scenario->base->idle_edits;
    const char *name = game_name(scenario->game, row);
    const char *why = NULL;

    if (!name || json_is_true(json_object_get(reasons, what_if)))
        return;
    if (codec->why_idle)
        why = codec->why_idle(scenario->setup, row, scenario->base->carried);
    json_object_set_new(reasons, what_if,
                        why ? json_sprintf("%s (%s %d) %s", name,
                                           scenario->game->tables[row.table].label, row.id, why)
                            : json_true());
}

static void note_bans(const struct scenario *scenario, const char *path, int32_t table)
{
    json_t *bans = value_at(scenario->setup_json, path);

    for (size_t i = 0; i < json_array_size(bans); i++) {
        struct node ban = node_root(json_array_get(bans, i), NULL, &(struct problem){ 0 });
        struct row row = { table, read_row(&ban, &scenario->game->tables[table]) };
        const char *name = game_name(scenario->game, row);
        json_t *what_if = json_sprintf("The ban on %s", name ? name : "");

        note_row(scenario, json_string_value(what_if), row);
        json_decref(what_if);
    }
}

void note_warnings(struct scenario_base *base, const struct scenario *scenario)
{
    const struct codec *codec = codec_of(scenario->game);
    json_t *dropped =
        codec->list_dropped ? codec->list_dropped(scenario->setup, scenario->setup_json) : NULL;

    if (!base->dropped) {
        base->dropped = json_object();
        base->idle_edits = json_object();
    }
    EACH_JSON_MEMBER(path, value, scenario->game_edits)
        note_row(scenario, path, row_of_path(scenario->base->game, path));
    note_bans(scenario, "ban.skills", TABLE_SKILLS);
    note_bans(scenario, "ban.items", TABLE_ITEMS);
    for (size_t i = 0; i < json_array_size(dropped); i++)
        json_object_set(scenario->base->dropped, text_at(json_array_get(dropped, i), ""),
                        json_true());
    json_decref(dropped);
}

/* Takes over the message. */
static void add_warning(json_t *list, const char *code, const char *path, json_t *message)
{
    json_array_append_new(
        list, json_pack("{s:s, s:s*, s:o}", "code", code, "path", path, "message", message));
}

json_t *list_warnings(const struct scenario_base *base, bool sees_all, bool is_scripted)
{
    json_t *list = json_array();

    EACH_JSON_MEMBER(key, value, base->idle_edits) {
        if (sees_all && json_is_string(value))
            add_warning(list, NO_EFFECT, key,
                        json_sprintf("%s cannot change the result%s: %s.", key,
                                     is_scripted ? ", unless through a plugin" : "",
                                     json_string_value(value)));
    }
    EACH_JSON_MEMBER(key, value, base->dropped)
        add_warning(list, "dropped", NULL, json_string(key));
    return list;
}

static void warn_once(json_t *result, const char *path, const char *before, const char *after)
{
    json_t *warnings = json_object_get(result, "warnings");

    if (!entry_named(warnings, "path", path))
        add_warning(warnings, NO_EFFECT, path, json_sprintf("%s%s%s", before, path, after));
}

static void warn_of_axis(json_t *result, const char *path)
{
    warn_once(result, path, "Every value of ",
              " gave exactly the same results, so it may have no bearing on this fight.");
}

static bool are_alike(json_t *one, json_t *other, const char *const *fields)
{
    for (; *fields; fields++) {
        if (!json_equal(value_at(one, *fields), value_at(other, *fields)))
            return false;
    }
    return true;
}

/* The last axis changes fastest, so cells that differ only in this one lie `stride` apart. */
static void check_axis(json_t *result, json_t *axis, size_t stride)
{
    json_t *cells = value_at(result, "cells");
    size_t count = json_array_size(value_at(axis, "values"));

    for (size_t i = 0; count > 1 && i < json_array_size(cells); i++) {
        size_t first = i - i / stride % count * stride;

        if (!are_alike(json_array_get(cells, i), json_array_get(cells, first),
                       WORDS("outcomes", "turns")))
            return;
    }
    if (count > 1 && json_array_size(cells) >= count * stride)
        warn_of_axis(result, text_at(axis, "path"));
}

/* Where every battle is won, or every one lost, values can differ and still give the same rate. */
static void check_probes(json_t *result, json_t *probes)
{
    double first = number_at(probes, "0.measure.value");

    for (size_t i = 1; i < json_array_size(probes); i++) {
        if (number_at(json_array_get(probes, i), "measure.value") != first)
            return;
    }
    if (json_array_size(probes) > 1 && first != 0 && first != 1)
        warn_of_axis(result, text_at(result, "path"));
}

static void check_variant(json_t *result, json_t *variant)
{
    if (are_alike(variant, value_at(result, "variants.0"), WORDS("outcomes", "turns", "hp_left")))
        warn_once(result, text_at(variant, "name"), "The variant \"",
                  "\" gave exactly the same results as the baseline, so it may have no bearing on "
                  "this fight.");
}

void warn_of_sameness(json_t *result)
{
    json_t *variants = value_at(result, "variants");
    size_t width = json_array_size(value_at(result, "axes.1.values"));

    if (!value_at(result, "warnings") || json_is_true(value_at(result, "interrupted")))
        return;
    check_axis(result, value_at(result, "axes.0"), width ? width : 1);
    check_axis(result, value_at(result, "axes.1"), 1);
    check_probes(result, value_at(result, "probes"));
    for (size_t i = 1; i < json_array_size(variants); i++)
        check_variant(result, json_array_get(variants, i));
}
