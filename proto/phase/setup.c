/* Reads set-ups. Each field overrides the encounter's, which overrides the game's `start`. */
#include "proto/phase/phase.h"

enum { TURN_LIMIT = 100000, EXP_PERCENT_LIMIT = 1000, RANK_LIMIT = 999 };

static const struct table *table_of(const struct phase_game *game, int32_t kind)
{
    return &game->base.tables[kind];
}

/* The table of skills also names the moves that nobody can be taught. */
static int32_t read_skill(const struct phase_game *game, const struct node *node)
{
    struct table skills = *table_of(game, TABLE_SKILLS);

    skills.count = game->skill_count;
    return read_row(node, &skills);
}

/* Keeps the skills ascending, and each once. */
static void learn(const struct node *place, struct phase_kit *kit, int32_t skill)
{
    int32_t at = 0;

    while (at < kit->skill_count && kit->skills[at] < skill)
        at++;
    if (at < kit->skill_count && kit->skills[at] == skill)
        return;
    if (kit->skill_count == PHASE_SKILL_LIMIT) {
        node_fail(place, PROBLEM_OUT_OF_RANGE, "a hero has at most %d skills", PHASE_SKILL_LIMIT);
        return;
    }
    memmove(&kit->skills[at + 1], &kit->skills[at],
            (size_t)(kit->skill_count++ - at) * sizeof *kit->skills);
    kit->skills[at] = (int16_t)skill;
}

void phase_read_kit(const struct phase_game *game, const struct node *node, struct phase_kit *kit)
{
    const struct node *skills = MEMBER(node, "skills");
    const struct node *medals = MEMBER(node, "medals");

    read_length(skills, PHASE_SKILL_LIMIT);
    EACH_ITEM(skill, skills)
        learn(&skill, kit, read_skill(game, &skill));
    if (medals->json)
        kit->medal_count = 0;
    read_length(medals, PHASE_MEDAL_LIMIT);
    EACH_ITEM(medal, medals)
        kit->medals[kit->medal_count++] = (int16_t)read_row(&medal, table_of(game, TABLE_MEDALS));
}

static void add_member(const struct phase_game *game, struct phase_plan *plan, int32_t id)
{
    const struct phase_hero *hero = &game->heroes[id];

    plan->formation[plan->member_count] = plan->member_count;
    plan->members[plan->member_count++] = (struct phase_member){
        .hero = id,
        .hp = -1,
        .max_hp = hero->stats[STAT_MAX_HP],
        .attack = hero->stats[STAT_ATTACK],
        .defence = hero->stats[STAT_DEFENCE],
        .kit = hero->kit,
    };
}

void phase_default_plan(const struct phase_game *game, struct phase_plan *plan)
{
    *plan = (struct phase_plan){
        .terms = { .max_turns = 100, .exp_percent = 100, .exp_cap = 15, .top_rank = 27 },
        .goods = { .tp = 10, .max_tp = 10, .rank = 1, .needed = 100 },
    };
    plan->goods.bag_capacity = PHASE_BAG_LIMIT;
    plan->terms.profile.attack[GRADE_OK] = 100;
    plan->terms.profile.block[GRADE_FAIL] = 100;
    for (int32_t id = 0; id < table_of(game, TABLE_HEROES)->count && id < PHASE_HERO_LIMIT; id++)
        add_member(game, plan, id);
}

static void override_int(const struct node *node, const char *key, int min, int max, int32_t *value)
{
    *value = read_int_or(MEMBER(node, key), min, max, *value);
}

static void override_bool(const struct node *node, const char *key, bool *value)
{
    *value = read_bool_or(MEMBER(node, key), *value);
}

/* {"poison": 2}: the rounds of each condition. */
static void read_conditions(const struct node *node, int32_t rounds[CONDITION_COUNT])
{
    if (!read_optional_object(node, phase_condition_words))
        return;
    for (int i = 0; i < CONDITION_COUNT; i++)
        rounds[i] = read_int_or(MEMBER(node, phase_condition_words[i]), 0, PHASE_BIG_LIMIT, 0);
    if (rounds[IS_EATEN])
        node_fail(MEMBER(node, "eaten"), PROBLEM_INVALID, "nobody can start a battle eaten");
}

static int32_t member_playing(const struct phase_plan *plan, int32_t hero)
{
    for (int32_t i = 0; i < plan->member_count; i++) {
        if (plan->members[i].hero == hero)
            return i;
    }
    return -1;
}

/* A hero's name, or an object with "actor". */
static void read_member(const struct phase_game *game, const struct node *node,
                        struct phase_plan *plan)
{
    bool detailed = json_is_object(node->json) &&
                    read_object(node, WORDS("actor", "hp", "max_hp", "attack", "defence", "skills",
                                            "medals", "conditions"));
    const struct node *name = detailed ? MEMBER(node, "actor") : node;
    int32_t id = read_row(name, table_of(game, TABLE_HEROES));

    if (member_playing(plan, id) >= 0)
        node_fail(name, PROBLEM_INVALID, "this hero is in the party twice");
    if (!node_ok(node))
        return;
    add_member(game, plan, id);
    struct phase_member *member = &plan->members[plan->member_count - 1];

    override_int(node, "hp", 0, PHASE_BIG_LIMIT, &member->hp);
    override_int(node, "max_hp", 1, PHASE_VALUE_LIMIT, &member->max_hp);
    override_int(node, "attack", -PHASE_VALUE_LIMIT, PHASE_VALUE_LIMIT, &member->attack);
    override_int(node, "defence", -PHASE_VALUE_LIMIT, PHASE_VALUE_LIMIT, &member->defence);
    phase_read_kit(game, node, &member->kit);
    read_conditions(MEMBER(node, "conditions"), member->conditions);
}

static void read_party(const struct phase_game *game, const struct node *list,
                       struct phase_plan *plan)
{
    if (!list->json)
        return;
    if (!read_length(list, PHASE_HERO_LIMIT))
        node_fail(list, PROBLEM_OUT_OF_RANGE, "a party needs at least one hero");
    plan->member_count = 0;
    memset(plan->formation, 0, sizeof plan->formation);
    EACH_ITEM(member, list)
        read_member(game, &member, plan);
}

/* From the front: indexes into the party, or heroes' names. */
static void read_formation(const struct phase_game *game, const struct node *list,
                           struct phase_plan *plan)
{
    uint32_t placed = 0;

    if (list->json && read_length(list, PHASE_HERO_LIMIT) != (size_t)plan->member_count)
        node_fail(list, PROBLEM_INVALID, "the formation must list all %d members of the party",
                  plan->member_count);
    EACH_ITEM(entry, list) {
        int32_t member = json_is_string(entry.json)
                             ? member_playing(plan, read_row(&entry, table_of(game, TABLE_HEROES)))
                             : read_int(&entry, 0, plan->member_count - 1);

        if (member < 0 || (placed & BIT(member))) {
            node_fail(&entry, PROBLEM_INVALID, "this hero is not in the party, or is placed twice");
            return;
        }
        placed |= BIT(member);
        plan->formation[entry.index] = member;
    }
}

static int32_t read_rows(const struct node *list, const struct table *table, int32_t *ids,
                         size_t limit)
{
    int32_t count = (int32_t)read_length(list, limit);

    EACH_ITEM(item, list)
        ids[item.index] = read_row(&item, table);
    return count;
}

void phase_read_enemy_list(const struct phase_game *game, const struct node *list,
                           struct phase_plan *plan)
{
    plan->enemy_count =
        read_rows(list, table_of(game, TABLE_ENEMIES), plan->enemies, PHASE_ENCOUNTER_LIMIT);
    if (!plan->enemy_count)
        node_fail(list, PROBLEM_MISSING_FIELD, "an encounter needs at least one enemy");
}

static void read_bag(const struct phase_game *game, const struct node *items,
                     struct phase_goods *goods)
{
    if (!items->json)
        return;
    goods->bag_count = 0;
    memset(goods->bag, 0, sizeof goods->bag);
    EACH_MEMBER(entry, items) {
        int32_t item = read_row_text(&entry, entry.key, table_of(game, TABLE_ITEMS));

        for (int count = read_int(&entry, 0, PHASE_BAG_LIMIT); count > 0; count--) {
            if (goods->bag_count == PHASE_BAG_LIMIT)
                node_fail(items, PROBLEM_OUT_OF_RANGE, "a bag holds at most %d items",
                          PHASE_BAG_LIMIT);
            else
                phase_put_in_bag(goods, item);
        }
    }
}

/* Blames the first of two fields that this node has, as the other may be inherited. */
static void check_order(const struct node *node, const char *small, int32_t value,
                        const char *large, int32_t limit)
{
    const struct node *field = MEMBER(node, small);

    if (value > limit)
        node_fail(field->json ? field : MEMBER(node, large), PROBLEM_OUT_OF_RANGE,
                  "%s comes to %d, but %s allows at most %d", small, value, large, limit);
}

static void read_goods(const struct phase_game *game, const struct node *node,
                       struct phase_goods *goods)
{
    override_int(node, "max_tp", 0, PHASE_VALUE_LIMIT, &goods->max_tp);
    if (MEMBER(node, "max_tp")->json)
        goods->tp = goods->max_tp;
    override_int(node, "tp", 0, PHASE_VALUE_LIMIT, &goods->tp);
    override_int(node, "gold", 0, PHASE_BIG_LIMIT, &goods->gold);
    override_int(node, "rank", 1, RANK_LIMIT, &goods->rank);
    override_int(node, "exp", 0, PHASE_BIG_LIMIT, &goods->exp);
    override_int(node, "needed", 1, PHASE_BIG_LIMIT, &goods->needed);
    override_int(node, "charms", 0, PHASE_VALUE_LIMIT, &goods->charms);
    override_int(node, "bag_capacity", 0, PHASE_BAG_LIMIT, &goods->bag_capacity);
    read_bag(game, MEMBER(node, "items"), goods);
    check_order(node, "tp", goods->tp, "max_tp", goods->max_tp);
    check_order(node, "exp", goods->exp, "needed", goods->needed - 1);
    check_order(node, "items", goods->bag_count, "bag_capacity", goods->bag_capacity);
}

static void read_odds(const struct node *list, int32_t odds[GRADE_COUNT])
{
    int sum = 0;

    if (!list->json)
        return;
    size_t length = read_length(list, GRADE_COUNT);

    for (size_t i = 0; i < length; i++) {
        odds[i] = read_int(ITEM(list, i), 0, 100);
        sum += odds[i];
    }
    if (length != GRADE_COUNT || sum != 100)
        node_fail(list, PROBLEM_INVALID,
                  "%s must be three percentages, for fail, ok and perfect, that add up to 100",
                  list->key);
}

static void read_terms(const struct node *node, struct phase_terms *terms)
{
    const struct node *profile = MEMBER(node, "profile");

    if (MEMBER(node, "can_flee")->json && MEMBER(node, "can_escape")->json)
        node_fail(MEMBER(node, "can_escape"), PROBLEM_INVALID,
                  "can_escape is another name for can_flee; give only one");
    override_bool(node, "can_flee", &terms->can_flee);
    override_bool(node, "can_escape", &terms->can_flee);
    override_bool(node, "hard", &terms->hard);
    override_bool(node, "hardest", &terms->hardest);
    override_bool(node, "elite", &terms->elite);
    override_bool(node, "perfect_only", &terms->perfect_only);
    override_bool(node, "no_exp", &terms->no_exp);
    terms->opening = (enum phase_opening)read_word_or(MEMBER(node, "opening"), phase_opening_words,
                                                      (int)terms->opening);
    override_int(node, "max_turns", 1, TURN_LIMIT, &terms->max_turns);
    override_int(node, "exp_percent", 0, EXP_PERCENT_LIMIT, &terms->exp_percent);
    override_int(node, "exp_cap", 0, PHASE_VALUE_LIMIT, &terms->exp_cap);
    override_int(node, "top_rank", 1, RANK_LIMIT, &terms->top_rank);
    if (profile->json && read_object(profile, WORDS("attack", "block"))) {
        read_odds(MEMBER(profile, "attack"), terms->profile.attack);
        read_odds(MEMBER(profile, "block"), terms->profile.block);
    }
    read_conditions(MEMBER(node, "arena_conditions"), terms->arena);
}

void phase_read_plan(const struct phase_game *game, const struct node *node,
                     struct phase_plan *plan)
{
    const struct node *companions = MEMBER(node, "companions");

    read_party(game, MEMBER(node, "party"), plan);
    read_formation(game, MEMBER(node, "formation"), plan);
    if (companions->json)
        plan->companion_count = read_rows(companions, table_of(game, TABLE_COMPANIONS),
                                          plan->companions, PHASE_COMPANION_LIMIT);
    read_goods(game, node, &plan->goods);
    read_terms(node, &plan->terms);
}

/* Takes every `id` out of an array and returns the new count. */
static int32_t strike(int16_t *ids, int32_t count, int32_t id)
{
    int32_t kept = 0;

    for (int32_t i = 0; i < count; i++) {
        int16_t entry = ids[i];

        ids[i] = 0;
        if (entry != id)
            ids[kept++] = entry;
    }
    return kept;
}

static void read_ban(const struct phase_game *game, const struct node *ban, struct phase_plan *plan)
{
    const struct node *skills = MEMBER(ban, "skills");
    const struct node *items = MEMBER(ban, "items");

    if (!read_optional_object(ban, WORDS("skills", "items")))
        return;
    EACH_ITEM(entry, skills) {
        int32_t skill = read_skill(game, &entry);

        for (int32_t i = 0; i < plan->member_count; i++) {
            struct phase_kit *kit = &plan->members[i].kit;

            kit->skill_count = strike(kit->skills, kit->skill_count, skill);
        }
    }
    EACH_ITEM(entry, items)
        plan->goods.bag_count = strike(plan->goods.bag, plan->goods.bag_count,
                                       read_row(&entry, table_of(game, TABLE_ITEMS)));
}

struct fray_setup *phase_read_setup(const struct fray_game *game, const struct node *setup,
                                    const struct setup_context *context)
{
    const struct phase_game *phase = (const struct phase_game *)game;
    const struct node *troop = MEMBER(setup, "troop");
    struct phase_plan plan = phase->start;

    (void)context;
    read_object(setup, WORDS(SETUP_COMMON_FIELDS, "troop", "ban", PHASE_PLAN_FIELDS));
    if (json_is_array(troop->json)) {
        phase_read_enemy_list(phase, troop, &plan);
    } else {
        int32_t id = read_row(troop, &game->tables[TABLE_TROOPS]);

        if (id >= 0)
            plan = phase->encounters[id];
    }
    phase_read_plan(phase, setup, &plan);
    read_ban(phase, MEMBER(setup, "ban"), &plan);
    return node_ok(setup) ? phase_setup_new(phase, &plan) : NULL;
}
