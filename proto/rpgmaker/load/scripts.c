#include "proto/rpgmaker/load/scripts.h"

#include "core/text.h"
#include "proto/rpgmaker/load/folder.h"
#include "proto/rpgmaker/load/methods.h"
#include "proto/rpgmaker/load/tokens.h"

#include <stdio.h>
#include <stdlib.h>

enum { HEADER_SIZE = 400, SCRAMBLED_WORDS = 50 };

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

/* What a text does with one of the engine's classes at some place. */
struct mention {
    const struct rm_engine_class *class; /* NULL if it names none. */
    bool takes_prototype;                /* As a whole, to which it may then do anything. */
    bool assigns;                        /* `Class.prototype.member =` or `Class.member =` */
    const struct rm_method *method;      /* What it assigns, if that holds a rule. */
};

static const struct rm_engine_class *find_class(struct rm_token token)
{
    for (size_t i = 0; i < RM_ENGINE_CLASSES && token.kind == RM_TOKEN_WORD; i++) {
        if (rm_token_is(token, rm_engine_classes[i].name))
            return &rm_engine_classes[i];
    }
    return NULL;
}

static const struct rm_method *find_method(const char *class, struct rm_token member)
{
    size_t length = strlen(class);

    for (const struct rm_method *method = rm_methods; method->name; method++) {
        if (!strncmp(method->name, class, length) && method->name[length] == '.' &&
            rm_token_is(member, method->name + length + 1))
            return method;
    }
    return NULL;
}

/* Moves to the equals sign if there is an assignment. */
static struct mention take_mention(struct rm_token *token)
{
    struct mention mention = { .class = find_class(*token) };

    if (!mention.class)
        return mention;
    struct rm_token next = rm_next_token(*token);
    struct rm_token member = take_member(&next);

    if (rm_token_is(member, "prototype")) {
        member = take_member(&next);
        mention.takes_prototype = !member.length;
    }
    mention.assigns = rm_token_is_sign(next, "=");
    if (mention.assigns) {
        mention.method = find_method(mention.class->name, member);
        *token = next;
    }
    return mention;
}

/* A hash up to the brace that ends a function, without the signs that formatters add and drop. */
static uint32_t take_print(struct rm_token *token)
{
    uint32_t print = EMPTY_TEXT_HASH;

    for (size_t depth = 0; (*token = rm_next_token(*token)).kind != RM_TOKEN_END;) {
        depth += rm_token_is_sign(*token, "{");
        if (rm_token_is_sign(*token, "}") && depth-- <= 1)
            break;
        if (!rm_token_is_sign(*token, "{}();,"))
            print = text_hash(print, token->text, token->length);
    }
    return print;
}

bool rm_is_listed(const json_t *facts, const char *key, const char *name)
{
    const json_t *names = json_object_get(facts, key);

    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *listed = json_string_value(json_array_get(names, i));

        if (listed && !strcmp(listed, name))
            return true;
    }
    return false;
}

static void list_once(json_t *facts, const char *key, const char *name)
{
    if (!json_object_get(facts, key))
        json_object_set_new(facts, key, json_array());
    if (!rm_is_listed(facts, key, name))
        json_array_append_new(json_object_get(facts, key), json_string(name));
}

static bool is_stock(const struct rm_method *method, uint32_t print)
{
    for (size_t i = 0; i < COUNT_OF(method->prints); i++) {
        if (method->prints[i] == print)
            return true;
    }
    return false;
}

static uint32_t print_of(const json_t *prints, const char *name)
{
    return (uint32_t)json_integer_value(json_object_get(prints, name));
}

static void add_prints(json_t *prints, const char *text)
{
    for (struct rm_token token = rm_first_token(text); token.kind; token = rm_next_token(token)) {
        struct mention mention = take_mention(&token);

        if (!mention.assigns)
            continue;
        uint32_t print = take_print(&token);

        json_object_set_new(prints, mention.class->name,
                            json_integer(print + print_of(prints, mention.class->name)));
        if (mention.method)
            json_object_set_new(prints, mention.method->name, json_integer(print));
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

    if (length)
        json_object_set_new(facts, "version", json_stringn(version, length));
}

static const char *prefix_of(enum rm_engine engine, const char *file)
{
    return !strcmp(file, "main") ? "" : engine == RM_MZ ? "rmmz_" : "rpg_";
}

/* Line endings and a byte order mark depend on who saved the file. */
static uint32_t print_of_file(const char *text)
{
    uint32_t print = EMPTY_TEXT_HASH;

    for (text += strspn(text, "\xEF\xBB\xBF"); *text; text++)
        print = (unsigned char)*text > ' ' ? text_hash(print, text, 1) : print;
    return print;
}

json_t *rm_take_prints(const char *js_folder, enum rm_engine engine, bool is_thorough)
{
    json_t *prints = json_object();

    for (size_t i = 0; i < RM_ENGINE_FILES; i++) {
        const char *name = rm_engine_files[i].name;
        char *text = read_script(js_folder, prefix_of(engine, name), name);

        if (!text)
            continue;
        uint32_t print = print_of_file(text);

        json_object_set_new(prints, name, json_integer(print));
        if (!strcmp(name, "objects"))
            read_version(prints, text);
        if ((is_thorough || print != rm_engine_files[i].prints[engine]) &&
            (!strcmp(name, "objects") || !strcmp(name, "managers")))
            add_prints(prints, text);
        free(text);
    }
    if (json_object_get(prints, "objects"))
        return prints;
    json_decref(prints);
    return NULL;
}

static void find_foreign_files(json_t *facts, const json_t *prints, enum rm_engine engine)
{
    for (size_t i = 0; i < RM_ENGINE_FILES; i++) {
        const struct rm_engine_file *file = &rm_engine_files[i];
        char name[32];

        snprintf(name, sizeof name, "%s%s.js", prefix_of(engine, file->name), file->name);
        if (json_object_get(prints, file->name) &&
            print_of(prints, file->name) != file->prints[engine])
            list_once(facts, "foreign", name);
    }
}

static bool read_engine(json_t *facts, const char *folder, enum rm_engine engine)
{
    json_t *prints = rm_take_prints(folder, engine, false);

    if (!prints)
        return false;
    json_object_set_new(facts, "engine", json_string(engine == RM_MZ ? "mz" : "mv"));
    json_object_set(facts, "version", json_object_get(prints, "version"));
    for (const struct rm_method *method = rm_methods; method->name; method++) {
        if (!is_stock(method, print_of(prints, method->name)) &&
            json_object_get(prints, method->name))
            list_once(facts, "edits", method->name);
    }
    for (size_t i = 0; i < RM_ENGINE_CLASSES; i++) {
        const struct rm_engine_class *class = &rm_engine_classes[i];

        if (print_of(prints, class->name) && print_of(prints, class->name) != class->prints[engine])
            list_once(facts, "altered", class->name);
    }
    find_foreign_files(facts, prints, engine);
    json_decref(prints);
    return true;
}

static void read_plugin(json_t *plugin, const char *text)
{
    size_t scrambled = 0;

    for (struct rm_token token = rm_first_token(text); token.kind; token = rm_next_token(token)) {
        struct mention mention = take_mention(&token);

        if (mention.method)
            list_once(plugin, "redefines", mention.method->name);
        else if ((mention.assigns || mention.takes_prototype) && !mention.class->widely_extended)
            list_once(plugin, "hooks", mention.class->name);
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

/* The engine loads a plugin whose status is anything true, such as 1 or "false". */
static bool is_on(struct rm_token status)
{
    if (status.kind == RM_TOKEN_QUOTED)
        return status.length;
    return !rm_token_is(status, "false") && !rm_token_is(status, "0") &&
           !rm_token_is(status, "null");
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
            enabled = is_on(rm_next_token(token));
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

/* Whether plugins.js declares its list and does nothing else. */
static bool is_only_a_list(const char *text)
{
    struct rm_token token = rm_first_token(text + strspn(text, "\xEF\xBB\xBF"));
    size_t outside = 0;

    for (size_t depth = 0; token.kind; token = rm_next_token(token)) {
        depth += rm_token_is_sign(token, "[");
        outside += !depth && !rm_token_is_sign(token, ";");
        depth -= depth && rm_token_is_sign(token, "]");
        if (rm_token_is_sign(token, "("))
            return false;
    }
    return outside <= 3; /* var $plugins = */
}

static bool loads_stock_script(const char *tag)
{
    static const char *const stock[] = {
        "libs/pixi",         "libs/pixi-tilemap",
        "libs/pixi-picture", "libs/fpsmeter",
        "libs/lz-string",    "libs/iphone-inline-video.browser",
        "rpg_core",          "rpg_managers",
        "rpg_objects",       "rpg_scenes",
        "rpg_sprites",       "rpg_windows",
        "plugins",           "main",
    };
    char attributes[128], source[64];

    snprintf(attributes, sizeof attributes, "%.*s", (int)strcspn(tag, ">"), tag);
    for (size_t i = 0; i < COUNT_OF(stock); i++) {
        snprintf(source, sizeof source, " src=\"js/%s.js\"", stock[i]);
        if (strstr(attributes, source))
            return true;
    }
    return false;
}

static bool page_adds_script(const char *js_folder)
{
    char path[PATH_MAX];
    size_t size = 0;
    char *page = rm_find_path(path, js_folder, "../index.html")
                     ? file_read(path, &size, &(struct problem){ 0 })
                     : NULL;

    for (size_t i = 0; page && i < size; i++)
        page[i] = (char)(page[i] >= 'A' && page[i] <= 'Z' ? page[i] - 'A' + 'a' : page[i]);
    bool adds = page && (strlen(page) != size || strstr(page, "onload"));

    for (const char *tag = page; tag && (tag = strstr(tag, "<script")); tag++)
        adds |= !loads_stock_script(tag);
    free(page);
    return adds;
}

json_t *rm_read_scripts(const char *js_folder)
{
    json_t *facts = json_object();
    char *list = read_script(js_folder, "", "plugins");

    if (!read_engine(facts, js_folder, RM_MZ))
        read_engine(facts, js_folder, RM_MV);
    if (list)
        json_object_set_new(facts, "plugins", read_plugins(js_folder, list));
    if (list && !is_only_a_list(list))
        list_once(facts, "foreign", "plugins.js");
    if (page_adds_script(js_folder))
        list_once(facts, "foreign", "index.html");
    free(list);
    return facts;
}
