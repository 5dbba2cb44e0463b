#include "server/cli/flags.h"

#include "core/policy/search.h"
#include "proto/files.h"
#include "proto/reader.h"
#include "server/runner/study.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Problems with it are blamed on the flag. */
static struct node flag_node(struct call *call, const struct flag *flag, json_t *json)
{
    return node_root(json, flag->name, &call->problem);
}

static void refuse(struct call *call, const struct flag *flag, const char *text, const char *wanted)
{
    struct node node = flag_node(call, flag, NULL);

    node_fail(&node, PROBLEM_MALFORMED, "expected %s, not \"%.100s\"", wanted, text);
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcasecmp(text + strlen(text) - strlen(end), end) == 0;
}

/* NULL unless all of the first `length` bytes are a decimal number. "+5" may mean 5 more. */
static json_t *parse_number(const char *text, size_t length)
{
    char *digits = memory_new(length + 1, 1);
    char *end = NULL;
    double value = strtod(memcpy(digits, text, length), &end);
    bool plain = length && *text != '+' && !*end && strspn(digits, "0123456789+-.eE") == length;

    free(digits);
    if (!plain)
        return NULL;
    return value == trunc(value) && fabs(value) < 1e18 ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

/* A number or other JSON where it can be read as such, and else text. */
static json_t *parse_value(const char *text, size_t length)
{
    json_t *value = parse_number(text, length);

    if (!value)
        value = json_loadb(text, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    return value ? value : json_stringn(text, length);
}

/* Drops the spaces at both ends of `length` bytes. Returns the new length. */
static size_t trim(const char **text, size_t length)
{
    for (; length && **text == ' '; length--)
        (*text)++;
    while (length && (*text)[length - 1] == ' ')
        length--;
    return length;
}

/* Appends what `parse` makes of each part between separators. False if a part will not parse. */
static bool parse_list(json_t *list, const char *text, const char *separator,
                       json_t *(*parse)(const char *, size_t))
{
    for (;;) {
        const char *end = strstr(text, separator);
        size_t length = trim(&text, end ? (size_t)(end - text) : strlen(text));

        if (!length || json_array_append_new(list, parse(text, length)) != 0)
            return false;
        if (!end)
            return true;
        text = end + strlen(separator);
    }
}

/* PATH=VALUE, less the spaces around the sign. */
struct equation {
    const char *path;
    size_t length;
    const char *value; /* NULL if there is no sign. */
};

static struct equation split_equation(const char *text)
{
    const char *sign = strchr(text, '=');
    size_t length = trim(&text, strcspn(text, "="));

    return (struct equation){ text, length, sign ? sign + 1 + strspn(sign + 1, " ") : NULL };
}

/* The member, which is made with `make` if it is not there. */
static json_t *member(json_t *object, const char *key, json_t *(*make)(void))
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, make());
    return json_object_get(object, key);
}

static void put(struct call *call, const struct flag *flag, json_t *value)
{
    json_object_set_new(call->request, flag->field, value);
    json_object_del(call->files, flag->field);
}

static void put_from_file(struct call *call, const struct flag *flag, const char *path,
                          json_t *value)
{
    put(call, flag, value);
    json_object_set_new(call->files, flag->field, json_string_nocheck(path));
}

void take_text(struct call *call, const struct flag *flag, const char *text)
{
    put(call, flag, json_string(text));
}

void take_number(struct call *call, const struct flag *flag, const char *text)
{
    json_t *number = parse_number(text, strlen(text));

    if (!number)
        refuse(call, flag, text, "a number");
    put(call, flag, number);
}

void take_share(struct call *call, const struct flag *flag, const char *text)
{
    bool percent = ends_with(text, "%");
    json_t *number = parse_number(text, strlen(text) - percent);
    double share = json_number_value(number) / (percent ? 100 : 1);

    if (!number || share > 1)
        refuse(call, flag, text, "a share, written as 5% or as 0.05");
    put(call, flag, json_real(share));
    json_decref(number);
}

void take_yes(struct call *call, const struct flag *flag, const char *text)
{
    (void)text;
    put(call, flag, json_true());
}

void take_no(struct call *call, const struct flag *flag, const char *text)
{
    (void)text;
    put(call, flag, json_false());
}

/* A file of rules may be their bare list, and need not name its policy. */
static json_t *read_policy_file(struct call *call, const char *path)
{
    json_t *policy = file_read_json(path, JSON_REJECT_DUPLICATES, &call->problem);

    if (json_is_array(policy))
        policy = json_pack("{s:o}", "rules", policy);
    if (policy && !json_object_get(policy, "name"))
        json_object_set_new(policy, "name", json_string("rules"));
    return policy;
}

static json_t *parse_policy(struct call *call, const char *text)
{
    if (*text == '{')
        return parse_json(text, strlen(text), JSON_REJECT_DUPLICATES, NULL, &call->problem);
    return ends_with(text, ".json") ? read_policy_file(call, text) : json_string(text);
}

void take_policy(struct call *call, const struct flag *flag, const char *text)
{
    bool has_rules = json_object_get(json_object_get(call->request, flag->field), "rules");

    if (ends_with(text, ".json"))
        take_rules(call, flag, text);
    else if (!has_rules || strcmp(text, "rules") != 0)
        put(call, flag, parse_policy(call, text));
}

void take_rules(struct call *call, const struct flag *flag, const char *text)
{
    put_from_file(call, flag, text, read_policy_file(call, text));
}

void take_setup(struct call *call, const struct flag *flag, const char *text)
{
    put_from_file(call, flag, text, file_read_json(text, JSON_REJECT_DUPLICATES, &call->problem));
}

void take_shard(struct call *call, const struct flag *flag, const char *text)
{
    json_t *parts = json_array();

    if (parse_list(parts, text, "/", parse_number) && json_array_size(parts) == 2)
        put(call, flag,
            json_pack("{s:O, s:O}", "index", json_array_get(parts, 0), "count",
                      json_array_get(parts, 1)));
    else
        refuse(call, flag, text, "I/N, such as 2/8");
    json_decref(parts);
    call->format = FORMAT_JSON;
}

void take_item(struct call *call, const struct flag *flag, const char *text)
{
    json_array_append_new(member(call->request, flag->field, json_array), json_string(text));
}

void take_items(struct call *call, const struct flag *flag, const char *text)
{
    if (!parse_list(member(call->request, flag->field, json_array), text, ",", json_stringn))
        refuse(call, flag, text, "names or ids with commas between them");
}

static bool is_one_of(struct equation edit, const char *const *paths)
{
    for (; *paths; paths++) {
        if (strlen(*paths) == edit.length && strncmp(edit.path, *paths, edit.length) == 0)
            return true;
    }
    return false;
}

/* What a field of a request or a variant gets; NULL if the path names no such field. */
static json_t *parse_field(struct call *call, struct equation edit)
{
    if (is_one_of(edit, WORDS("policy", "opponent")))
        return parse_policy(call, edit.value);
    if (is_one_of(edit, WORDS("troop", "hero", "name")))
        return json_string(edit.value);
    if (is_one_of(edit, WORDS("level")))
        return parse_value(edit.value, strlen(edit.value));
    if (is_one_of(edit, WORDS("setup")))
        return file_read_json(edit.value, JSON_REJECT_DUPLICATES, &call->problem);
    return NULL;
}

/* Puts PATH=VALUE into a request or a variant. */
static void put_edit(struct call *call, const struct flag *flag, const char *text, json_t *into)
{
    struct equation edit = split_equation(text);

    if (!edit.length || !edit.value) {
        refuse(call, flag, text, "PATH=VALUE, such as enemies.Ogre.hp=900 or policy=search");
        return;
    }
    json_t *field = parse_field(call, edit);

    if (field)
        json_object_setn_new(into, edit.path, edit.length, field);
    else if (is_one_of(edit, WORDS("ban")))
        json_array_append_new(member(into, "ban", json_array), json_string(edit.value));
    else
        json_object_setn_new(member(into, "set", json_object), edit.path, edit.length,
                             parse_value(edit.value, strlen(edit.value)));
}

void take_edit(struct call *call, const struct flag *flag, const char *text)
{
    put_edit(call, flag, text, call->request);
}

void take_variant(struct call *call, const struct flag *flag, const char *text)
{
    json_t *variant = json_pack("{s:s}", "name", text);

    json_array_append_new(member(call->request, flag->field, json_array), variant);
    put_edit(call, flag, text, variant);
}

void take_also(struct call *call, const struct flag *flag, const char *text)
{
    json_t *variants = json_object_get(call->request, flag->field);
    json_t *variant = json_array_get(variants, json_array_size(variants) - 1);

    if (!variant) {
        refuse(call, flag, text, "a --variant before it");
        return;
    }
    json_object_set_new(
        variant, "name",
        json_sprintf("%s, %s", json_string_value(json_object_get(variant, "name")), text));
    put_edit(call, flag, text, variant);
}

static bool put_range(json_t *axis, const char *text, const char *separator)
{
    static const char *const keys[] = { "from", "to", "step" };
    json_t *parts = json_array();
    bool is_range = parse_list(parts, text, separator, parse_number) &&
                    json_array_size(parts) > 1 && json_array_size(parts) <= COUNT_OF(keys);

    for (size_t i = 0; is_range && i < json_array_size(parts); i++)
        json_object_set(axis, keys[i], json_array_get(parts, i));
    json_decref(parts);
    return is_range;
}

static void read_policy_files(struct call *call, json_t *policies)
{
    for (size_t i = 0; i < json_array_size(policies); i++) {
        const char *text = json_string_value(json_array_get(policies, i));

        if (text)
            json_array_set_new(policies, i, parse_policy(call, text));
    }
}

void take_axis(struct call *call, const struct flag *flag, const char *text)
{
    struct equation equation = split_equation(text);
    const char *values = equation.value;
    json_t *axis = json_pack("{s:s%}", "path", equation.path, equation.length);

    json_array_append_new(member(call->request, flag->field, json_array), axis);
    if (!values || put_range(axis, values, ":") || put_range(axis, values, "..") ||
        put_range(axis, values, "-"))
        return;
    if (*values == '[')
        json_object_set_new(axis, "values", parse_value(values, strlen(values)));
    else if (!parse_list(member(axis, "values", json_array), values, ",", parse_value))
        refuse(call, flag, text, "PATH=FROM:TO, PATH=FROM:TO:STEP or PATH=A,B,C");
    if (is_one_of(equation, WORDS("policy", "opponent")))
        read_policy_files(call, json_object_get(axis, "values"));
}

void take_game(struct call *call, const struct flag *flag, const char *text)
{
    (void)flag;
    call->game = text;
}

void take_map(struct call *call, const struct flag *flag, const char *text)
{
    (void)flag;
    call->map = text;
}

void take_log(struct call *call, const struct flag *flag, const char *text)
{
    (void)flag;
    call->log_file = text;
}

static int parse_count(struct call *call, const struct flag *flag, const char *text, int limit)
{
    json_t *number = parse_number(text, strlen(text));
    json_int_t count = json_integer_value(number);
    char wanted[64];

    json_decref(number);
    if (count >= 1 && count <= limit)
        return (int)count;
    snprintf(wanted, sizeof wanted, "a whole number from 1 to %d", limit);
    refuse(call, flag, text, wanted);
    return 0;
}

void take_threads(struct call *call, const struct flag *flag, const char *text)
{
    call->threads = parse_count(call, flag, text, STUDY_THREAD_LIMIT);
}

void take_budget(struct call *call, const struct flag *flag, const char *text)
{
    call->budget = parse_count(call, flag, text, SEARCH_BUDGET_LIMIT);
}

void take_format(struct call *call, const struct flag *flag, const char *text)
{
    struct node name = flag_node(call, flag, json_string(flag->name));
    enum format format = (enum format)read_word(&name, WORDS("", "--json", "--csv", "--html"));

    if (text && strcmp(text, "-") != 0)
        call->report_files[format] = text;
    else if (call->format != FORMAT_TEXT && call->format != format)
        node_fail(&name, PROBLEM_INVALID, "standard output takes one format; name a file for this");
    else
        call->format = format;
    json_decref(name.json);
}
