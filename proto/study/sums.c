#include "proto/study/sums.h"

#include "core/units.h"
#include "proto/study/scenario.h"
#include "proto/view.h"

#include <stdio.h>
#include <stdlib.h>

enum { KEY_SIZE = 1024 };

static json_t *sample_json(struct sample sample)
{
    return json_pack("{s:I, s:I}", "battles", (json_int_t)sample.battles, "seed",
                     (json_int_t)sample.seed);
}

static json_t *outcome_sums(const struct tally *tally)
{
    json_t *sums = json_object();

    for (enum fray_outcome outcome = FRAY_VICTORY; outcome <= FRAY_TIE; outcome++) {
        if (tally->outcomes[outcome].battles)
            json_object_set_new(sums, outcome_name(outcome), sample_json(tally->outcomes[outcome]));
    }
    return sums;
}

static json_t *length_sums(const struct tally *tally)
{
    json_t *sums = json_object();
    char key[KEY_SIZE];

    for (size_t turns = 0; turns < tally->length_count; turns++) {
        if (!tally->lengths[turns].battles)
            continue;
        json_t *length = sample_json(tally->lengths[turns]);

        snprintf(key, sizeof key, "%010zu", turns);
        json_object_set_new(length, "id", json_integer((json_int_t)turns));
        json_object_set_new(sums, key, length);
    }
    return sums;
}

static json_t *error_sums(const struct tally *tally)
{
    json_t *sums = json_object();

    for (size_t i = 0; i < tally->fault_count; i++) {
        const struct fault_sample *fault = &tally->faults[i];
        char cause[FAULT_TEXT_SIZE];
        json_t *error =
            json_pack("{s:s}", "cause", cause_text(tally->game, fault->cause, fault->row, cause));

        json_object_update_new(error, sample_json(fault->sample));
        json_object_set_new(sums, cause, error);
    }
    return sums;
}

/* The key is what the notice says, since an edited game may number its notices otherwise. */
void sums_set_notice(json_t *sums, const struct fray_game *game, const struct notice *notice,
                     int64_t battles)
{
    struct writer text = { 0 };

    write_notice(&text, game, notice);
    json_t *json = json_loadb(text.bytes, text.size, 0, NULL);

    json_object_set_new(json, "battles", json_integer(battles));
    json_object_set_new(sums, writer_text(&text), json);
    free(text.bytes);
}

static json_t *notice_sums(const struct tally *tally)
{
    static const struct notice more = {
        .code = "more_notices",
        .level = NOTICE_UNMODELLED,
        .message = "battles met more than they can list; fray check lists everything",
    };
    const struct fray_game *game = tally->game;
    json_t *sums = json_object();

    for (uint32_t i = 0; i < game->notice_count; i++) {
        if (game->notices[i].everywhere)
            sums_set_notice(sums, game, &game->notices[i], tally->battles);
        else if (tally->notices[i])
            sums_set_notice(sums, game, &game->notices[i], tally->notices[i]);
    }
    if (tally->more_notices)
        sums_set_notice(sums, game, &more, tally->more_notices);
    return sums;
}

static json_t *counts_json(struct rate_counts counts)
{
    return json_pack("{s:I, s:I}", "battles", (json_int_t)counts.battles, "wins",
                     (json_int_t)counts.wins);
}

static json_t *twin_sums(const struct twins *twins)
{
    if (!twins->won.battles && !twins->lost.battles)
        return NULL;
    return json_pack("{s:o, s:o, s:o}", "won", counts_json(twins->won), "lost",
                     counts_json(twins->lost), "extra", counts_json(twins->extra));
}

static struct rate_counts counts_in(const json_t *twins, const char *key)
{
    const json_t *counts = json_object_get(twins, key);

    return (struct rate_counts){ sums_count(counts, "battles"), sums_count(counts, "wins") };
}

struct twins sums_twins(const json_t *sums)
{
    const json_t *twins = json_object_get(sums, "twins");

    return (struct twins){ counts_in(twins, "won"), counts_in(twins, "lost"),
                           counts_in(twins, "extra") };
}

json_t *sums_of_tally(const struct tally *tally)
{
    return json_pack("{s:I, s:I, s:I, s:I, s:o, s:o, s:o, s:o, s:o*}", "battles",
                     (json_int_t)tally->battles, "draws", (json_int_t)tally->draws, "turns",
                     (json_int_t)tally->turns, "turn_squares", (json_int_t)tally->turn_squares,
                     "outcomes", outcome_sums(tally), "lengths", length_sums(tally), "errors",
                     error_sums(tally), "notices", notice_sums(tally), "twins",
                     twin_sums(&tally->twins));
}

/* Adds a row unless nothing was counted for it. */
static void add_row(json_t *rows, const struct details *details, struct row row, enum side side)
{
#define X(constant, name) name,
    static const char *const names[] = { DETAILS(X) };
#undef X
    const struct fray_game *game = details->game;
    const int64_t *counts = details_row(details, row, side);
    json_t *sums = NULL;
    char key[KEY_SIZE];

    for (int i = 0; i < DETAIL_COUNT; i++) {
        if (!counts[i])
            continue;
        sums = sums ? sums : json_object();
        json_object_set_new(sums, names[i], json_integer(counts[i]));
    }
    if (!sums)
        return;
    snprintf(key, sizeof key, "%d %02d %010d", (int)side, row.table, row.id);
    json_object_set_new(rows, key,
                        json_pack("{s:{s:s, s:s?, s:o?, s:s?}, s:o}", "row", "side",
                                  side_name(side), "table", game->tables[row.table].label, "id",
                                  row_json(game, row), "name", game_name(game, row), "counts",
                                  sums));
}

json_t *sums_of_details(const struct details *details)
{
    json_t *units = json_object();
    json_t *rows = json_object();
    json_t *sums = json_pack("{s:o, s:o, s:I, s:I}", "units", units, "rows", rows, "exp",
                             (json_int_t)details->exp, "gold", (json_int_t)details->gold);

    for (enum side side = SIDE_PARTY; side <= SIDE_TROOP; side++) {
        const struct side_details *totals = &details->sides[side - SIDE_PARTY];

        json_object_set_new(sums, side_name(side),
                            json_pack("{s:I, s:I, s:I}", "unit_turns",
                                      (json_int_t)totals->unit_turns, "blows",
                                      (json_int_t)totals->blows, "harm", (json_int_t)totals->harm));
        for (struct row row = { TABLE_HEROES, 0 }; row.table < TABLE_LIMIT; row.table++) {
            for (row.id = 0; row.id < details->game->tables[row.table].count; row.id++)
                add_row(row.table <= TABLE_ENEMIES ? units : rows, details, row, side);
        }
    }
    return sums;
}

json_t *sums_of_lines(const struct policy *policy, const uint64_t *fired)
{
    json_t *sums = json_object();
    char key[KEY_SIZE];

    for (size_t i = 0; i < policy->line_count; i++) {
        snprintf(key, sizeof key, "%010zu", i);
        json_object_set_new(
            sums, key,
            json_pack("{s:s, s:I}", "rule", policy->lines[i], "fired", (json_int_t)fired[i]));
    }
    return sums;
}

static int64_t add_count(const char *key, int64_t had, int64_t more)
{
    if (strcmp(key, "seed") == 0)
        return more < had ? more : had;
    if (strcmp(key, "id") != 0)
        count_up(&had, more);
    return had;
}

void sums_add(json_t *sums, json_t *more)
{
    EACH_JSON_MEMBER(key, value, more) {
        json_t *had = json_object_get(sums, key);

        if (!had)
            json_object_set_new(sums, key, json_deep_copy(value));
        else if (json_is_object(had))
            sums_add(had, value);
        else if (json_is_integer(had))
            json_integer_set(had,
                             add_count(key, json_integer_value(had), json_integer_value(value)));
    }
}

void sums_add_findings(json_t *sums, const struct tally *tally)
{
    json_t *findings = json_pack("{s:I, s:o, s:o}", "battles", (json_int_t)tally->battles, "errors",
                                 error_sums(tally), "notices", notice_sums(tally));

    sums_add(sums, findings);
    json_decref(findings);
    /* Among many scenarios, a seed alone does not say which battle to replay. */
    EACH_JSON_MEMBER(cause, error, json_object_get(sums, "errors"))
        json_object_del(error, "seed");
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

json_t *sums_list(json_t *object)
{
    const char **keys = (const char **)memory_new(json_object_size(object), sizeof *keys);
    json_t *list = json_array();
    size_t count = 0;

    EACH_JSON_MEMBER(key, value, object)
        keys[count++] = key;
    qsort((void *)keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        json_array_append(list, json_object_get(object, keys[i]));
    free((void *)keys);
    return list;
}
