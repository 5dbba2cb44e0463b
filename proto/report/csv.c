/* Reports for a spreadsheet: one table with plain numbers, whose titles are fields of the JSON. */
#include "proto/reader.h"
#include "proto/report/lookup.h"
#include "proto/report/report.h"

#include <stdlib.h>

#define ESTIMATE(path) path ".value", path ".low", path ".high"
#define BATTLE_FIELDS                                                            \
    "battles", ESTIMATE("win_rate"), ESTIMATE("turns.mean"), "outcomes.victory", \
        "outcomes.defeat", "outcomes.escape", "outcomes.timeout", "outcomes.error", "outcomes.tie"
#define RATING(role) role ".level_50", role ".level_90", ESTIMATE(role ".win_rate")

/* A spreadsheet would run text that starts like a formula, so such text gets an apostrophe. */
static void put_text(struct writer *out, const char *text)
{
    const char *start = text + strspn(text, " ");
    bool formula = *start && strchr("=+-@\t\r\n", *start);
    bool quoted = formula || strpbrk(text, "\",;\t\r\n");

    write_format(out, "%s%s", quoted ? "\"" : "", formula ? "'" : "");
    for (; *text; text++) {
        bool control = (unsigned char)*text < ' ' && !strchr("\t\r\n", *text);

        write_raw(out, control ? " " : text, 1);
        if (*text == '"')
            write_raw(out, text, 1);
    }
    write_format(out, "%s,", quoted ? "\"" : "");
}

static void put_value(struct writer *out, json_t *value)
{
    struct writer text = { 0 };

    if (json_is_integer(value)) {
        write_format(out, "%" JSON_INTEGER_FORMAT ",", json_integer_value(value));
    } else if (json_is_real(value)) {
        write_format(out, "%.10g,", json_real_value(value));
    } else if (!value || json_is_null(value) || json_is_string(value)) {
        put_text(out, text_at(value, ""));
    } else {
        write_json(&text, value);
        put_text(out, writer_text(&text));
        free(text.bytes);
    }
}

/* Each field was followed by a comma. */
static void end_record(struct writer *out)
{
    out->size--;
    write_raw(out, "\r\n", 2);
}

static void put_titles(struct writer *out, const char *const *paths)
{
    for (; *paths; paths++)
        put_text(out, *paths);
    end_record(out);
}

static void put_fields(struct writer *out, json_t *row, const char *const *paths)
{
    for (; *paths; paths++)
        put_value(out, value_at(row, *paths));
}

static void put_table(struct writer *out, json_t *rows, const char *const *paths)
{
    put_titles(out, paths);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        put_fields(out, json_array_get(rows, i), paths);
        end_record(out);
    }
}

static void put_grid(struct writer *out, json_t *result)
{
    json_t *axes = value_at(result, "axes");
    json_t *cell = NULL;
    size_t i = 0;

    for (size_t axis = 0; axis < json_array_size(axes); axis++)
        put_text(out, text_at(json_array_get(axes, axis), "path"));
    put_titles(out, WORDS(BATTLE_FIELDS));
    json_array_foreach(value_at(result, "cells"), i, cell) {
        for (size_t axis = 0; axis < json_array_size(axes); axis++)
            put_value(out, json_array_get(value_at(cell, "values"), axis));
        put_fields(out, cell, WORDS(BATTLE_FIELDS));
        end_record(out);
    }
}

/* A column for each flag, holding the seed that shows it. */
static void put_audit(struct writer *out, json_t *result)
{
    const char *const *paths = WORDS("id", "name", "level", RATING("weak"), RATING("strong"),
                                     "hits_to_kill", "hits_to_be_killed");
    const char *const *names = WORDS("unwinnable", "endless", "attack_only", "crashes");
    json_t *troop = NULL;
    size_t i = 0;

    for (const char *const *path = paths; *path; path++)
        put_text(out, *path);
    for (const char *const *name = names; *name; name++)
        write_format(out, "%s.level,%s.seed,", *name, *name);
    end_record(out);
    json_array_foreach(value_at(result, "troops"), i, troop) {
        json_t *flags = value_at(troop, "flags");
        size_t next = 0;

        put_fields(out, troop, paths);
        for (const char *const *name = names; *name; name++) {
            bool raised = strcmp(text_at(json_array_get(flags, next), "flag"), *name) == 0;

            put_fields(out, raised ? json_array_get(flags, next++) : NULL, WORDS("level", "seed"));
        }
        end_record(out);
    }
}

static void put_measure(struct writer *out, const char *section, json_t *row, const char *field)
{
    put_text(out, section);
    put_fields(out, row, WORDS("side", "id"));
    put_value(out, value_at(row, value_at(row, "rule") ? "rule" : "name"));
    put_text(out, field);
    put_value(out, value_at(row, field));
    end_record(out);
}

/* A simulation has several tables, so it is written as one measure to a record. */
static void put_sim(struct writer *out, json_t *result)
{
    const char *const *fields =
        WORDS(BATTLE_FIELDS, "turns.total", "turns.min", "turns.median", "turns.p90", "turns.max",
              "draws", "rewards.exp", "rewards.gold", "hits_to_kill", "hits_to_be_killed");
    const char *const *lists =
        WORDS("members", "skills", "items", "states", "rewards.drops", "rules");
    const char *key = NULL;
    json_t *value = NULL;
    json_t *row = NULL;
    size_t i = 0;

    put_titles(out, WORDS("section", "side", "id", "name", "measure", "value"));
    for (; *fields; fields++) {
        if (value_at(result, *fields))
            put_measure(out, "summary", result, *fields);
    }
    json_array_foreach(value_at(result, "turns.histogram"), i, row) {
        write_format(out, "turns,,%.0f,,battles,%.0f,", number_at(row, "turns"),
                     number_at(row, "battles"));
        end_record(out);
    }
    for (; *lists; lists++) {
        json_array_foreach(value_at(result, *lists), i, row) {
            json_object_foreach(row, key, value) {
                if (json_is_number(value) && strcmp(key, "id") != 0)
                    put_measure(out, *lists, row, key);
            }
        }
    }
}

void report_csv(struct writer *out, json_t *result)
{
    const struct {
        const char *list;
        const char *const *paths;
    } tables[] = {
        { "variants",
          WORDS("name", BATTLE_FIELDS, ESTIMATE("hp_left"), ESTIMATE("difference.win_rate"),
                ESTIMATE("difference.turns"), ESTIMATE("difference.hp_left")) },
        { "probes", WORDS("value", ESTIMATE("measure")) },
        { "fights", WORDS("fight", "troop", "reached", ESTIMATE("survival"), "turns", "hp", "mp",
                          "level", "items") },
        { "log", WORDS("time", "turn", "type", "text") },
    };

    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (value_at(result, tables[i].list)) {
            put_table(out, value_at(result, tables[i].list), tables[i].paths);
            return;
        }
    }
    if (value_at(result, "cells"))
        put_grid(out, result);
    else if (value_at(result, "troops"))
        put_audit(out, result);
    else if (value_at(result, "study"))
        put_sim(out, result);
    else
        put_table(out, value_at(result, "notices"),
                  WORDS("level", "code", "table", "id", "name", "message"));
}
