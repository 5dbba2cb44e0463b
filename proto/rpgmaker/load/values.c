#include "proto/rpgmaker/load/values.h"

#include "core/script/value.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* JavaScript's Number(), for all but lists and objects. NaN if the value has none. */
static double number_of(const json_t *json)
{
    const char *text = json_string_value(json);

    if (json_is_number(json))
        return json_number_value(json);
    if (json_is_boolean(json))
        return json_is_true(json);
    if (!text)
        return NAN;
    double value = script_text_to_number(script_span(text));

    return isfinite(value) ? value : NAN;
}

/* A node does not tell null, which converts to 0, from no value, which converts to NaN. */
static bool is_null(const struct node *node)
{
    const json_t *parent = node->parent->json;

    return json_is_null(node->key ? json_object_get(parent, node->key)
                                  : json_array_get(parent, node->index));
}

double rm_read_factor(const struct node *node)
{
    double value = number_of(node->json);

    if (!isnan(value))
        return value;
    return is_null(node) ? 0 : read_number(node, -DBL_MAX, DBL_MAX);
}

int32_t rm_read_count(const struct node *node, int32_t min, int32_t max)
{
    double value = rm_read_factor(node);

    if (value >= min && value <= max && value == trunc(value))
        return (int32_t)value;
    node_fail(node, PROBLEM_OUT_OF_RANGE, "must be a whole number from %d to %d, not %.16g", min,
              max, value);
    return min;
}

double rm_read_term(const struct node *node)
{
    if (!json_is_string(node->json))
        return rm_read_factor(node);
    node_fail(node, PROBLEM_WRONG_TYPE,
              "must be a number, not the text \"%.40s\", which the engine would join to a sum "
              "instead of adding it",
              json_string_value(node->json));
    return 0;
}

int32_t rm_read_whole_term(const struct node *node, int32_t min, int32_t max)
{
    rm_read_term(node);
    return rm_read_count(node, min, max);
}

int32_t rm_read_code(const struct node *node, int32_t unmatched)
{
    if (!json_is_string(node->json))
        return read_int_or(node, INT32_MIN, INT32_MAX, unmatched);
    node_fail(node, PROBLEM_WRONG_TYPE,
              "must be a number, not the text \"%.40s\", which the engine would match with nothing",
              json_string_value(node->json));
    return unmatched;
}

int32_t rm_read_exact(const struct node *node)
{
    return read_int(node, INT32_MIN, INT32_MAX);
}

int32_t rm_read_id(const struct node *node)
{
    return node->json ? rm_read_count(node, INT32_MIN, INT32_MAX) : 0;
}

bool rm_read_flag(const struct node *node)
{
    const char *text = json_string_value(node->json);

    if (json_is_number(node->json))
        return json_number_value(node->json) != 0;
    if (text && (!*text || !strcmp(text, "true")))
        return *text;
    return read_bool_or(node, false);
}

const char *rm_read_string(const struct node *node, struct arena *arena)
{
    char digits[NUMBER_TEXT_SIZE];

    if (json_is_boolean(node->json))
        return json_is_true(node->json) ? "true" : "false";
    if (!json_is_number(node->json)) {
        const char *text = read_text_or(node, "");

        return *text ? arena_text(arena, text) : "";
    }
    number_to_text(json_number_value(node->json), digits);
    return arena_text(arena, digits);
}

int32_t rm_integer_of(const json_t *json)
{
    double value = number_of(json);

    return isnan(value) ? 0 : (int32_t)fmin(fmax(value, -INT32_MAX), INT32_MAX);
}

void *rm_allocate_list(const struct node *list, size_t limit, size_t size, struct arena *arena,
                       size_t *count)
{
    *count = read_length(list, limit);
    return arena_new(arena, *count, size);
}
