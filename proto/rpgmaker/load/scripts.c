#include "proto/rpgmaker/load/scripts.h"

#include "proto/rpgmaker/load/folder.h"
#include "proto/rpgmaker/load/tokens.h"

#include <stdio.h>
#include <stdlib.h>

enum { NAME_SIZE = 128, HEADER_SIZE = 400, SCRAMBLED_WORDS = 50 };

#define FNV_BASIS UINT32_C(2166136261)
#define FNV_PRIME UINT32_C(16777619)

/* The caller frees it. NULL if it cannot be read. */
static char *read_script(const char *folder, const char *prefix, const char *name)
{
    struct problem ignored = { 0 };
    char relative[PATH_MAX];
    char path[PATH_MAX];
    size_t size = 0;

    snprintf(relative, sizeof relative, "%s%s.js", prefix, name);
    return rm_find_path(path, folder, relative) ? file_read(path, &size, &ignored) : NULL;
}

/* Reads .name or ["name"] and moves past it. Without one, the result is empty. */
static struct rm_token take_member(struct rm_token *next)
{
    struct rm_token none = { .text = "" };

    if (!rm_token_is_sign(*next, ".["))
        return none;
    bool bracketed = rm_token_is_sign(*next, "[");
    struct rm_token member = rm_next_token(*next);

    *next = rm_next_token(member);
    if (bracketed)
        *next = rm_next_token(*next);
    return member;
}

/* If `Owner.prototype.method =` or `Owner.method =` starts here, moves to the equals sign. */
static const struct rm_method *take_definition(struct rm_token *token)
{
    char name[NAME_SIZE];

    if (token->kind != RM_TOKEN_WORD || token->length >= NAME_SIZE ||
        (strncmp(token->text, "Game_", strlen("Game_")) != 0 &&
         !rm_token_is(*token, "BattleManager")))
        return NULL;
    struct rm_token next = rm_next_token(*token);
    struct rm_token member = take_member(&next);

    if (rm_token_is(member, "prototype"))
        member = take_member(&next);
    if (!rm_token_is_sign(next, "=") || member.length >= NAME_SIZE)
        return NULL;
    snprintf(name, sizeof name, "%.*s.%.*s", (int)token->length, token->text, (int)member.length,
             member.text);
    *token = next;
    for (const struct rm_method *method = rm_methods; method->name; method++) {
        if (!strcmp(method->name, name))
            return method;
    }
    return NULL;
}

/* FNV-1a, up to the brace that ends a function, without the signs that formatters add and drop. */
static uint32_t take_print(struct rm_token *token)
{
    uint32_t print = FNV_BASIS;

    for (size_t depth = 0; (*token = rm_next_token(*token)).kind != RM_TOKEN_END;) {
        depth += rm_token_is_sign(*token, "{");
        if (rm_token_is_sign(*token, "}") && depth-- <= 1)
            break;
        if (rm_token_is_sign(*token, "{}();,"))
            continue;
        for (size_t i = 0; i < token->length; i++)
            print = (print ^ (unsigned char)token->text[i]) * FNV_PRIME;
    }
    return print;
}

/* Adds to a list in `facts`, once. */
static void list_method(json_t *facts, const char *key, const struct rm_method *method)
{
    size_t index = 0;
    json_t *listed = NULL;

    if (!json_object_get(facts, key))
        json_object_set_new(facts, key, json_array());
    json_array_foreach(json_object_get(facts, key), index, listed) {
        if (!strcmp(json_string_value(listed), method->name))
            return;
    }
    json_array_append_new(json_object_get(facts, key), json_string(method->name));
}

static bool is_stock(const struct rm_method *method, uint32_t print)
{
    for (size_t i = 0; i < COUNT_OF(method->prints); i++) {
        if (method->prints[i] == print)
            return true;
    }
    return false;
}

static void find_edits(json_t *facts, const char *text)
{
    for (struct rm_token token = rm_first_token(text); token.kind; token = rm_next_token(token)) {
        const struct rm_method *method = take_definition(&token);

        if (method && !is_stock(method, take_print(&token)))
            list_method(facts, "edits", method);
    }
}

/* The first comment of an engine's file has a line such as "// rpg_objects.js v1.6.2". */
static void read_version(json_t *facts, const char *text)
{
    const char *mark = strstr(text, ".js v");

    if (!mark || mark - text > HEADER_SIZE)
        return;
    const char *version = mark + strlen(".js v");
    size_t length = strspn(version, "0123456789.");

    if (length && length < NAME_SIZE)
        json_object_set_new(facts, "version", json_stringn(version, length));
}

static bool read_engine(json_t *facts, const char *folder, const char *engine, const char *prefix)
{
    char *objects = read_script(folder, prefix, "objects");

    if (!objects)
        return false;
    char *managers = read_script(folder, prefix, "managers");

    json_object_set_new(facts, "engine", json_string(engine));
    read_version(facts, objects);
    find_edits(facts, objects);
    find_edits(facts, managers ? managers : "");
    free(objects);
    free(managers);
    return true;
}

static void read_plugin(json_t *plugin, const char *text)
{
    size_t scrambled = 0;

    for (struct rm_token token = rm_first_token(text); token.kind; token = rm_next_token(token)) {
        const struct rm_method *method = take_definition(&token);

        if (method)
            list_method(plugin, "redefines", method);
        scrambled += token.kind == RM_TOKEN_WORD && !strncmp(token.text, "_0x", strlen("_0x"));
    }
    if (scrambled >= SCRAMBLED_WORDS)
        json_object_set_new(plugin, "text", json_string("obfuscated"));
}

/* The engine loads a plugin once, however often it is listed; `seen` has the names so far. */
static void add_plugin(json_t *plugins, json_t *seen, const char *folder, struct rm_token quoted)
{
    json_t *name = json_loadb(quoted.text - 1, quoted.length + 2, JSON_DECODE_ANY, NULL);

    if (!name)
        name = json_stringn(quoted.text, quoted.length);
    if (!name)
        name = json_string("?");
    json_t *plugin = json_pack("{s:o}", "name", name);

    if (!json_object_get(seen, json_string_value(name))) {
        char *text = read_script(folder, "plugins/", json_string_value(name));

        if (text)
            read_plugin(plugin, text);
        else
            json_object_set_new(plugin, "text", json_string("missing"));
        free(text);
        json_object_set_new(seen, json_string_value(name), json_true());
        json_array_append(plugins, plugin);
    }
    json_decref(plugin);
}

/*
 * The editor writes `var $plugins = [{"name": "A", "status": true, ...}, ...];`. It is script, not
 * JSON, and stays valid with comments, bare keys and trailing commas. NULL if it is anything else.
 */
static json_t *read_plugins(const char *folder, const char *text)
{
    enum { IN_ENTRY = 2 };
    json_t *plugins = json_array();
    json_t *seen = json_object();
    struct rm_token token = rm_first_token(text);
    struct rm_token key = token;
    struct rm_token name = { 0 };
    bool enabled = false;

    while (token.kind && !rm_token_is_sign(token, "["))
        token = rm_next_token(token);
    for (size_t depth = 0; token.kind; key = token, token = rm_next_token(token)) {
        depth += rm_token_is_sign(token, "[{");
        if (depth == IN_ENTRY && rm_token_is_sign(token, ":") && rm_token_is(key, "name"))
            name = rm_next_token(token);
        if (depth == IN_ENTRY && rm_token_is_sign(token, ":") && rm_token_is(key, "status"))
            enabled = rm_token_is(rm_next_token(token), "true");
        if (depth == IN_ENTRY && rm_token_is_sign(token, "}")) {
            if (enabled && name.kind == RM_TOKEN_QUOTED)
                add_plugin(plugins, seen, folder, name);
            name.kind = RM_TOKEN_END;
            enabled = false;
        }
        if (rm_token_is_sign(token, "]}") && !--depth)
            break;
    }
    json_decref(seen);
    if (token.kind)
        return plugins;
    json_decref(plugins);
    return NULL;
}

json_t *rm_read_scripts(const char *js_folder)
{
    json_t *facts = json_object();
    char *list = read_script(js_folder, "", "plugins");

    if (!read_engine(facts, js_folder, "mz", "rmmz_"))
        read_engine(facts, js_folder, "mv", "rpg_");
    if (list)
        json_object_set_new(facts, "plugins", read_plugins(js_folder, list));
    free(list);
    return facts;
}
