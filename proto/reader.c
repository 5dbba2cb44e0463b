#include "proto/reader.h"

#include "core/text.h"
#include "proto/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SUGGESTIONS = 3, TYPO_EDITS = 2, LIST_SIZE = 384 };

static json_t *unless_null(json_t *json)
{
    return json_is_null(json) ? NULL : json;
}

struct node node_root(json_t *json, const char *file, struct problem *problem)
{
    return (struct node){ unless_null(json), NULL, file, 0, problem };
}

struct node node_member(const struct node *object, const char *key)
{
    return (struct node){ unless_null(json_object_get(object->json, key)), object, key, 0,
                          object->problem };
}

struct node node_item(const struct node *array, size_t index)
{
    return (struct node){ unless_null(json_array_get(array->json, index)), array, NULL, index,
                          array->problem };
}

struct node node_first_item(const struct node *array)
{
    read_length(array, SIZE_MAX);
    return node_item(array, 0);
}

bool node_visits_item(const struct node *item)
{
    return item->index < json_array_size(item->parent->json) && node_ok(item);
}

static struct node member_at(const struct node *object, void *iterator)
{
    return (struct node){ unless_null(json_object_iter_value(iterator)), object,
                          json_object_iter_key(iterator), 0, object->problem };
}

struct node node_first_member(const struct node *object)
{
    read_optional_object(object, NULL);
    return member_at(object, json_object_iter(object->json));
}

struct node node_next_member(const struct node *member)
{
    void *current = json_object_key_to_iter(member->key);

    return member_at(member->parent, json_object_iter_next(member->parent->json, current));
}

PRINTF_LIKE(2, 3) static void append(char list[LIST_SIZE], const char *format, ...)
{
    size_t used = strlen(list);

    FORMAT_ARGUMENTS(list + used, LIST_SIZE - used, format);
}

/* Writes the RFC 6901 pointer and returns the name of the file. */
static const char *locate(const struct node *node, char pointer[LIST_SIZE])
{
    if (!node->parent)
        return node->key;
    const char *file = locate(node->parent, pointer);

    if (!node->key) {
        append(pointer, "/%zu", node->index);
        return file;
    }
    append(pointer, "/");
    for (size_t i = 0; node->key[i] && i < LIST_SIZE; i++) {
        if (node->key[i] == '~' || node->key[i] == '/')
            append(pointer, "~%d", node->key[i] == '/');
        else
            append(pointer, "%c", node->key[i]);
    }
    return file;
}

bool node_fail(const struct node *node, enum problem_kind kind, const char *format, ...)
{
    char detail[sizeof node->problem->detail];
    char pointer[LIST_SIZE] = "";

    if (!node_ok(node))
        return false;
    FORMAT_ARGUMENTS(detail, sizeof detail, format);
    return problem_raise_at(node->problem, kind, locate(node, pointer), pointer, detail);
}

/* What a message calls the value: the nearest key above it. */
static const char *label(const struct node *node)
{
    while (node->parent && !node->key)
        node = node->parent;
    return node->parent ? node->key : "the top level";
}

static const char *entry_of(const struct node *node)
{
    return node->parent && !node->key ? "an entry of " : "";
}

static bool expect(const struct node *node, bool found, const char *wanted)
{
    static const char *const types[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };

    if (found)
        return true;
    if (!node->json)
        return node_fail(node, PROBLEM_MISSING_FIELD, "%s%s is missing; it must be %s",
                         entry_of(node), label(node), wanted);
    return node_fail(node, PROBLEM_WRONG_TYPE, "%s%s must be %s, not %s", entry_of(node),
                     label(node), wanted, types[json_typeof(node->json)]);
}

int find_word(const char *text, size_t length, const char *const *words)
{
    for (int i = 0; words[i]; i++) {
        if (*words[i] == *text && strncmp(words[i], text, length) == 0 && !words[i][length])
            return i;
    }
    return -1;
}

/* The one word that `text` is a slip for, or else all of them. */
static const char *advise(const char *text, const char *const *words, char list[LIST_SIZE])
{
    size_t count = 0;
    size_t best = 0;

    while (words[count])
        count++;
    if (spelling_nearest(text, words, count, &best, 1) &&
        spelling_distance(text, words[best]) <= TYPO_EDITS) {
        append(list, "did you mean \"%s\"?", words[best]);
        return list;
    }
    for (size_t i = 0; i < count; i++)
        append(list, "%s%s", i ? ", " : "expected one of: ", words[i]);
    return list;
}

bool read_object(const struct node *node, const char *const *known)
{
    if (!expect(node, json_is_object(node->json), "an object"))
        return false;
    if (!known)
        return true;
    EACH_JSON_MEMBER(key, value, node->json) {
        if (find_word(key, strlen(key), known) < 0)
            return node_fail(MEMBER(node, key), PROBLEM_UNKNOWN_FIELD,
                             "unknown field \"%.60s\"; %s", key,
                             advise(key, known, (char[LIST_SIZE]){ "" }));
    }
    return true;
}

bool read_optional_object(const struct node *node, const char *const *known)
{
    return node->json && read_object(node, known);
}

size_t read_length(const struct node *node, size_t limit)
{
    size_t length = json_array_size(node->json);

    if (!node->json || !expect(node, json_is_array(node->json), "a list"))
        return 0;
    if (length <= limit)
        return length;
    node_fail(node, PROBLEM_OUT_OF_RANGE, "%s has %zu entries; the limit is %zu", label(node),
              length, limit);
    return 0;
}

double read_number(const struct node *node, double min, double max)
{
    double value = json_number_value(node->json);

    if (expect(node, json_is_number(node->json), "a number")) {
        if (value >= min && value <= max)
            return value;
        node_fail(node, PROBLEM_OUT_OF_RANGE, "%s%s must be from %.16g to %.16g, not %.16g",
                  entry_of(node), label(node), min, max, value);
    }
    return fmin(fmax(0, min), max);
}

int64_t read_integer(const struct node *node, int64_t min, int64_t max)
{
    double value = read_number(node, (double)min, (double)max);

    if (value != trunc(value))
        node_fail(node, PROBLEM_WRONG_TYPE, "%s%s must be a whole number, not %.16g",
                  entry_of(node), label(node), value);
    return value >= (double)max ? max : (int64_t)value;
}

int read_int(const struct node *node, int min, int max)
{
    return (int)read_integer(node, min, max);
}

const char *read_text(const struct node *node)
{
    return expect(node, json_is_string(node->json), "text") ? json_string_value(node->json) : "";
}

int read_word(const struct node *node, const char *const *words)
{
    const char *text = read_text(node);
    int index = find_word(text, strlen(text), words);

    if (index >= 0)
        return index;
    node_fail(node, PROBLEM_INVALID, "%s%s cannot be \"%.60s\"; %s", entry_of(node), label(node),
              text, advise(text, words, (char[LIST_SIZE]){ "" }));
    return 0;
}

static int32_t row_by_id(const struct node *place, double id, const struct table *table)
{
    if (id >= 0 && id < table->count && id == trunc(id) && table->names[(int32_t)id])
        return (int32_t)id;
    node_fail(place, PROBLEM_UNKNOWN_ID, "the game's %s have no id %.16g", table->label, id);
    return -1;
}

static void append_row(char list[LIST_SIZE], const struct table *table, size_t id)
{
    append(list, "%s\"%s\"", *list ? ", " : "", table->names[id]);
    if (!table->keyed)
        append(list, " (%zu)", id);
}

/* Lists the rows of that name and returns how many there are; `id` gets one of them. */
static int match_name(const char *text, const struct table *table, bool exactly, int32_t *id,
                      char list[LIST_SIZE])
{
    int matches = 0;

    for (int32_t i = 0; i < table->count; i++) {
        const char *name = table->names[i];

        if (name && *name && (exactly ? !strcmp(text, name) : !spelling_distance(text, name))) {
            append_row(list, table, (size_t)i);
            *id = i;
            matches++;
        }
    }
    return matches;
}

static int32_t row_by_name(const struct node *place, const char *text, const struct table *table)
{
    char list[LIST_SIZE] = "";
    size_t nearest[SUGGESTIONS];
    int32_t id = -1;
    int matches = match_name(text, table, true, &id, list);

    if (!matches && node_ok(place))
        matches = match_name(text, table, false, &id, list);
    if (matches == 1)
        return id;
    if (matches > 1)
        node_fail(place, PROBLEM_INVALID, "\"%.60s\" names several %s: %s", text, table->label,
                  list);
    if (!node_ok(place))
        return -1;
    size_t found = spelling_nearest(text, table->names, (size_t)table->count, nearest, SUGGESTIONS);

    for (size_t i = 0; i < found; i++)
        append_row(list, table, nearest[i]);
    node_fail(place, PROBLEM_UNKNOWN_ID, "the game's %s have no \"%.60s\"%s%s", table->label, text,
              found ? "; the nearest are " : "", list);
    return -1;
}

static bool has_table(const struct node *place, const struct table *table)
{
    return table->label || node_fail(place, PROBLEM_UNSUPPORTED, "this ruleset has no such table");
}

int32_t read_row_text(const struct node *place, const char *text, const struct table *table)
{
    if (!has_table(place, table))
        return -1;
    if (!table->keyed && *text && !text[strspn(text, "0123456789")])
        return row_by_id(place, strtod(text, NULL), table);
    return row_by_name(place, text, table);
}

int32_t read_row(const struct node *node, const struct table *table)
{
    if (json_is_number(node->json) && !table->keyed && has_table(node, table))
        return row_by_id(node, json_number_value(node->json), table);
    if (!expect(node, json_is_string(node->json), table->keyed ? "a name" : "an id or a name"))
        return -1;
    return read_row_text(node, json_string_value(node->json), table);
}

int read_int_or(const struct node *node, int min, int max, int otherwise)
{
    return node->json ? read_int(node, min, max) : otherwise;
}

double read_number_or(const struct node *node, double min, double max, double otherwise)
{
    return node->json ? read_number(node, min, max) : otherwise;
}

bool read_bool_or(const struct node *node, bool otherwise)
{
    if (!node->json || !expect(node, json_is_boolean(node->json), "true or false"))
        return otherwise;
    return json_is_true(node->json);
}

const char *read_text_or(const struct node *node, const char *otherwise)
{
    return node->json ? read_text(node) : otherwise;
}

int read_word_or(const struct node *node, const char *const *words, int otherwise)
{
    return node->json ? read_word(node, words) : otherwise;
}
