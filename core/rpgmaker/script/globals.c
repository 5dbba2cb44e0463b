#include "core/rpgmaker/script/globals.h"

#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/script/bindings.h"
#include "core/script/script.h"

enum { BUCKETS = 1024 };

/* The hashes of the undeclared names that a game's script assigns, and of the properties. */
struct rm_script_names {
    struct name {
        uint32_t hash;
        struct name *next;
    } * buckets[BUCKETS];
};

static bool has_name(const struct rm_script_names *names, uint32_t hash)
{
    const struct name *name = names->buckets[hash % BUCKETS];

    while (name && name->hash != hash)
        name = name->next;
    return name != NULL;
}

static void add_name(struct rm_script_names *names, uint32_t hash, struct arena *arena)
{
    struct name **bucket = &names->buckets[hash % BUCKETS];

    if (!has_name(names, hash))
        *bucket = arena_copy(arena, &(struct name){ hash, *bucket }, sizeof **bucket);
}

static uint32_t property_hash(struct script_span name)
{
    return text_hash(script_hash(name), ".", 1);
}

static bool is_assignment(const char *at)
{
    at += strspn(at, "\"'`] \t\r\n");
    if (!strncmp(at, "++", 2) || !strncmp(at, "--", 2))
        return true;
    at += strspn(at, "+-*/%|&^?");
    return at[0] == '=' && at[1] != '=' && at[1] != '>';
}

/* By the letters alone, since such script is often beyond the parser. It errs towards too many. */
static void survey_properties(struct rm_game *game, const char *text)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$";
    bool defines = strstr(text, "Object.definePropert") || strstr(text, "Object.assign");

    for (const char *at = text; *(at += strcspn(at, letters));) {
        struct script_span name = { at, (uint32_t)strspn(at, letters) };
        bool follows_object = at > text && strchr(".\"'`", at[-1]);

        at += name.length;
        if (defines || (follows_object && is_assignment(at)))
            add_name(game->script_names, property_hash(name), &game->base.arena);
    }
}

static void survey_text(struct rm_game *game, const char *text)
{
    struct arena scratch = { 0 };
    struct script_findings findings;
    struct script_syntax syntax;

    survey_properties(game, text);
    script_findings_init(&findings, text);
    if (strchr(text, '=') && script_parse(&findings, &scratch, &syntax)) {
        struct rm_script_names declared = { 0 };

        for (const struct script_node *write = syntax.last_write; write;
             write = write->previous_write) {
            if (write->declared)
                add_name(&declared, script_hash(write->name), &scratch);
        }
        for (const struct script_node *write = syntax.last_write; write;
             write = write->previous_write) {
            if (!has_name(&declared, script_hash(write->name)))
                add_name(game->script_names, script_hash(write->name), &game->base.arena);
        }
    }
    arena_release(&scratch);
}

static void survey_usables(struct rm_game *game, int32_t table, const struct rm_usable *usables)
{
    for (int32_t id = 0; id < game->base.tables[table].count; id++) {
        if (rm_exists(game, table, id))
            survey_text(game, usables[id].formula_text);
    }
}

/* A label or a name that happens to assign something costs no more than a finding. */
static void survey_event(struct rm_game *game, const struct rm_event *event)
{
    for (int32_t i = 0; i < event->count; i++) {
        if (event->commands[i].text)
            survey_text(game, event->commands[i].text);
    }
}

static void survey_game(struct rm_game *game)
{
    const struct table *tables = game->base.tables;

    game->script_names = arena_new(&game->base.arena, 1, sizeof *game->script_names);
    survey_usables(game, TABLE_SKILLS, game->skills);
    survey_usables(game, TABLE_ITEMS, game->items);
    for (int32_t id = 0; id < tables[RM_COMMON_EVENTS].count; id++)
        survey_event(game, &game->common_events[id]);
    for (int32_t id = 0; id < tables[TABLE_TROOPS].count; id++) {
        for (size_t page = 0; page < game->troops[id].page_count; page++)
            survey_event(game, &game->troops[id].pages[page].event);
    }
}

static bool was_found(struct rm_game *game, uint32_t hash)
{
    if (!game->script_names)
        survey_game(game);
    return has_name(game->script_names, hash);
}

static bool is_global(void *game, struct script_span name)
{
    return was_found(game, script_hash(name));
}

static bool is_property(void *game, struct script_span name)
{
    return was_found(game, property_hash(name));
}

struct script_options rm_script_options(struct rm_game *game, const struct script_host *host)
{
    return (struct script_options){
        .host = host, .is_global = is_global, .is_property = is_property, .context = game
    };
}

/* A global takes two entries of the dictionary. These numbers are stored. */
enum part { SORT, PAYLOAD };
enum sort { LOST, IS_UNDEFINED, IS_NULL, IS_BOOLEAN, IS_NUMBER, IS_NAN };

static uint32_t key_of(uint32_t hash, enum part part)
{
    return rm_key(RM_KEY_GLOBAL, rm_key_id(hash << 1 | part));
}

struct script_value rm_load_global(struct script_vm *vm, void *host, uint32_t hash)
{
    const double *sort = rm_dictionary_find(host, key_of(hash, SORT));
    const double *payload = rm_dictionary_find(host, key_of(hash, PAYLOAD));

    if (!sort || !payload)
        return script_object(SCRIPT_UNSET, 0, NULL);
    switch (rm_to_id(*sort)) {
    case IS_UNDEFINED:
        return script_undefined();
    case IS_NULL:
        return script_null();
    case IS_BOOLEAN:
        return script_boolean(*payload != 0);
    case IS_NUMBER:
        return script_number(*payload);
    case IS_NAN:
        return script_number(NAN);
    default:
        return script_stop(vm, SCRIPT_BEYOND);
    }
}

static enum sort sort_of(struct script_value value)
{
    if (value.kind == SCRIPT_NUMBER)
        return isfinite(value.number) ? IS_NUMBER : isnan(value.number) ? IS_NAN : LOST;
    if (value.kind == SCRIPT_BOOLEAN)
        return IS_BOOLEAN;
    return value.kind == SCRIPT_UNDEFINED ? IS_UNDEFINED
           : value.kind == SCRIPT_NULL    ? IS_NULL
                                          : LOST;
}

/* What the dictionary cannot hold lasts for its own run, and is beyond fray in a later one. */
void rm_store_global(void *host, uint32_t hash, struct script_value value)
{
    enum sort sort = sort_of(value);

    rm_dictionary_set(host, key_of(hash, SORT), sort);
    rm_dictionary_set(host, key_of(hash, PAYLOAD),
                      sort == IS_NUMBER || sort == IS_BOOLEAN ? value.number : 0);
}
