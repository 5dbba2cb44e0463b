/* Reads game.json. examples/phase/game.schema.json describes the same format for editors. */
#include "proto/phase/compile.h"

#include <stdio.h>

enum {
    MODIFIER_LIMIT = 16,
    ACTION_LIMIT = 99,
    SMALL_LIMIT = 999, /* A resistance, or what one modifier adds. */
};

struct loader {
    struct phase_compiler compiler;
    struct phase_game *game;
    int32_t move_count;
};

static struct table *table_of(const struct loader *loader, int32_t kind)
{
    return &loader->game->base.tables[kind];
}

/* Names a table's rows, with room for `spare` more. Returns as many zeroed objects. */
static void *open_table(struct loader *loader, const struct node *root, int32_t kind,
                        const char *label, size_t spare, size_t row_size)
{
    struct fray_game *game = &loader->game->base;
    struct table *table = table_of(loader, kind);

    *table = game_file_table(game, MEMBER(root, label),
                             (struct table_plan){ .limit = PHASE_LIST_LIMIT, .spare = spare });
    return arena_new(&game->arena, (size_t)table->count + spare, row_size);
}

/* At least as many as the moves that are not skills. */
static size_t count_other_moves(json_t *game)
{
    size_t count = json_object_size(json_object_get(game, "heroes"));

    for (const char *const *table = WORDS("enemies", "companions"); *table; table++) {
        EACH_JSON_MEMBER(name, row, json_object_get(game, *table)) {
            size_t moves = json_array_size(json_object_get(row, "moves"));

            count += 1 + (moves > PHASE_MOVE_LIMIT ? 0 : moves);
        }
    }
    return count;
}

static void open_tables(struct loader *loader, const struct node *root)
{
    struct phase_game *game = loader->game;

    game->heroes = open_table(loader, root, TABLE_HEROES, "heroes", 0, sizeof *game->heroes);
    game->enemies = open_table(loader, root, TABLE_ENEMIES, "enemies", 0, sizeof *game->enemies);
    game->companions =
        open_table(loader, root, TABLE_COMPANIONS, "companions", 0, sizeof *game->companions);
    game->encounters =
        open_table(loader, root, TABLE_TROOPS, "encounters", 0, sizeof *game->encounters);
    game->items = open_table(loader, root, TABLE_ITEMS, "items", 0, sizeof *game->items);
    game->medals = open_table(loader, root, TABLE_MEDALS, "medals", 0, sizeof *game->medals);
    game->moves =
        open_table(loader, root, TABLE_SKILLS, "skills",
                   node_ok(root) ? count_other_moves(root->json) : 0, sizeof *game->moves);
    game->skill_count = loader->move_count = table_of(loader, TABLE_SKILLS)->count;
    *table_of(loader, TABLE_STATES) = (struct table){
        "conditions",
        arena_copy(&game->base.arena, phase_condition_words, CONDITION_COUNT * sizeof(char *)),
        CONDITION_COUNT,
        true,
    };
    if (!table_of(loader, TABLE_HEROES)->count)
        node_fail(MEMBER(root, "heroes"), PROBLEM_MISSING_FIELD, "a game needs at least one hero");
}

/* Adds "owner:name" to the skills. The table's count catches up once nothing looks names up. */
static int32_t new_move(struct loader *loader, struct row owner, const char *name)
{
    struct phase_game *game = loader->game;
    char text[2 * GAME_NAME_SIZE];

    snprintf(text, sizeof text, "%s:%s", game_name(&game->base, owner), name);
    table_of(loader, TABLE_SKILLS)->names[loader->move_count] = arena_text(&game->base.arena, text);
    game->moves[loader->move_count].owner = owner;
    return loader->move_count++;
}

static void read_move(struct loader *loader, const struct node *node, struct phase_move *move)
{
    const struct node *reach = MEMBER(node, "reach");
    const struct node *steps = MEMBER(node, "steps");

    move->scope = (enum phase_scope)read_word_or(MEMBER(node, "target"), phase_scope_words, 0);
    move->reach =
        reach->json ? phase_read_positions(reach, AT_UNDERGROUND) : BIT(AT_GROUND) | BIT(AT_FLYING);
    move->front_only = read_bool_or(MEMBER(node, "front_only"), false);
    if (!steps->json)
        node_fail(steps, PROBLEM_MISSING_FIELD, "steps is missing; it must be a list");
    phase_compile_steps(&loader->compiler, steps, move);
}

#define HERO_MOVE_FIELDS "note", "target", "reach", "front_only", "steps"

static void read_hero_move(struct loader *loader, const struct node *node, const char *const *known,
                           struct phase_move *move)
{
    read_noted_object(node, known);
    read_word(MEMBER(node, "target"), phase_scope_words);
    read_move(loader, node, move);
}

static void read_skill(struct loader *loader, const struct node *node, struct row row)
{
    struct phase_move *skill = &loader->game->moves[row.id];
    const struct node *team = MEMBER(node, "team");

    skill->owner = row;
    read_hero_move(loader, node, WORDS(HERO_MOVE_FIELDS, "tp", "hp", "team"), skill);
    skill->tp = read_int_or(MEMBER(node, "tp"), 0, PHASE_VALUE_LIMIT, 0);
    skill->hp = read_int_or(MEMBER(node, "hp"), 0, PHASE_VALUE_LIMIT, 0);
    if (skill->tp && skill->hp)
        node_fail(MEMBER(node, "hp"), PROBLEM_INVALID, "a skill has a price in tp or hp, not both");
    read_length(team, PHASE_HERO_LIMIT);
    EACH_ITEM(member, team)
        skill->team[skill->team_count++] = read_row(&member, table_of(loader, TABLE_HEROES));
}

static void read_item(struct loader *loader, const struct node *node, struct row row)
{
    loader->game->items[row.id].owner = row;
    read_hero_move(loader, node, WORDS(HERO_MOVE_FIELDS), &loader->game->items[row.id]);
}

static enum phase_stat read_trait(const struct node *node, bool of_enemy)
{
#define X(constant, word) #word,
    static const char *const hero_traits[] = { PHASE_HERO_TRAITS(X) PHASE_SHARED_TRAITS(X) NULL };
#undef X

    if (of_enemy)
        return (enum phase_stat)(FIRST_ENEMY_TRAIT +
                                 read_word(node, phase_stat_words + FIRST_ENEMY_TRAIT));
    return (enum phase_stat)(FIRST_HERO_TRAIT + read_word(node, hero_traits));
}

static int16_t read_stat(const struct node *node, const char *key)
{
    return (int16_t)read_int_or(MEMBER(node, key), -PHASE_VALUE_LIMIT, PHASE_VALUE_LIMIT, 0);
}

/* What heroes and enemies both have. */
static void read_stats(const struct node *node, bool of_enemy, int16_t stats[STAT_COUNT])
{
    const struct node *resist = MEMBER(node, "resist");
    const struct node *traits = MEMBER(node, "traits");

    stats[STAT_ATTACK] = read_stat(node, "attack");
    stats[STAT_DEFENCE] = read_stat(node, "defence");
    read_optional_object(resist, phase_condition_words);
    for (int i = 0; i < CONDITION_COUNT; i++)
        stats[STAT_RESIST + i] = (int16_t)read_int_or(MEMBER(resist, phase_condition_words[i]),
                                                      -SMALL_LIMIT, SMALL_LIMIT, 0);
    read_length(traits, STAT_COUNT);
    EACH_ITEM(trait, traits)
        stats[read_trait(&trait, of_enemy)]++;
}

static void read_hero(struct loader *loader, const struct node *node, struct row row)
{
    struct phase_hero *hero = &loader->game->heroes[row.id];

    read_noted_object(node, WORDS("note", "hp", "attack", "defence", "resist", "traits", "skills",
                                  "medals", "basic"));
    hero->stats[STAT_MAX_HP] = (int16_t)read_int(MEMBER(node, "hp"), 1, PHASE_VALUE_LIMIT);
    read_stats(node, false, hero->stats);
    phase_read_kit(loader->game, node, &hero->kit);
    hero->basic = new_move(loader, row, "attack");
    read_hero_move(loader, MEMBER(node, "basic"), WORDS(HERO_MOVE_FIELDS),
                   &loader->game->moves[hero->basic]);
}

/* Snapshots and reports tell an enemy's moves apart by name. */
static int32_t new_named_move(struct loader *loader, const struct node *node, struct row owner,
                              int32_t first)
{
    const char *const *names = table_of(loader, TABLE_SKILLS)->names;
    const struct node *given = MEMBER(node, "name");
    char number[24];

    snprintf(number, sizeof number, "%zu", node->index);
    const char *name = read_text_or(given, number);
    bool taken = !strcmp(name, "on_death");

    phase_check_name(given, name);
    int32_t move = new_move(loader, owner, name);

    for (int32_t other = first; other < move; other++)
        taken |= !strcmp(names[other], names[move]);
    if (taken)
        node_fail(given, PROBLEM_INVALID, "the name \"%s\" is taken", name);
    return move;
}

static struct phase_repertoire read_moves(struct loader *loader, const struct node *list,
                                          struct row owner, const char *const *known)
{
    struct phase_repertoire moves = { loader->move_count, 0 };

    read_length(list, PHASE_MOVE_LIMIT);
    EACH_ITEM(node, list) {
        read_noted_object(&node, known);
        int32_t id = new_named_move(loader, &node, owner, moves.first);
        struct phase_move *move = &loader->game->moves[id];

        move->weight = read_int_or(MEMBER(&node, "weight"), 0, PHASE_VALUE_LIMIT, 1);
        move->test = phase_compile_test(&loader->compiler, MEMBER(&node, "if"));
        read_move(loader, &node, move);
        moves.count++;
    }
    return moves;
}

static void read_hard_mode(const struct node *node, struct phase_enemy *enemy)
{
    if (!node->json || !read_object(node, WORDS("hp", "attack", "defence")))
        return;
    enemy->hard_hp = read_int_or(MEMBER(node, "hp"), -PHASE_BIG_LIMIT, PHASE_BIG_LIMIT, 0);
    enemy->hard_attack = read_stat(node, "attack");
    enemy->hard_defence = read_stat(node, "defence");
}

static void read_reactions(struct loader *loader, const struct node *node,
                           struct phase_enemy *enemy)
{
    const struct node *list = MEMBER(node, "react_to");
    int16_t *kinds =
        arena_new(&loader->game->base.arena, read_length(list, PHASE_MOVE_LIMIT), sizeof *kinds);

    enemy->react = phase_read_positions(MEMBER(node, "react"), AT_AWAY);
    enemy->react_to = kinds;
    enemy->provokes |= enemy->react != 0;
    EACH_ITEM(name, list) {
        int32_t kind = read_row(&name, table_of(loader, TABLE_ENEMIES));

        if (kind < 0)
            return;
        kinds[enemy->react_to_count++] = (int16_t)kind;
        loader->game->enemies[kind].provokes = true;
    }
}

static int32_t read_death_event(struct loader *loader, const struct node *steps, struct row owner)
{
    if (!read_length(steps, PHASE_LIST_LIMIT))
        return -1;
    int32_t id = new_move(loader, owner, "on_death");

    loader->compiler.author = BY_DEATH_EVENT;
    loader->game->moves[id].reach = BIT(AT_GROUND) | BIT(AT_FLYING);
    phase_compile_steps(&loader->compiler, steps, &loader->game->moves[id]);
    return id;
}

static struct phase_scales read_target_scales(struct loader *loader, const struct node *row)
{
    struct phase_scales scales = phase_read_scales(&loader->compiler, MEMBER(row, "scales"), true);

    loader->game->has_scales |= scales.count > 0;
    return scales;
}

static void read_enemy(struct loader *loader, const struct node *node, struct row row)
{
    struct phase_enemy *enemy = &loader->game->enemies[row.id];

    read_noted_object(node, WORDS("note", "hp", "attack", "defence", "resist", "traits", "min_hp",
                                  "guard", "actions", "exp", "money", "position", "hard", "react",
                                  "react_to", "moves", "on_death", "scales"));
    enemy->hp = read_int(MEMBER(node, "hp"), 1, PHASE_BIG_LIMIT);
    read_stats(node, true, enemy->stats);
    enemy->min_hp = read_int_or(MEMBER(node, "min_hp"), 0, PHASE_BIG_LIMIT, 0);
    enemy->guard = read_int_or(MEMBER(node, "guard"), 0, PHASE_VALUE_LIMIT, 0);
    enemy->actions = read_int_or(MEMBER(node, "actions"), 0, ACTION_LIMIT, 1);
    enemy->exp = read_int_or(MEMBER(node, "exp"), 0, PHASE_VALUE_LIMIT, 0);
    enemy->money = read_int_or(MEMBER(node, "money"), 0, PHASE_BIG_LIMIT, 0);
    enemy->position =
        (enum phase_position)read_word_or(MEMBER(node, "position"), phase_position_words, 0);
    read_hard_mode(MEMBER(node, "hard"), enemy);
    read_reactions(loader, node, enemy);
    loader->compiler.author = BY_ENEMY;
    loader->compiler.variables = &enemy->variables;
    enemy->scales = read_target_scales(loader, node);
    enemy->moves = read_moves(loader, MEMBER(node, "moves"), row,
                              WORDS("note", "name", "weight", "if", "reach", "steps"));
    enemy->on_death = read_death_event(loader, MEMBER(node, "on_death"), row);
}

static void read_companion(struct loader *loader, const struct node *node, struct row row)
{
    struct phase_companion *companion = &loader->game->companions[row.id];

    read_noted_object(node, WORDS("note", "attack", "moves"));
    companion->attack = read_stat(node, "attack");
    companion->moves = read_moves(loader, MEMBER(node, "moves"), row,
                                  WORDS(HERO_MOVE_FIELDS, "name", "weight", "if"));
}

static void read_modifier_test(struct loader *loader, const struct node *node,
                               struct phase_modifier *modifier)
{
    enum phase_stat stat = modifier->stat;

    loader->compiler.in_menu =
        stat == STAT_MAX_HP || stat == STAT_COST || stat == TRAIT_PAY_WITH_HP;
    modifier->test = phase_compile_test(&loader->compiler, MEMBER(node, "if"));
    loader->compiler.in_menu = false;
}

/* A name, or {"trait": NAME, "if": TEST}. */
static struct phase_modifier read_medal_trait(struct loader *loader, const struct node *node)
{
    bool tested = json_is_object(node->json) && read_object(node, WORDS("trait", "if"));
    struct phase_modifier modifier = { .add = 1 };

    modifier.stat = read_trait(tested ? MEMBER(node, "trait") : node, false);
    read_modifier_test(loader, node, &modifier);
    return modifier;
}

static struct phase_modifier read_modifier(struct loader *loader, const struct node *node)
{
    const char *stats[FIRST_HERO_TRAIT + 1] = { NULL };
    struct phase_modifier modifier = { 0 };

    memcpy(stats, phase_stat_words, FIRST_HERO_TRAIT * sizeof *stats);
    read_object(node, WORDS("stat", "add", "if"));
    modifier.stat = (enum phase_stat)read_word(MEMBER(node, "stat"), stats);
    modifier.add = read_int(MEMBER(node, "add"), -SMALL_LIMIT, SMALL_LIMIT);
    read_modifier_test(loader, node, &modifier);
    return modifier;
}

static void read_medal(struct loader *loader, const struct node *node, struct row row)
{
    struct phase_medal *medal = &loader->game->medals[row.id];
    const struct node *traits = MEMBER(node, "traits");
    const struct node *modifiers = MEMBER(node, "modifiers");

    read_noted_object(node, WORDS("note", "traits", "modifiers", "scales"));
    size_t count = read_length(traits, MODIFIER_LIMIT);

    count += read_length(modifiers, MODIFIER_LIMIT);
    struct phase_modifier *all = arena_new(&loader->game->base.arena, count, sizeof *all);

    medal->modifiers = all;
    EACH_ITEM(trait, traits)
        all[medal->count++] = read_medal_trait(loader, &trait);
    EACH_ITEM(modifier, modifiers)
        all[medal->count++] = read_modifier(loader, &modifier);
    medal->scales = read_target_scales(loader, node);
}

static void read_encounter(struct loader *loader, const struct node *node, struct row row)
{
    struct phase_plan *plan = &loader->game->encounters[row.id];

    *plan = loader->game->start;
    read_noted_object(node, WORDS("note", "enemies", PHASE_PLAN_FIELDS));
    phase_read_enemy_list(loader->game, MEMBER(node, "enemies"), plan);
    phase_read_plan(loader->game, node, plan);
}

static void read_table(struct loader *loader, const struct node *root, int32_t kind,
                       void (*read)(struct loader *, const struct node *, struct row))
{
    const struct table *table = table_of(loader, kind);
    const struct node *rows = MEMBER(root, table->label);

    for (int32_t id = 0; id < table->count && node_ok(root); id++) {
        const struct node *row = MEMBER(rows, table->names[id]);

        loader->compiler.author = BY_PARTY;
        loader->compiler.variables = &loader->game->party_variables;
        if (phase_check_name(row, row->key))
            read(loader, row, (struct row){ kind, id });
    }
}

static void read_game(struct loader *loader, const struct node *root)
{
    struct phase_game *game = loader->game;
    const struct node *start = MEMBER(root, "start");

    read_noted_object(root,
                      WORDS("$schema", "ruleset", "title", "note", "start", "heroes", "skills",
                            "items", "medals", "companions", "enemies", "encounters"));
    read_text_or(MEMBER(root, "$schema"), NULL);
    read_word_or(MEMBER(root, "ruleset"), WORDS(phase_rules.name), 0);
    game->base.title = arena_text(&game->base.arena, read_text_or(MEMBER(root, "title"), ""));
    open_tables(loader, root);
    read_table(loader, root, TABLE_SKILLS, read_skill);
    read_table(loader, root, TABLE_ITEMS, read_item);
    read_table(loader, root, TABLE_MEDALS, read_medal);
    read_table(loader, root, TABLE_HEROES, read_hero);
    read_table(loader, root, TABLE_COMPANIONS, read_companion);
    read_table(loader, root, TABLE_ENEMIES, read_enemy);
    if (!node_ok(root))
        return;
    phase_default_plan(game, &game->start);
    if (start->json && read_object(start, WORDS(PHASE_PLAN_FIELDS)))
        phase_read_plan(game, start, &game->start);
    read_table(loader, root, TABLE_TROOPS, read_encounter);
    table_of(loader, TABLE_SKILLS)->count = loader->move_count;
}

struct fray_game *phase_load(json_t *files, struct problem *problem)
{
    struct node root = node_root(json_object_get(files, GAME_FILE), GAME_FILE, problem);
    struct loader loader = { .game = game_new(&phase_rules, sizeof *loader.game) };

    phase_compile_begin(&loader.compiler, loader.game);
    read_game(&loader, &root);
    phase_compile_end(&loader.compiler);
    if (!node_ok(&root)) {
        fray_game_free(&loader.game->base);
        return NULL;
    }
    phase_review(loader.game);
    return &loader.game->base;
}
