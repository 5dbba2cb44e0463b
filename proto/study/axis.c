#include "proto/study/axis.h"

#include "proto/study/outfit.h"

#include <stdio.h>
#include <stdlib.h>

#define VALUE_LIMIT 1e12
/* A range that is left out runs from a tenth of the value to ten times it. */
#define USUAL_REACH 10

static bool is_whole(double value)
{
    return value == trunc(value);
}

static void guess_range(struct study *study, const struct node *node, const char *path,
                        double *from, double *to)
{
    double own = json_number_value(scenario_base_value(&study->base, path));

    if (strcmp(path, "level") == 0) {
        *from = 1;
        *to = fmax(2, study->base.game->max_level);
    } else if (own > 0) {
        *from = is_whole(own) ? ceil(own / USUAL_REACH) : own / USUAL_REACH;
        *to = own * USUAL_REACH;
    } else {
        /* A wrong path is the likelier mistake, so it is reported first. */
        struct axis lone = { .path = path, .count = 1 };

        axis_try(study, &lone, 1);
        node_fail(node, PROBLEM_MISSING_FIELD, "give the values of %.100s to try", path);
    }
}

static void read_range(struct study *study, const struct node *node, size_t points,
                       struct axis *axis)
{
    double to = 0;

    if (node_member(node, "from").json || node_member(node, "to").json) {
        axis->from = read_number(MEMBER(node, "from"), -VALUE_LIMIT, VALUE_LIMIT);
        to = read_number(MEMBER(node, "to"), -VALUE_LIMIT, VALUE_LIMIT);
    } else {
        guess_range(study, node, axis->path, &axis->from, &to);
    }
    if (to <= axis->from)
        node_fail(node, PROBLEM_OUT_OF_RANGE, "a range must run from a lower value to a higher");
    if (!node_ok(node))
        return;
    json_t *own = scenario_base_value(&study->base, axis->path);
    double span = to - axis->from;
    double step = round_step(span / (double)points);

    /* Between 0 and 1, a value of the game's may well be a rate; a level or a count is not. */
    if (is_whole(axis->from) && is_whole(to) && is_whole(json_number_value(own)) &&
        (span > 1 || !own))
        step = fmax(step, 1);
    axis->step = read_number_or(MEMBER(node, "step"), span / VALUE_LIMIT, span, step);
    if (node_ok(node))
        axis->count = (size_t)(span / axis->step + 1e-9) + 1;
}

int32_t axis_table(const char *path)
{
    if (strcmp(path, "troop") == 0)
        return TABLE_TROOPS;
    return strcmp(path, "hero") == 0 ? TABLE_HEROES : TABLE_NONE;
}

/* An axis of troops or heroes that names nothing else gets all those that have a name. */
static void list_rows(const struct fray_game *game, json_t *axis)
{
    const char *path = json_string_value(json_object_get(axis, "path"));
    struct row row = { path ? axis_table(path) : TABLE_NONE, 0 };

    if (!row.table || json_object_size(axis) > 1)
        return;
    json_t *values = json_array();

    for (; row.id < game->tables[row.table].count; row.id++) {
        if (game_name(game, row) && *game_name(game, row))
            json_array_append_new(values, row_json(game, row));
    }
    json_object_set_new(axis, "values", values);
}

void axis_read(struct study *study, const struct node *node, size_t points, struct axis *axis)
{
    list_rows(study->base.game, node->json);
    struct node values = node_member(node, "values");

    read_object(node, values.json ? WORDS("path", "values") : WORDS("path", "from", "to", "step"));
    *axis = (struct axis){ .path = read_text(MEMBER(node, "path")), .values = values.json };
    if (values.json && !(axis->count = read_length(&values, STUDY_CELL_LIMIT)))
        node_fail(&values, PROBLEM_MISSING_FIELD, "give at least one value");
    if (!values.json && node_ok(node))
        read_range(study, node, points, axis);
}

json_t *axis_value(const struct axis *axis, size_t index)
{
    char digits[32];

    if (axis->values)
        return json_deep_copy(json_array_get(axis->values, index));
    /* Through decimal digits, so that the third step of 0.1 is the 0.3 that one would type. */
    snprintf(digits, sizeof digits, "%.14g", axis->from + axis->step * (double)index);
    double value = strtod(digits, NULL);

    return is_whole(value) ? json_integer((json_int_t)value) : json_real(value);
}

bool axis_open(struct scenario *scenario, struct study *study, const struct axis *axes,
               const size_t *indexes, size_t count)
{
    json_t *set = json_object();
    struct node change = study_change(study, "vary", json_pack("{s:o}", "set", set));

    for (size_t i = 0; i < count; i++)
        json_object_set_new(set, axes[i].path, axis_value(&axes[i], indexes[i]));
    bool opened = scenario_open(scenario, &study->base, &change);

    json_decref(change.json);
    return opened;
}

void axis_try(struct study *study, const struct axis *axes, size_t count)
{
    size_t indexes[AXIS_LIMIT] = { 0 };
    struct scenario scenario;

    for (int end = 0; end < 2 && node_ok(&study->request); end++) {
        for (size_t i = 0; i < count; i++)
            indexes[i] = end ? axes[i].count - 1 : 0;
        axis_open(&scenario, study, axes, indexes, count);
        scenario_close(&scenario);
    }
}

json_t *axis_describe(const struct scenario *scenario, const struct axis *axes, size_t count)
{
    json_t *description = json_deep_copy(scenario->description);

    for (size_t i = 0; i < count; i++) {
        json_object_del(json_object_get(description, "set"), axes[i].path);
        json_object_del(description, axes[i].path);
        hide_varied_outfit(description, axes[i].path);
        if (strcmp(axes[i].path, "troop") == 0)
            json_object_del(description, "enemies");
        if (strcmp(axes[i].path, "hero") == 0)
            json_object_del(description, "party");
    }
    return description;
}
