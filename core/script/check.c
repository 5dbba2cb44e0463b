/* Judges names by the kinds of value that they may be used on. */
#include "core/script/compiler.h"

#include <stdio.h>

enum { PHRASE_SIZE = 128, GUESS_LIMIT = 200 };

static bool is_array(script_type type)
{
    return type != SCRIPT_ANY && (type & TYPE(ARRAY));
}

script_type type_union(script_type one, script_type other)
{
    return one && other && is_array(one) != is_array(other) ? SCRIPT_ANY : one | other;
}

script_type type_kinds(script_type type)
{
    if (is_array(type))
        return TYPE(ARRAY);
    return type & TYPE(NAN) ? type | TYPE(NUMBER) : type;
}

script_type type_of_items(script_type type)
{
    return is_array(type) && type != SCRIPT_ANY_ARRAY ? type & ~TYPE(ARRAY) : SCRIPT_ANY;
}

bool type_is_nan(script_type type)
{
    return type && !(type & ~(TYPE(UNDEFINED) | TYPE(NAN) | TYPE(NATIVE)));
}

static const char *kind_name(const struct compiler *c, int kind)
{
    static const char *const names[SCRIPT_HOST_KINDS] = {
        [SCRIPT_BOOLEAN] = "a boolean",   [SCRIPT_NUMBER] = "a number",
        [SCRIPT_STRING] = "a string",     [SCRIPT_ARRAY] = "an array",
        [SCRIPT_FUNCTION] = "a function", [SCRIPT_NATIVE] = "a method",
        [SCRIPT_MATH] = "Math",           [SCRIPT_NUMBER_CLASS] = "Number",
        [SCRIPT_CONSOLE] = "console",
    };

    return kind < SCRIPT_HOST_KINDS ? names[kind]
                                    : c->options->host->kind_names[kind - SCRIPT_HOST_KINDS];
}

/* " on an actor or an enemy", or nothing if there are more kinds than that. */
static const char *describe(const struct compiler *c, script_type kinds, char phrase[PHRASE_SIZE])
{
    const char *first = kind_name(c, lowest_bit(kinds));
    int count = count_bits(kinds);
    const char *last = count <= 2 ? kind_name(c, highest_bit(kinds)) : NULL;

    if (!first || !last)
        return "";
    snprintf(phrase, PHRASE_SIZE, " on %s%s%s", first, count > 1 ? " or " : "",
             count > 1 ? last : "");
    return phrase;
}

/* Guessing is slow, and only the first few findings are kept. */
static struct script_span suggest(struct compiler *c, script_type owners, struct script_span name)
{
    return c->guesses++ < GUESS_LIMIT ? script_suggest(c->options->host, owners, name)
                                      : script_span("");
}

static void report_unknown(struct compiler *c, const struct script_node *node, const char *place,
                           const char *effect, const char *owner, struct script_span guess)
{
    /* Plugins name their own fields this way, often after a method of the engine. */
    bool looks_private = node->name.length && *node->name.text == '_';

    if (guess.length)
        script_report(c->findings, looks_private ? SCRIPT_UNKNOWN_NAME : SCRIPT_MISSPELT_NAME,
                      node->at, "the stock engine has no `%.*s`%s, so %s; did you mean `%s%s%.*s`?",
                      SCRIPT_QUOTE(node->name), place, effect, owner, *owner ? "." : "",
                      SCRIPT_QUOTE(guess));
    else
        script_report(c->findings, SCRIPT_UNKNOWN_NAME, node->at,
                      "the stock engine has no `%.*s`%s, so, without a plugin, %s",
                      SCRIPT_QUOTE(node->name), place, effect);
}

static bool is_added(struct compiler *c, const struct script_node *node)
{
    const struct script_options *options = c->options;

    if (!options->is_property || !options->is_property(options->context, node->name))
        return false;
    script_report(c->findings, SCRIPT_ADDED_NAME, node->at,
                  "a script of the game sets `%.*s`, but fray keeps no properties that scripts add",
                  SCRIPT_QUOTE(node->name));
    return true;
}

void check_stored(struct compiler *c, const char *at, script_type type)
{
    if (type && !(type_kinds(type) & TYPE(NUMBER)))
        script_report(
            c->findings, SCRIPT_UNSUPPORTED_NAME, at,
            "this value is not a number, and in fray a variable of the game holds only numbers");
}

bool check_global(struct compiler *c, const struct script_node *name)
{
    const struct script_options *options = c->options;
    const struct script_host *host = options->host;
    const char *owner = "";

    if (compiler_count_writes(c, name->name) ||
        (options->is_global && options->is_global(options->context, name->name)))
        return true;
    if (is_added(c, name))
        return false;
    struct script_span guess = suggest(c, TYPE(GLOBAL), name->name);

    /* The commonest slips are `atk` for `a.atk`, and `A` for `a`. */
    for (uint32_t i = 1; i < host->variable_count && !guess.length; i++) {
        const struct script_variable *variable = &host->variables[i];

        guess = suggest(c, variable->type, name->name);
        if (guess.length == name->name.length)
            owner = variable->name;
        else if (name->name.length == 1 && (*name->name.text | 0x20) == *variable->name)
            guess = script_span(variable->name);
        else
            guess.length = 0;
    }
    report_unknown(c, name, "", "using it throws", owner, guess);
    return false;
}

static script_type check_assignment(struct compiler *c, const struct script_node *node,
                                    script_type kinds, const struct script_selector *selector)
{
    char phrase[PHRASE_SIZE];

    if (script_find(selector, kinds, SCRIPT_FIXED))
        script_report(c->findings, SCRIPT_MISUSE, node->at,
                      "`%.*s` is read-only, so the engine ignores this assignment",
                      SCRIPT_QUOTE(node->name));
    else
        script_report(c->findings, SCRIPT_UNSUPPORTED_NAME, node->at,
                      "fray does not model assigning to `%.*s`%s", SCRIPT_QUOTE(node->name),
                      describe(c, kinds, phrase));
    return SCRIPT_ANY;
}

/* None of `kinds` has a member of that name in that role. */
static script_type check_absence(struct compiler *c, const struct script_node *node,
                                 script_type kinds, const struct script_selector *selector,
                                 uint32_t role)
{
    char phrase[PHRASE_SIZE];

    if (role == SCRIPT_SETTER)
        return check_assignment(c, node, kinds, selector);
    if (role == SCRIPT_GETTER && script_find(selector, kinds, SCRIPT_METHOD)) {
        if (!script_find(selector, kinds, SCRIPT_STATIC))
            script_report(c->findings, SCRIPT_MISUSE, node->at,
                          "`%.*s` is a method and is not called; did you mean `%.*s()`?",
                          SCRIPT_QUOTE(node->name), SCRIPT_QUOTE(node->name));
        return kinds == SCRIPT_ANY ? SCRIPT_ANY : TYPE(NATIVE);
    }
    if (script_find(selector, kinds, SCRIPT_GETTER)) {
        script_report(c->findings, SCRIPT_MISUSE, node->at,
                      "`%.*s` is not a method, so calling it throws", SCRIPT_QUOTE(node->name));
        return compiler_throws(c);
    }
    if (selector->stock & kinds) {
        script_report(c->findings, SCRIPT_UNSUPPORTED_NAME, node->at,
                      "the stock engine has `%.*s`%s, but fray does not model it",
                      SCRIPT_QUOTE(node->name), describe(c, selector->stock & kinds, phrase));
        return TYPE_NEVER;
    }
    if (is_added(c, node))
        return SCRIPT_ANY;
    report_unknown(c, node, describe(c, kinds, phrase),
                   role == SCRIPT_METHOD ? "calling it throws" : "it is undefined", "",
                   suggest(c, kinds, node->name));
    return role == SCRIPT_METHOD ? compiler_throws(c) : TYPE(UNDEFINED);
}

script_type check_member(struct compiler *c, const struct script_node *node, script_type object,
                         uint32_t index, uint32_t role)
{
    const struct script_selector *selector = selector_at(c, index);
    script_type kinds = type_kinds(object), gives = TYPE_NEVER;
    /* A method that is only read may be called later. */
    uint32_t roles = role == SCRIPT_GETTER ? SCRIPT_GETTER | SCRIPT_METHOD : role;

    for (uint32_t i = 0; i < selector->count; i++) {
        const struct script_member *member = selector->members[i];

        /* The type of an array's items can be wrong, so abilities go by the name alone. */
        if ((member->flags & roles) && (node->type != NODE_INDEX || !is_array(object)))
            compiler_enable(c, node, member->flags);
        if ((member->flags & role) && (member->owners & kinds))
            gives = type_union(gives, member->gives);
    }
    if (object == TYPE_NEVER)
        return TYPE_NEVER;
    if (!(kinds & ~(TYPE(UNDEFINED) | TYPE(NULL))))
        return compiler_throws(c);
    if (node->type == NODE_INDEX)
        return is_array(object) || node->parts[1]->type != NODE_NUMBER || !gives
                   ? type_of_items(object)
                   : gives;
    if ((kinds & TYPE(OBJECT)) && c->has_objects)
        return SCRIPT_ANY;
    if (gives)
        return object == SCRIPT_ANY && type_is_nan(gives) ? SCRIPT_ANY : gives;
    return check_absence(c, node, kinds, selector, role);
}
