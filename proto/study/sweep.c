/* `sweep` plays a grid of one or two values; `matchups` is the grid of heroes and troops. */
#include "core/policy/search.h"
#include "proto/study/axis.h"

enum { USUAL_POINTS = 20 };

struct grid {
    struct axis axes[AXIS_LIMIT];
    size_t axis_count, cell_count;
};

static void read_sweep(struct study *study)
{
    struct grid *grid = study->plan = arena_new(&study->arena, 1, sizeof *grid);
    struct node vary = node_member(&study->request, "vary");

    if (!read_length(&vary, AXIS_LIMIT))
        node_fail(&vary, PROBLEM_MISSING_FIELD, "name one or two values to vary");
    EACH_ITEM(axis, &vary)
        axis_read(study, &axis, USUAL_POINTS, &grid->axes[grid->axis_count++]);
    if (grid->axis_count == 2 && strcmp(grid->axes[0].path, grid->axes[1].path) == 0)
        node_fail(&vary, PROBLEM_INVALID, "%.100s is varied twice", grid->axes[0].path);
    double cells = 1;

    for (size_t i = 0; i < grid->axis_count; i++)
        cells *= (double)grid->axes[i].count;
    if (cells > STUDY_CELL_LIMIT)
        node_fail(&vary, PROBLEM_OUT_OF_RANGE, "that makes %.0f cells; the limit is %d", cells,
                  STUDY_CELL_LIMIT);
    else
        grid->cell_count = (size_t)cells;
    axis_try(study, grid->axes, grid->axis_count);
}

static void read_matchups(struct study *study)
{
    const struct ruleset *rules = study->base.game->rules;

    if (rules->seat_count == 1)
        node_fail(&study->request, PROBLEM_UNSUPPORTED,
                  "match-ups are for duels; in the %s ruleset, audit rates every troop",
                  rules->name);
    json_object_set_new(study->request.json, "vary",
                        json_pack("[{s:s}, {s:s}]", "path", "hero", "path", "troop"));
    read_sweep(study);
}

/* Bare ids, or policies with all their settings, would make a table hard to read. */
static json_t *label(const struct study *study, const char *path, json_t *value)
{
    struct row row = { axis_table(path), (int32_t)json_integer_value(value) };
    const char *name = game_name(study->base.game, row);

    if (json_is_integer(value) && name)
        return json_sprintf("%s (%d)", name, row.id);
    if (json_object_get(value, "name") && !json_object_get(value, "budget"))
        return json_incref(json_object_get(value, "name"));
    if (json_object_get(value, "name"))
        return json_sprintf(SEARCH_NAME " %.0f",
                            json_number_value(json_object_get(value, "budget")));
    return json_incref(value);
}

static json_t *describe_axes(const struct study *study, const struct grid *grid)
{
    json_t *axes = json_array();

    for (const struct axis *axis = grid->axes; axis < grid->axes + grid->axis_count; axis++) {
        json_t *values = json_array();
        json_t *labels = json_array();

        for (size_t i = 0; i < axis->count; i++) {
            json_array_append_new(values, axis_value(axis, i));
            json_array_append_new(labels, label(study, axis->path, json_array_get(values, i)));
        }
        json_array_append_new(axes, json_pack("{s:s, s:o, s:o}", "path", axis->path, "values",
                                              values, "labels", labels));
    }
    return axes;
}

/* The last axis changes fastest. */
static void play_cell(struct study *study, const struct grid *grid, size_t cell, json_t *cells)
{
    size_t columns = grid->axis_count == 2 ? grid->axes[1].count : 1;
    size_t indexes[AXIS_LIMIT] = { cell / columns, cell % columns };
    struct scenario scenario;
    struct batch batch;

    if (axis_open(&scenario, study, grid->axes, indexes, grid->axis_count)) {
        json_t *entry =
            json_pack("{s:[o, o*]}", "values", axis_value(&grid->axes[0], indexes[0]),
                      grid->axis_count == 2 ? axis_value(&grid->axes[1], indexes[1]) : NULL);

        batch_open(&batch, &scenario, false);
        batch_add_twins(&batch, study);
        batch_play(&batch, study);
        json_object_update_new(entry, study_summarize(study, &batch.tally));
        json_array_append_new(cells, entry);
        if (cell == 0)
            json_object_set_new(study->result, "scenario",
                                axis_describe(&scenario, grid->axes, grid->axis_count));
        batch_close(&batch);
    }
    scenario_close(&scenario);
}

static void run_grid(struct study *study)
{
    const struct grid *grid = study->plan;
    size_t shards = (size_t)study->shards;
    json_t *cells = json_array();

    for (size_t cell = (size_t)study->shard; cell < grid->cell_count && study_goes_on(study);
         cell += shards) {
        progress_step(&study->progress, cell / shards, (grid->cell_count + shards - 1) / shards);
        play_cell(study, grid, cell, cells);
    }
    study_add(study, json_pack("{s:o, s:o}", "axes", describe_axes(study, grid), "cells", cells));
}

const struct study_kind sweep_study = {
    .fields = WORDS(STUDY_FIELDS, "battles", "precision", "shard", "vary"),
    .read = read_sweep,
    .run = run_grid,
    .sharded_list = "cells",
};

const struct study_kind matchups_study = {
    .fields = WORDS(COMMON_FIELDS, "setup", "policy", "opponent", "set", "ban", "battles",
                    "precision", "shard"),
    .read = read_matchups,
    .run = run_grid,
    .sharded_list = "cells",
};
