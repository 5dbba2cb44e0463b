#include "server/cli/flags.h"

#include "proto/files.h"
#include "proto/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Problems with it are blamed on the flag. */
static struct node flag_node(struct arguments *args, const struct flag *flag, json_t *json)
{
    return node_root(json, flag->name, &args->problem);
}

static void refuse(struct arguments *args, const struct flag *flag, const char *text,
                   const char *wanted)
{
    struct node node = flag_node(args, flag, NULL);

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

static void put(struct arguments *args, const struct flag *flag, json_t *value)
{
    json_object_set_new(args->request, flag->field, value);
    json_object_del(args->files, flag->field);
}

static void put_from_file(struct arguments *args, const struct flag *flag, const char *path,
                          json_t *value)
{
    put(args, flag, value);
    json_object_set_new(args->files, flag->field, json_string_nocheck(path));
}

void take_text(struct arguments *args, const struct flag *flag, const char *text)
{
    put(args, flag, json_string(text));
}

void take_number(struct arguments *args, const struct flag *flag, const char *text)
{
    json_t *number = parse_number(text, strlen(text));

    if (!number)
        refuse(args, flag, text, "a number");
    put(args, flag, number);
}

void take_share(struct arguments *args, const struct flag *flag, const char *text)
{
    bool percent = ends_with(text, "%");
    json_t *number = parse_number(text, strlen(text) - percent);
    double share = json_number_value(number) / (percent ? 100 : 1);

    if (!number || share > 1)
        refuse(args, flag, text, "a share, written as 5% or as 0.05");
    put(args, flag, json_real(share));
    json_decref(number);
}

void take_switch(struct arguments *args, const struct flag *flag, const char *text)
{
    (void)text;
    put(args, flag, json_boolean(strncmp(flag->name, "--no-", strlen("--no-")) != 0));
}

/* A file of rules may be their bare list, and need not name its policy. */
static json_t *read_policy_file(struct arguments *args, const char *path)
{
    json_t *policy = file_read_json(path, JSON_REJECT_DUPLICATES, &args->problem);

    if (json_is_array(policy))
        policy = json_pack("{s:o}", "rules", policy);
    if (policy && !json_object_get(policy, "name"))
        json_object_set_new(policy, "name", json_string("rules"));
    return policy;
}

static json_t *parse_policy(struct arguments *args, const char *text)
{
    if (*text == '{')
        return parse_json(text, strlen(text), JSON_REJECT_DUPLICATES, NULL, &args->problem);
    return ends_with(text, ".json") ? read_policy_file(args, text) : json_string(text);
}

void take_policy(struct arguments *args, const struct flag *flag, const char *text)
{
    bool has_rules = json_object_get(json_object_get(args->request, flag->field), "rules");

    if (ends_with(text, ".json"))
        take_rules(args, flag, text);
    else if (!has_rules || strcmp(text, "rules") != 0)
        put(args, flag, parse_policy(args, text));
}

void take_rules(struct arguments *args, const struct flag *flag, const char *text)
{
    put_from_file(args, flag, text, read_policy_file(args, text));
}

void take_setup(struct arguments *args, const struct flag *flag, const char *text)
{
    if (*text == '{')
        put(args, flag,
            parse_json(text, strlen(text), JSON_REJECT_DUPLICATES, NULL, &args->problem));
    else
        put_from_file(args, flag, text,
                      file_read_json(text, JSON_REJECT_DUPLICATES, &args->problem));
}

/* A file is read once the game is loaded, since its ruleset knows the format. */
void take_save(struct arguments *args, const struct flag *flag, const char *text)
{
    bool is_slot = *text && !text[strspn(text, "0123456789")];

    if (is_slot || strcmp(text, "latest") == 0)
        (is_slot ? take_number : take_text)(args, flag, text);
    else
        take_option(args, flag, text);
}

void take_shard(struct arguments *args, const struct flag *flag, const char *text)
{
    json_t *parts = json_array();

    if (parse_list(parts, text, "/", parse_number) && json_array_size(parts) == 2)
        put(args, flag,
            json_pack("{s:O, s:O}", "index", json_array_get(parts, 0), "count",
                      json_array_get(parts, 1)));
    else
        refuse(args, flag, text, "I/N, such as 2/8");
    json_decref(parts);
    args->format = FORMAT_JSON;
}

void take_item(struct arguments *args, const struct flag *flag, const char *text)
{
    json_array_append_new(member(args->request, flag->field, json_array), json_string(text));
}

void take_items(struct arguments *args, const struct flag *flag, const char *text)
{
    if (!parse_list(member(args->request, flag->field, json_array), text, ",", json_stringn))
        refuse(args, flag, text, "names or ids with commas between them");
}

static bool is_one_of(struct equation edit, const char *const *paths)
{
    return find_word(edit.path, edit.length, paths) >= 0;
}

/* What a field of a request or a variant gets; NULL if the path names no such field. */
static json_t *parse_field(struct arguments *args, struct equation edit)
{
    if (is_one_of(edit, WORDS("policy", "opponent")))
        return parse_policy(args, edit.value);
    if (is_one_of(edit, WORDS("troop", "hero", "name")))
        return json_string(edit.value);
    if (is_one_of(edit, WORDS("level")))
        return parse_value(edit.value, strlen(edit.value));
    if (is_one_of(edit, WORDS("setup")))
        return file_read_json(edit.value, JSON_REJECT_DUPLICATES, &args->problem);
    return NULL;
}

/* Puts PATH=VALUE into a request or a variant. */
static void put_edit(struct arguments *args, const struct flag *flag, const char *text,
                     json_t *into)
{
    struct equation edit = split_equation(text);

    if (!edit.length || !edit.value) {
        refuse(args, flag, text, "PATH=VALUE, such as enemies.Ogre.hp=900 or policy=search");
        return;
    }
    json_t *field = parse_field(args, edit);

    if (field)
        json_object_setn_new(into, edit.path, edit.length, field);
    else if (is_one_of(edit, WORDS("ban")))
        json_array_append_new(member(into, "ban", json_array), json_string(edit.value));
    else
        json_object_setn_new(member(into, "set", json_object), edit.path, edit.length,
                             parse_value(edit.value, strlen(edit.value)));
}

void take_edit(struct arguments *args, const struct flag *flag, const char *text)
{
    put_edit(args, flag, text, args->request);
}

void take_variant(struct arguments *args, const struct flag *flag, const char *text)
{
    json_t *variant = json_pack("{s:s}", "name", text);

    json_array_append_new(member(args->request, flag->field, json_array), variant);
    put_edit(args, flag, text, variant);
}

void take_also(struct arguments *args, const struct flag *flag, const char *text)
{
    json_t *variants = json_object_get(args->request, flag->field);
    json_t *variant = json_array_get(variants, json_array_size(variants) - 1);

    if (!variant) {
        refuse(args, flag, text, "a --variant before it");
        return;
    }
    json_object_set_new(
        variant, "name",
        json_sprintf("%s, %s", json_string_value(json_object_get(variant, "name")), text));
    put_edit(args, flag, text, variant);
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

static void read_policy_files(struct arguments *args, json_t *policies)
{
    for (size_t i = 0; i < json_array_size(policies); i++) {
        const char *text = json_string_value(json_array_get(policies, i));

        if (text)
            json_array_set_new(policies, i, parse_policy(args, text));
    }
}

void take_axis(struct arguments *args, const struct flag *flag, const char *text)
{
    struct equation equation = split_equation(text);
    const char *values = equation.value;
    json_t *axis = json_pack("{s:s%}", "path", equation.path, equation.length);

    json_array_append_new(member(args->request, flag->field, json_array), axis);
    if (!values || put_range(axis, values, ":") || put_range(axis, values, "..") ||
        put_range(axis, values, "-"))
        return;
    if (*values == '[')
        json_object_set_new(axis, "values", parse_value(values, strlen(values)));
    else if (!parse_list(member(axis, "values", json_array), values, ",", parse_value))
        refuse(args, flag, text, "PATH=FROM:TO, PATH=FROM:TO:STEP or PATH=A,B,C");
    if (is_one_of(equation, WORDS("policy", "opponent")))
        read_policy_files(args, json_object_get(axis, "values"));
}

void take_option(struct arguments *args, const struct flag *flag, const char *text)
{
    json_array_append_new(member(args->options, flag->name, json_array),
                          json_string_nocheck(text ? text : ""));
}

const char *option_text(const struct arguments *args, const char *name)
{
    json_t *texts = json_object_get(args->options, name);

    return json_string_value(json_array_get(texts, json_array_size(texts) - 1));
}

void take_count(struct arguments *args, const struct flag *flag, const char *text)
{
    json_t *number = parse_number(text, strlen(text));
    char wanted[64];

    snprintf(wanted, sizeof wanted, "a whole number from 1 to %d", flag->limit);
    if (json_integer_value(number) < 1 || json_integer_value(number) > flag->limit)
        refuse(args, flag, text, wanted);
    json_object_set_new(args->options, flag->name, number);
}

int option_count(const struct arguments *args, const char *name)
{
    return (int)json_integer_value(json_object_get(args->options, name));
}

void take_format(struct arguments *args, const struct flag *flag, const char *text)
{
    struct node name = flag_node(args, flag, json_string(flag->name));
    enum format format = (enum format)read_word(&name, WORDS("", "--json", "--csv", "--html"));

    if (text && strcmp(text, "-") != 0)
        args->report_files[format] = text;
    else if (args->format != FORMAT_TEXT && args->format != format)
        node_fail(&name, PROBLEM_INVALID, "standard output takes one format; name a file for this");
    else
        args->format = format;
    json_decref(name.json);
}
