/* Which rows of the database a fight can come to use. Where in doubt, a row counts as used. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/traits.h"
#include "core/rpgmaker/data/codes.h"
#include "core/rpgmaker/setup.h"
#include "proto/rpgmaker/inspect.h"

#include <stdlib.h>
#include <string.h>

struct search {
    const struct rm_game *game;
    bool carried; /* Levels and drops go on to later fights. */
    bool *is_used[TABLE_LIMIT];
    uint32_t open_tables; /* Those of which script may use any row. */
    struct row *queue;
    size_t queued;
};

static void use(struct search *search, int32_t table, int32_t id)
{
    if (!rm_exists(search->game, table, id) || search->is_used[table][id])
        return;
    search->is_used[table][id] = true;
    search->queue[search->queued++] = (struct row){ table, id };
}

static void use_gear(struct search *search, int32_t id)
{
    use(search, RM_WEAPONS, id);
    use(search, RM_ARMORS, id);
}

/* Script that has no call and names no global can reach only its own two battlers. */
static void use_script(struct search *search, const char *text)
{
    if (!text || !strpbrk(text, "$("))
        return;
    search->open_tables |= ~(1U << TABLE_TROOPS | 1U << TABLE_ENEMIES);
    if (strstr(text, "transform") || strstr(text, "Enemies") || strstr(text, "CommonEvent"))
        search->open_tables |= 1U << TABLE_ENEMIES;
}

static void use_traits(struct search *search, const struct rm_traits *traits)
{
    for (const struct rm_trait *at = traits->list; at < traits->list + traits->count; at++) {
        if (at->code == RM_CODE_SKILL_ADD || at->code == RM_CODE_ATTACK_SKILL)
            use(search, TABLE_SKILLS, at->id);
        else if (at->code == RM_CODE_ATTACK_STATE)
            use(search, TABLE_STATES, at->id);
    }
}

static void use_command(struct search *search, const struct rm_command *command)
{
    static const struct {
        int32_t code, table, parameter;
    } uses[] = {
        { RM_CODE_CALL, RM_COMMON_EVENTS, 0 },     { RM_CODE_ITEMS, TABLE_ITEMS, 0 },
        { RM_CODE_MEMBER, TABLE_HEROES, 0 },       { RM_CODE_STATE, TABLE_STATES, 3 },
        { RM_CODE_SKILL, TABLE_SKILLS, 3 },        { RM_CODE_EQUIP, RM_WEAPONS, 2 },
        { RM_CODE_EQUIP, RM_ARMORS, 2 },           { RM_CODE_CLASS, RM_CLASSES, 1 },
        { RM_CODE_ENEMY_STATE, TABLE_STATES, 2 },  { RM_CODE_TRANSFORM, TABLE_ENEMIES, 1 },
        { RM_CODE_FORCE_ACTION, TABLE_SKILLS, 2 },
    };

    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        if (command->code == uses[i].code)
            use(search, uses[i].table, command->p[uses[i].parameter]);
    }
    if (command->code == RM_CODE_IF && command->p[0] == RM_TEST_ACTOR)
        use(search, TABLE_HEROES, command->p[1]);
    if (command->code == RM_CODE_VARIABLES && command->p[3] == RM_OPERAND_GAME_DATA &&
        command->p[4] == RM_DATA_ACTOR)
        use(search, TABLE_HEROES, command->p[5]);
    if (command->code == RM_CODE_LEVEL || command->code == RM_CODE_EXP ||
        command->code == RM_CODE_CLASS || command->code == RM_CODE_MEMBER)
        search->open_tables |= 1U << TABLE_SKILLS | 1U << TABLE_STATES | 1U << RM_COMMON_EVENTS;
    if (command->script)
        use_script(search, command->text);
}

static void use_event(struct search *search, const struct rm_event *event)
{
    for (int32_t i = 0; i < event->count; i++)
        use_command(search, &event->commands[i]);
}

static void use_usable(struct search *search, const struct rm_usable *usable)
{
    if (usable->formula && !usable->arithmetic)
        use_script(search, usable->formula_text);
    for (const struct rm_effect *at = usable->effects; at < usable->effects + usable->effect_count;
         at++) {
        if (at->code == RM_EFFECT_ADD_STATE)
            use(search, TABLE_STATES, at->id);
        else if (at->code == RM_EFFECT_LEARN_SKILL)
            use(search, TABLE_SKILLS, at->id);
        else if (at->code == RM_EFFECT_COMMON_EVENT)
            use(search, RM_COMMON_EVENTS, at->id);
    }
}

static void use_actor(struct search *search, const struct rm_actor *actor)
{
    use_traits(search, &actor->traits);
    use(search, RM_CLASSES, actor->class_id);
    for (size_t i = 0; i < actor->equip_count; i++)
        use_gear(search, actor->equips[i]);
}

static void use_class(struct search *search, const struct rm_class *class)
{
    bool learns = search->carried || search->open_tables >> TABLE_SKILLS & 1;

    use_traits(search, &class->traits);
    for (size_t i = 0; learns && i < class->learning_count; i++)
        use(search, TABLE_SKILLS, class->learnings[i].skill);
}

static void use_enemy(struct search *search, const struct rm_enemy *enemy)
{
    use_traits(search, &enemy->traits);
    for (size_t i = 0; i < enemy->pattern_count; i++)
        use(search, TABLE_SKILLS, enemy->patterns[i].skill);
    for (size_t i = 0; search->carried && i < enemy->drop_count; i++) {
        if (enemy->drops[i].kind == RM_KEY_ITEM)
            use(search, TABLE_ITEMS, enemy->drops[i].id);
    }
}

static void use_troop(struct search *search, const struct rm_troop *troop)
{
    for (size_t i = 0; i < troop->member_count; i++)
        use(search, TABLE_ENEMIES, troop->members[i].enemy);
    for (size_t i = 0; i < troop->page_count; i++)
        use_event(search, &troop->pages[i].event);
}

static void follow(struct search *search, struct row row)
{
    const struct rm_game *game = search->game;

    if (row.table == TABLE_HEROES)
        use_actor(search, &game->actors[row.id]);
    else if (row.table == RM_CLASSES)
        use_class(search, &game->classes[row.id]);
    else if (row.table == TABLE_ENEMIES)
        use_enemy(search, &game->enemies[row.id]);
    else if (row.table == TABLE_TROOPS)
        use_troop(search, &game->troops[row.id]);
    else if (row.table == TABLE_SKILLS || row.table == TABLE_ITEMS)
        use_usable(search, &(row.table == TABLE_SKILLS ? game->skills : game->items)[row.id]);
    else if (row.table == TABLE_STATES)
        use_traits(search, &game->states[row.id].traits);
    else if (row.table == RM_COMMON_EVENTS)
        use_event(search, &game->common_events[row.id]);
    else
        use_traits(search,
                   &(row.table == RM_WEAPONS ? game->weapons : game->armors)[row.id].traits);
}

/* A member is not followed like one who joins later, since its set-up outranks its row. */
static void use_member(struct search *search, const struct rm_battle *battle,
                       const struct rm_battler *actor)
{
    search->is_used[TABLE_HEROES][actor->id] = true;
    use_traits(search, &search->game->actors[actor->id].traits);
    use(search, RM_CLASSES, actor->class_id);
    for (int32_t id = 0; (id = rm_next_skill(battle, actor, id));)
        use(search, TABLE_SKILLS, id);
    for (size_t i = 0; i < actor->state_count; i++)
        use(search, TABLE_STATES, actor->states[i].id);
    for (int32_t slot = 0; slot < search->game->slot_count; slot++) {
        uint32_t gear = rm_equips(battle, actor)[slot];

        if (gear)
            use(search, rm_goods_row(gear).table, rm_key_id(gear));
    }
}

static void search_from(struct search *search, const struct rm_setup *setup)
{
    const struct rm_battle *battle = setup->model;

    for (size_t i = 0; i < battle->actor_count; i++)
        use_member(search, battle, rm_actor_at(battle, i));
    for (const struct rm_wounds *at = setup->wounds; at < setup->wounds + setup->wound_count;
         at++) {
        for (size_t i = 0; i < at->state_count; i++)
            use(search, TABLE_STATES, at->states[i]);
    }
    RM_EACH_ENTRY(entry, battle, RM_KEY_ITEM)
        use(search, TABLE_ITEMS, entry->value > 0 ? rm_key_id(entry->key) : -1);
    use(search, TABLE_TROOPS, battle->troop_id);
    use(search, TABLE_SKILLS, RM_ATTACK_SKILL);
    use(search, TABLE_SKILLS, RM_GUARD_SKILL);
    use(search, TABLE_STATES, RM_DEATH);
    for (size_t next = 0; next < search->queued; next++)
        follow(search, search->queue[next]);
}

const char *rm_why_idle(const struct fray_setup *setup, struct row row, bool carried)
{
    static const char *const reasons[TABLE_LIMIT] = {
        [TABLE_HEROES] = "is not in the party",
        [TABLE_ENEMIES] = "is not among the enemies",
        [TABLE_TROOPS] = "is not fought",
        [TABLE_SKILLS] = "is a skill that nobody here has",
        [TABLE_ITEMS] = "is not in the bag",
        [TABLE_STATES] = "is a state that nothing here adds",
        [RM_WEAPONS] = "is not equipped by any member",
        [RM_ARMORS] = "is not equipped by any member",
        [RM_CLASSES] = "is not the class of any member",
        [RM_COMMON_EVENTS] = "is not started by anything here",
    };
    struct search search = { .game = (const struct rm_game *)setup->game, .carried = carried };
    struct arena arena = { 0 };
    size_t rows = 0;

    for (size_t table = 0; table < TABLE_LIMIT; table++) {
        size_t count = (size_t)setup->game->tables[table].count;

        search.is_used[table] = arena_new(&arena, count + 1, sizeof(bool));
        rows += count;
    }
    search.queue = arena_new(&arena, rows, sizeof *search.queue);
    search_from(&search, (const struct rm_setup *)setup);
    bool is_used = search.is_used[row.table][row.id] || search.open_tables >> row.table & 1;

    arena_release(&arena);
    return is_used ? NULL : reasons[row.table];
}
