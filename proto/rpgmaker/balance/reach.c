/* The rows that one fight can read. Where it cannot tell, it counts too many. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/data/codes.h"
#include "proto/rpgmaker/balance/balance.h"
#include "proto/rpgmaker/load/parts.h"

#include <stdlib.h>

struct survey {
    const struct rm_game *game;
    bool *seen[RM_TABLE_END];
    struct row *waiting; /* Seen, and not yet looked into. */
    size_t waiting_count;
    bool has_any_state, has_any_row;
};

static void see(struct survey *survey, int32_t table, int32_t id)
{
    if (id < 0 || id >= survey->game->base.tables[table].count || survey->seen[table][id])
        return;
    survey->seen[table][id] = true;
    if (!rm_exists(survey->game, table, id))
        return;
    survey->waiting = memory_extend(survey->waiting, survey->waiting_count, 1, sizeof(struct row));
    survey->waiting[survey->waiting_count++] = (struct row){ table, id };
}

static void see_all_states(struct survey *survey)
{
    if (survey->has_any_state)
        return;
    survey->has_any_state = true;
    RM_EACH_ID(id, survey->game, TABLE_STATES)
        see(survey, TABLE_STATES, id);
}

static void see_traits(struct survey *survey, const struct rm_traits *traits)
{
    for (const struct rm_trait *trait = traits->list; trait < traits->list + traits->count;
         trait++) {
        if (trait->code == RM_CODE_ATTACK_STATE)
            see(survey, TABLE_STATES, trait->id);
        if (trait->code == RM_CODE_ATTACK_SKILL || trait->code == RM_CODE_SKILL_ADD)
            see(survey, TABLE_SKILLS, trait->id);
    }
}

static void see_usable(struct survey *survey, const struct rm_usable *usable)
{
    for (size_t i = 0; i < usable->effect_count; i++) {
        const struct rm_effect *effect = &usable->effects[i];

        if (effect->code == RM_EFFECT_ADD_STATE)
            see(survey, TABLE_STATES, effect->id);
        if (effect->code == RM_EFFECT_LEARN_SKILL)
            see(survey, TABLE_SKILLS, effect->id);
        if (effect->code == RM_EFFECT_COMMON_EVENT)
            see(survey, RM_COMMON_EVENTS, effect->id);
    }
    if (usable->formula_has_effects)
        see_all_states(survey);
    survey->has_any_row |= strstr(usable->formula_text, "$data") ||
                           (usable->formula_has_effects && !strstr(usable->formula_text, "State"));
}

/* The commands that bring a row into a battle, and the parameter that names it. */
static const struct {
    int32_t code, parameter, table;
} references[] = {
    { RM_CODE_CALL, 0, RM_COMMON_EVENTS },     { RM_CODE_ITEMS, 0, TABLE_ITEMS },
    { RM_CODE_MEMBER, 0, TABLE_HEROES },       { RM_CODE_STATE, 3, TABLE_STATES },
    { RM_CODE_SKILL, 3, TABLE_SKILLS },        { RM_CODE_CLASS, 1, RM_CLASSES },
    { RM_CODE_EQUIP, 2, RM_WEAPONS },          { RM_CODE_EQUIP, 2, RM_ARMORS },
    { RM_CODE_ENEMY_STATE, 2, TABLE_STATES },  { RM_CODE_TRANSFORM, 1, TABLE_ENEMIES },
    { RM_CODE_FORCE_ACTION, 2, TABLE_SKILLS },
};

static void see_event(struct survey *survey, const struct rm_event *event)
{
    for (const struct rm_command *command = event->commands;
         command < event->commands + event->count; command++) {
        for (size_t i = 0; i < COUNT_OF(references); i++) {
            if (references[i].code == command->code)
                see(survey, references[i].table, command->p[references[i].parameter]);
        }
        survey->has_any_row |= command->script || command->code == RM_CODE_SCRIPT ||
                               command->code == RM_CODE_MV_PLUGIN ||
                               command->code == RM_CODE_MZ_PLUGIN;
    }
}

static void see_troop(struct survey *survey, const struct rm_troop *troop)
{
    for (size_t i = 0; i < troop->member_count; i++)
        see(survey, TABLE_ENEMIES, troop->members[i].enemy);
    for (size_t i = 0; i < troop->page_count; i++)
        see_event(survey, &troop->pages[i].event);
}

static void see_enemy(struct survey *survey, const struct rm_enemy *enemy)
{
    for (size_t i = 0; i < enemy->pattern_count; i++)
        see(survey, TABLE_SKILLS, enemy->patterns[i].skill);
    see_traits(survey, &enemy->traits);
}

static void see_actor(struct survey *survey, const struct rm_actor *actor)
{
    see(survey, RM_CLASSES, actor->class_id);
    for (size_t slot = 0; slot < actor->equip_count; slot++) {
        if (slot <= 1)
            see(survey, RM_WEAPONS, actor->equips[slot]);
        if (slot >= 1)
            see(survey, RM_ARMORS, actor->equips[slot]);
    }
    see_traits(survey, &actor->traits);
}

static void see_class(struct survey *survey, const struct rm_class *class)
{
    for (size_t i = 0; i < class->learning_count; i++)
        see(survey, TABLE_SKILLS, class->learnings[i].skill);
    see_traits(survey, &class->traits);
}

static void look_into(struct survey *survey, struct row row)
{
    const struct rm_game *game = survey->game;

    switch (row.table) {
    case TABLE_HEROES:
        see_actor(survey, &game->actors[row.id]);
        break;
    case RM_CLASSES:
        see_class(survey, &game->classes[row.id]);
        break;
    case TABLE_ENEMIES:
        see_enemy(survey, &game->enemies[row.id]);
        break;
    case TABLE_TROOPS:
        see_troop(survey, &game->troops[row.id]);
        break;
    case TABLE_SKILLS:
    case TABLE_ITEMS:
        see_usable(survey, &(row.table == TABLE_ITEMS ? game->items : game->skills)[row.id]);
        break;
    case TABLE_STATES:
        see_traits(survey, &game->states[row.id].traits);
        break;
    case RM_COMMON_EVENTS:
        see_event(survey, &game->common_events[row.id]);
        break;
    default:
        see_traits(survey,
                   &(row.table == RM_WEAPONS ? game->weapons : game->armors)[row.id].traits);
    }
}

static void see_member(struct survey *survey, const struct rm_battle *battle,
                       const struct rm_battler *actor)
{
    see(survey, TABLE_HEROES, actor->id);
    see(survey, RM_CLASSES, actor->class_id);
    for (int32_t id = 0; (id = rm_next_skill(battle, actor, id));)
        see(survey, TABLE_SKILLS, id);
    for (size_t i = 0; i < actor->state_count; i++)
        see(survey, TABLE_STATES, actor->states[i].id);
    for (int32_t slot = 0; slot < survey->game->slot_count; slot++) {
        uint32_t gear = rm_equips(battle, actor)[slot];

        if (gear)
            see(survey, rm_goods_row(gear).table, rm_key_id(gear));
    }
}

static void see_battle(struct survey *survey, const struct rm_battle *battle)
{
    see(survey, TABLE_TROOPS, battle->troop_id);
    see(survey, TABLE_SKILLS, RM_ATTACK_SKILL);
    see(survey, TABLE_SKILLS, RM_GUARD_SKILL);
    see(survey, TABLE_STATES, RM_DEATH);
    for (size_t i = 0; i < battle->actor_count; i++)
        see_member(survey, battle, rm_actor_at(battle, i));
    RM_EACH_ENTRY(entry, battle, RM_KEY_ITEM)
        see(survey, TABLE_ITEMS, rm_key_id(entry->key));
    while (survey->waiting_count)
        look_into(survey, survey->waiting[--survey->waiting_count]);
}

/* A row past the end of its table is one that an older version had, and anything may name. */
static bool is_reached(const struct survey *survey, struct row row)
{
    if (row.table == TABLE_NONE || row.id >= survey->game->base.tables[row.table].count)
        return row.table != TABLE_TROOPS;
    return survey->seen[row.table][row.id] || (survey->has_any_row && row.table != TABLE_TROOPS);
}

void rm_find_reached(const struct fray_setup *setup, const struct row *rows, size_t count,
                     bool *reached)
{
    struct survey survey = { .game = (const struct rm_game *)setup->game };
    struct fray_battle *battle = fray_battle_new(setup, 0);
    struct arena arena = { 0 };

    for (int32_t table = TABLE_HEROES; table < RM_TABLE_END; table++)
        survey.seen[table] =
            arena_new(&arena, (size_t)setup->game->tables[table].count, sizeof(bool));
    see_battle(&survey, (const struct rm_battle *)battle);
    for (size_t i = 0; i < count; i++)
        reached[i] = is_reached(&survey, rows[i]);
    free(survey.waiting);
    arena_release(&arena);
    fray_battle_free(battle);
}
