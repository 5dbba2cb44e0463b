/* The rows of the database's ten tables. */
#include "core/rpgmaker/data/codes.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/values.h"

enum {
    EFFECT_LIMIT = 2000,
    LEARNING_LIMIT = 10000,
    DROP_LIMIT = 1000,
    RATING_LIMIT = 1000000,
    TURN_LIMIT = 1000000000,
    UNMATCHED = -1,
};

const char *const rm_table_files[RM_TABLE_END] = {
    [TABLE_HEROES] = "Actors.json", [TABLE_ENEMIES] = "Enemies.json",
    [TABLE_TROOPS] = "Troops.json", [TABLE_SKILLS] = "Skills.json",
    [TABLE_ITEMS] = "Items.json",   [TABLE_STATES] = "States.json",
    [RM_WEAPONS] = "Weapons.json",  [RM_ARMORS] = "Armors.json",
    [RM_CLASSES] = "Classes.json",  [RM_COMMON_EVENTS] = "CommonEvents.json",
};

#define LIST_ROOM(game, list, limit, entries, count) \
    ((entries) = rm_allocate_list(list, limit, sizeof *(entries), &(game)->base.arena, &(count)))

/* A value may be left out where the engine has no use for it. */
static bool is_wanted(const struct node *value, bool used)
{
    return used || value->json;
}

static double read_trait_value(const struct node *value, int32_t code)
{
    switch (code) {
    case RM_CODE_ELEMENT_RATE:
    case RM_CODE_DEBUFF_RATE:
    case RM_CODE_STATE_RATE:
    case RM_CODE_PARAM:
    case RM_CODE_SPARAM:
    case RM_CODE_ACTION_PLUS:
        return rm_read_factor(value);
    case RM_CODE_XPARAM:
    case RM_CODE_ATTACK_STATE:
    case RM_CODE_ATTACK_SPEED:
    case RM_CODE_ATTACK_TIMES:
        return rm_read_term(value);
    default:
        return json_number_value(value->json);
    }
}

static void load_traits(struct rm_game *game, struct rm_traits *traits, const struct node *row)
{
    struct node list = node_member(row, "traits");

    LIST_ROOM(game, &list, RM_TRAIT_LIMIT, traits->list, traits->count);
    EACH_ITEM(entry, &list) {
        struct rm_trait *trait = &traits->list[entry.index];

        read_object(&entry, NULL);
        trait->code = rm_read_code(MEMBER(&entry, "code"), 0);
        trait->id = rm_read_code(MEMBER(&entry, "dataId"), UNMATCHED);
        trait->value = read_trait_value(MEMBER(&entry, "value"), trait->code);
    }
}

static void load_params(double params[RM_PARAMS], const struct node *row)
{
    struct node list = node_member(row, "params");

    read_length(&list, SIZE_MAX);
    for (size_t i = 0; i < RM_PARAMS; i++)
        params[i] = rm_read_term(ITEM(&list, i));
}

static void load_effect(struct rm_effect *effect, const struct node *entry)
{
    struct node value1 = node_member(entry, "value1");
    struct node value2 = node_member(entry, "value2");

    read_object(entry, NULL);
    effect->code = rm_read_code(MEMBER(entry, "code"), 0);
    effect->id = rm_read_code(MEMBER(entry, "dataId"), UNMATCHED);
    if (effect->code == RM_EFFECT_RECOVER_HP || effect->code == RM_EFFECT_RECOVER_MP)
        effect->value2 = rm_read_term(&value2);
    if (is_wanted(&value1, effect->code <= RM_EFFECT_ADD_DEBUFF || effect->code == RM_EFFECT_GROW))
        effect->value1 = rm_read_factor(&value1);
}

static void load_damage(struct rm_game *game, struct rm_usable *usable, const struct node *damage)
{
    read_object(damage, NULL);
    usable->damage_type = rm_read_code(MEMBER(damage, "type"), RM_NO_DAMAGE);
    usable->element = rm_read_code(MEMBER(damage, "elementId"), 0);
    if (is_wanted(MEMBER(damage, "variance"), usable->damage_type != RM_NO_DAMAGE))
        usable->variance = rm_read_factor(MEMBER(damage, "variance"));
    usable->critical = rm_read_flag(MEMBER(damage, "critical"));
    usable->formula_text = rm_read_string(MEMBER(damage, "formula"), &game->base.arena);
}

static void load_usable(struct rm_game *game, struct rm_usable *usable, const struct node *row)
{
    struct node effects = node_member(row, "effects");

    usable->scope = rm_read_code(MEMBER(row, "scope"), 0);
    usable->occasion = rm_read_code(MEMBER(row, "occasion"), RM_NEVER);
    usable->hit_type = rm_read_exact(MEMBER(row, "hitType"));
    usable->speed = rm_read_term(MEMBER(row, "speed"));
    usable->success_rate = rm_read_factor(MEMBER(row, "successRate"));
    usable->repeats = rm_read_term(MEMBER(row, "repeats"));
    usable->tp_gain = rm_read_factor(MEMBER(row, "tpGain"));
    load_damage(game, usable, MEMBER(row, "damage"));
    LIST_ROOM(game, &effects, EFFECT_LIMIT, usable->effects, usable->effect_count);
    EACH_ITEM(entry, &effects)
        load_effect(&usable->effects[entry.index], &entry);
}

static void load_skill(struct rm_game *game, int32_t id, const struct node *row)
{
    struct rm_usable *skill = &game->skills[id];

    skill->row = (struct row){ TABLE_SKILLS, id };
    load_usable(game, skill, row);
    skill->skill_type = rm_read_code(MEMBER(row, "stypeId"), 0);
    skill->weapon_types[0] = rm_read_exact(MEMBER(row, "requiredWtypeId1"));
    skill->weapon_types[1] = rm_read_exact(MEMBER(row, "requiredWtypeId2"));
    skill->mp_cost = rm_read_factor(MEMBER(row, "mpCost"));
    skill->tp_cost = rm_read_factor(MEMBER(row, "tpCost"));
}

static void load_item(struct rm_game *game, int32_t id, const struct node *row)
{
    struct rm_usable *item = &game->items[id];

    item->row = (struct row){ TABLE_ITEMS, id };
    load_usable(game, item, row);
    item->item_type = rm_read_code(MEMBER(row, "itypeId"), 0);
    item->price = rm_integer_of(MEMBER(row, "price")->json);
    item->consumable = rm_read_flag(MEMBER(row, "consumable"));
}

static void load_gear(struct rm_game *game, struct rm_gear *gear, const struct node *row,
                      const char *type_key)
{
    gear->equip_type = rm_read_code(MEMBER(row, "etypeId"), 0);
    gear->type = rm_read_code(MEMBER(row, type_key), 0);
    gear->price = rm_integer_of(MEMBER(row, "price")->json);
    load_params(gear->params, row);
    load_traits(game, &gear->traits, row);
}

static void load_weapon(struct rm_game *game, int32_t id, const struct node *row)
{
    load_gear(game, &game->weapons[id], row, "wtypeId");
}

static void load_armor(struct rm_game *game, int32_t id, const struct node *row)
{
    load_gear(game, &game->armors[id], row, "atypeId");
}

static void load_state(struct rm_game *game, int32_t id, const struct node *row)
{
    struct rm_state *state = &game->states[id];
    struct node min_turns = node_member(row, "minTurns");
    struct node steps = node_member(row, "stepsToRemove");
    struct node damage_chance = node_member(row, "chanceByDamage");

    state->restriction = rm_read_count(MEMBER(row, "restriction"), RM_FREE, RM_CANNOT_MOVE);
    state->priority = rm_read_count(MEMBER(row, "priority"), INT32_MIN, INT32_MAX);
    state->timing = rm_read_code(MEMBER(row, "autoRemovalTiming"), RM_NO_TIMING);
    state->ends_with_battle = rm_read_flag(MEMBER(row, "removeAtBattleEnd"));
    state->ends_by_restriction = rm_read_flag(MEMBER(row, "removeByRestriction"));
    state->ends_by_damage = rm_read_flag(MEMBER(row, "removeByDamage"));
    state->ends_by_walking = rm_read_flag(MEMBER(row, "removeByWalking"));
    if (is_wanted(&min_turns, state->timing != RM_NO_TIMING)) {
        state->min_turns = rm_read_whole_term(&min_turns, -TURN_LIMIT, TURN_LIMIT);
        state->max_turns = rm_read_count(MEMBER(row, "maxTurns"), -TURN_LIMIT, TURN_LIMIT);
    }
    if (is_wanted(&steps, state->ends_by_walking))
        state->steps = rm_read_count(&steps, -TURN_LIMIT, TURN_LIMIT);
    if (is_wanted(&damage_chance, state->ends_by_damage))
        state->damage_chance = rm_read_factor(&damage_chance);
    load_traits(game, &state->traits, row);
}

/* The file has a list by level for each parameter. The shortest says how far they all go. */
static void load_curves(struct rm_game *game, struct rm_class *class, const struct node *curves)
{
    size_t levels = RM_LEVEL_LIMIT + 1;

    read_length(curves, SIZE_MAX);
    for (size_t param = 0; param < RM_PARAMS; param++) {
        size_t length = read_length(ITEM(curves, param), SIZE_MAX);

        if (length < 2)
            node_fail(ITEM(curves, param), PROBLEM_MISSING_FIELD,
                      "a class needs eight lists in params, each with a value for every level");
        levels = length < levels ? length : levels;
    }
    class->level_count = (int32_t)levels;
    class->params = arena_new(&game->base.arena, levels, sizeof *class->params);
    for (size_t param = 0; param < RM_PARAMS; param++) {
        struct node curve = node_item(curves, param);

        for (size_t level = 0; level < levels; level++)
            class->params[level][param] = rm_read_term(ITEM(&curve, level));
    }
}

static void load_class(struct rm_game *game, int32_t id, const struct node *row)
{
    struct rm_class *class = &game->classes[id];
    struct node exp_params = node_member(row, "expParams");
    struct node learnings = node_member(row, "learnings");

    read_length(&exp_params, SIZE_MAX);
    for (size_t i = 0; i < COUNT_OF(class->exp_params); i++)
        class->exp_params[i] = rm_read_factor(ITEM(&exp_params, i));
    load_curves(game, class, MEMBER(row, "params"));
    LIST_ROOM(game, &learnings, LEARNING_LIMIT, class->learnings, class->learning_count);
    EACH_ITEM(entry, &learnings) {
        struct rm_learning *learning = &class->learnings[entry.index];

        read_object(&entry, NULL);
        learning->level = rm_read_exact(MEMBER(&entry, "level"));
        learning->skill = rm_read_code(MEMBER(&entry, "skillId"), 0);
    }
    load_traits(game, &class->traits, row);
}

static void load_actor(struct rm_game *game, int32_t id, const struct node *row)
{
    struct rm_actor *actor = &game->actors[id];
    struct node equips = node_member(row, "equips");

    actor->class_id = rm_read_code(MEMBER(row, "classId"), 0);
    actor->initial_level = rm_read_whole_term(MEMBER(row, "initialLevel"), 1, RM_LEVEL_LIMIT);
    actor->max_level = rm_read_count(MEMBER(row, "maxLevel"), 1, RM_LEVEL_LIMIT);
    LIST_ROOM(game, &equips, SIZE_MAX, actor->equips, actor->equip_count);
    EACH_ITEM(entry, &equips)
        actor->equips[entry.index] = entry.json ? rm_read_id(&entry) : RM_NO_GEAR;
    load_traits(game, &actor->traits, row);
    if (actor->max_level > game->base.max_level)
        game->base.max_level = actor->max_level;
}

static void load_pattern(struct rm_pattern *pattern, const struct node *entry)
{
    struct node param1 = node_member(entry, "conditionParam1");
    struct node param2 = node_member(entry, "conditionParam2");

    read_object(entry, NULL);
    pattern->skill = rm_read_id(MEMBER(entry, "skillId"));
    pattern->rating = rm_read_whole_term(MEMBER(entry, "rating"), -RATING_LIMIT, RATING_LIMIT);
    pattern->condition = rm_read_code(MEMBER(entry, "conditionType"), RM_IF_ALWAYS);
    if (pattern->condition == RM_IF_TURN) {
        pattern->param1 = rm_read_exact(&param1);
        pattern->param2 = rm_read_exact(&param2);
    } else if (pattern->condition == RM_IF_STATE) {
        pattern->param1 = rm_read_exact(&param1);
    } else if (pattern->condition != RM_IF_ALWAYS) {
        pattern->param1 = rm_read_factor(&param1);
        if (is_wanted(&param2, pattern->condition <= RM_IF_MP))
            pattern->param2 = rm_read_factor(&param2);
    }
}

static void load_drop(struct rm_drop *drop, const struct node *entry)
{
    read_object(entry, NULL);
    drop->kind = rm_read_code(MEMBER(entry, "kind"), 0);
    drop->id = rm_read_id(MEMBER(entry, "dataId"));
    drop->denominator = drop->kind ? rm_read_factor(MEMBER(entry, "denominator")) : 1;
}

static void load_enemy(struct rm_game *game, int32_t id, const struct node *row)
{
    struct rm_enemy *enemy = &game->enemies[id];
    struct node patterns = node_member(row, "actions");
    struct node drops = node_member(row, "dropItems");

    load_params(enemy->params, row);
    enemy->exp = rm_read_term(MEMBER(row, "exp"));
    enemy->gold = rm_read_term(MEMBER(row, "gold"));
    LIST_ROOM(game, &patterns, RM_PATTERN_LIMIT, enemy->patterns, enemy->pattern_count);
    EACH_ITEM(entry, &patterns)
        load_pattern(&enemy->patterns[entry.index], &entry);
    LIST_ROOM(game, &drops, DROP_LIMIT, enemy->drops, enemy->drop_count);
    EACH_ITEM(entry, &drops)
        load_drop(&enemy->drops[entry.index], &entry);
    load_traits(game, &enemy->traits, row);
}

/* The engine looks at a condition's values only if it is switched on. */
static void load_conditions(struct rm_page *page, const struct node *conditions)
{
    read_object(conditions, NULL);
    page->at_turn_end = rm_read_flag(MEMBER(conditions, "turnEnding"));
    page->on_turn = rm_read_flag(MEMBER(conditions, "turnValid"));
    page->on_enemy = rm_read_flag(MEMBER(conditions, "enemyValid"));
    page->on_actor = rm_read_flag(MEMBER(conditions, "actorValid"));
    page->on_switch = rm_read_flag(MEMBER(conditions, "switchValid"));
    if (page->on_turn) {
        page->turn_a = read_int(MEMBER(conditions, "turnA"), -TURN_LIMIT, TURN_LIMIT);
        page->turn_b = read_int(MEMBER(conditions, "turnB"), -TURN_LIMIT, TURN_LIMIT);
    }
    if (page->on_enemy) {
        page->enemy_index = rm_read_exact(MEMBER(conditions, "enemyIndex"));
        page->enemy_hp = rm_read_factor(MEMBER(conditions, "enemyHp"));
    }
    if (page->on_actor) {
        page->actor_id = rm_read_id(MEMBER(conditions, "actorId"));
        page->actor_hp = rm_read_factor(MEMBER(conditions, "actorHp"));
    }
    if (page->on_switch)
        page->switch_id = rm_read_id(MEMBER(conditions, "switchId"));
}

static void load_troop(struct rm_game *game, int32_t id, const struct node *row)
{
    struct rm_troop *troop = &game->troops[id];
    struct node members = node_member(row, "members");
    struct node pages = node_member(row, "pages");

    LIST_ROOM(game, &members, RM_TROOP_LIMIT, troop->members, troop->member_count);
    EACH_ITEM(entry, &members) {
        read_object(&entry, NULL);
        troop->members[entry.index].enemy = rm_read_id(MEMBER(&entry, "enemyId"));
        troop->members[entry.index].hidden = rm_read_flag(MEMBER(&entry, "hidden"));
    }
    LIST_ROOM(game, &pages, RM_PAGE_LIMIT, troop->pages, troop->page_count);
    EACH_ITEM(entry, &pages) {
        struct rm_page *page = &troop->pages[entry.index];

        read_object(&entry, NULL);
        load_conditions(page, MEMBER(&entry, "conditions"));
        page->span = read_int(MEMBER(&entry, "span"), RM_ONCE_A_BATTLE, RM_EVERY_MOMENT);
        rm_load_event(&page->event, MEMBER(&entry, "list"), &game->base.arena);
    }
}

static void load_common_event(struct rm_game *game, int32_t id, const struct node *row)
{
    rm_load_event(&game->common_events[id], MEMBER(row, "list"), &game->base.arena);
}

typedef void row_loader(struct rm_game *game, int32_t id, const struct node *row);

/* Makes room for a table's rows and returns the function that fills one. */
static row_loader *open_table(struct rm_game *game, int32_t table, size_t count)
{
#define ROWS(rows, load) ((rows) = arena_new(&game->base.arena, count, sizeof *(rows)), load)
    switch (table) {
    case TABLE_HEROES:
        return ROWS(game->actors, load_actor);
    case TABLE_ENEMIES:
        return ROWS(game->enemies, load_enemy);
    case TABLE_TROOPS:
        return ROWS(game->troops, load_troop);
    case TABLE_SKILLS:
        return ROWS(game->skills, load_skill);
    case TABLE_ITEMS:
        return ROWS(game->items, load_item);
    case TABLE_STATES:
        return ROWS(game->states, load_state);
    case RM_WEAPONS:
        return ROWS(game->weapons, load_weapon);
    case RM_ARMORS:
        return ROWS(game->armors, load_armor);
    case RM_CLASSES:
        return ROWS(game->classes, load_class);
    default:
        return ROWS(game->common_events, load_common_event);
    }
#undef ROWS
}

/* The engine uses such a row where the editor saves 0 for none: in slots, troops and patterns. */
static bool takes_row_zero(int32_t table)
{
    return table == RM_WEAPONS || table == RM_ARMORS || table == TABLE_ENEMIES ||
           table == TABLE_SKILLS || table == TABLE_ITEMS;
}

void rm_load_table(struct rm_game *game, int32_t table, const struct node *file)
{
    struct table *rows = &game->base.tables[table];
    size_t length = read_length(file, RM_ID_LIMIT + 1);
    size_t count = length ? length : 1;
    row_loader *load = open_table(game, table, count);

    rows->count = (int32_t)count;
    rows->names = arena_new(&game->base.arena, count, sizeof *rows->names);
    if (rm_integer_of(json_object_get(json_array_get(file->json, 0), "id")))
        node_fail(ITEM(file, 0), PROBLEM_INVALID,
                  "a table must begin with null, as a row's id is its place in the list");
    size_t first = !(takes_row_zero(table) && json_is_object(ITEM(file, 0)->json));

    EACH_ITEM(row, file) {
        if (row.index < first || !row.json || !read_object(&row, NULL))
            continue;
        rows->names[row.index] = rm_read_string(MEMBER(&row, "name"), &game->base.arena);
        load(game, (int32_t)row.index, &row);
    }
}
