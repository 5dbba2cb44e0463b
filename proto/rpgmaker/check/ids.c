/* Ids that lead nowhere, as they do once a table has been made shorter. */
#include "core/rpgmaker/data/codes.h"
#include "proto/rpgmaker/check/check.h"
#include "proto/rpgmaker/load/parts.h"

#define CRASHES(when) ", so the game crashes " when
#define LEFT_OUT " and is left out"

static const char *const nouns[RM_TABLE_END] = {
    [TABLE_HEROES] = "actor", [TABLE_ENEMIES] = "enemy",
    [TABLE_TROOPS] = "troop", [TABLE_SKILLS] = "skill",
    [TABLE_ITEMS] = "item",   [TABLE_STATES] = "state",
    [RM_WEAPONS] = "weapon",  [RM_ARMORS] = "armor",
    [RM_CLASSES] = "class",   [RM_COMMON_EVENTS] = "common event",
};

/* Asks the file, as it may have a row 0, which fray does not load. */
static bool dangles(const struct rm_site *site, int32_t table, int32_t id)
{
    return !json_is_object(rm_saved_row(site, table, id));
}

/* `use` begins the sentence and `result` ends it. */
static void need_row_or(const struct rm_site *site, const char *use, int32_t table, int32_t id,
                        const char *result)
{
    if (dangles(site, table, id))
        rm_report(site, NOTICE_MISTAKE, "dangling_id", "%s %s %d, which does not exist%s", use,
                  nouns[table], id, result);
}

static void need_row(const struct rm_site *site, const char *use, int32_t table, int32_t id)
{
    need_row_or(site, use, table, id, "");
}

static void need_switch(const struct rm_site *site, const char *use, int32_t id)
{
    if (id < 1 || id >= site->game->switch_count)
        rm_report(site, NOTICE_MISTAKE, "dangling_id",
                  "%s switch %d, which does not exist and so is never on", use, id);
}

/* The engine matches elements by number, so one without a name still works. */
static void need_element(const struct rm_site *site, const char *use, int32_t id)
{
    const json_t *system = json_object_get(site->files, RM_SYSTEM_FILE);

    if (id > 0 && (size_t)id >= json_array_size(json_object_get(system, "elements")))
        rm_report(site, NOTICE_INFO, "dangling_id",
                  "%s element %d, which is not in the list of elements", use, id);
}

static void check_traits(const struct rm_site *site, const struct rm_traits *traits)
{
    for (const struct rm_trait *trait = traits->list; trait < traits->list + traits->count;
         trait++) {
        switch (trait->code) {
        case RM_CODE_ELEMENT_RATE:
        case RM_CODE_ATTACK_ELEMENT:
            need_element(site, "a trait names", trait->id);
            break;
        case RM_CODE_STATE_RATE:
        case RM_CODE_STATE_RESIST:
        case RM_CODE_ATTACK_STATE:
            need_row(site, "a trait names", TABLE_STATES, trait->id);
            break;
        case RM_CODE_ATTACK_SKILL:
        case RM_CODE_SKILL_ADD:
        case RM_CODE_SKILL_SEAL:
            need_row(site, "a trait names", TABLE_SKILLS, trait->id);
            break;
        default:
            break;
        }
    }
}

static void check_usable(const struct rm_site *site, const struct rm_usable *usable)
{
    if (usable->damage_type != RM_NO_DAMAGE)
        need_element(site, "its damage is of", usable->element);
    for (size_t i = 0; i < usable->effect_count; i++) {
        const struct rm_effect *effect = &usable->effects[i];

        /* State 0 stands for those of a normal attack. */
        if (effect->code == RM_EFFECT_ADD_STATE && effect->id)
            need_row(site, "an effect adds", TABLE_STATES, effect->id);
        if (effect->code == RM_EFFECT_REMOVE_STATE)
            need_row(site, "an effect removes", TABLE_STATES, effect->id);
        if (effect->code == RM_EFFECT_LEARN_SKILL)
            need_row(site, "an effect teaches", TABLE_SKILLS, effect->id);
        if (effect->code == RM_EFFECT_COMMON_EVENT)
            need_row_or(site, "an effect starts", RM_COMMON_EVENTS, effect->id,
                        site->game->engine == RM_MV ? CRASHES("when it is used") : "");
    }
}

static bool wields_two(const struct rm_traits *traits)
{
    for (size_t i = 0; i < traits->count; i++) {
        if (traits->list[i].code == RM_CODE_SLOT_TYPE && traits->list[i].id == 1)
            return true;
    }
    return false;
}

static void check_actor(const struct rm_site *site, const struct rm_actor *actor)
{
    const struct rm_game *game = site->game;

    need_row_or(site, "it is of", RM_CLASSES, actor->class_id, CRASHES("when the actor joins"));
    if (!rm_exists(game, RM_CLASSES, actor->class_id))
        return;
    const struct rm_class *class = &game->classes[actor->class_id];
    size_t hands = wields_two(&actor->traits) || wields_two(&class->traits) ? 2 : 1;

    for (size_t slot = 0; slot < actor->equip_count && slot < (size_t)game->slot_count; slot++) {
        if (actor->equips[slot] && actor->equips[slot] != RM_NO_GEAR)
            need_row(site, "it starts with", slot < hands ? RM_WEAPONS : RM_ARMORS,
                     actor->equips[slot]);
    }
    if (actor->initial_level >= class->level_count || actor->max_level >= class->level_count)
        rm_report(site, NOTICE_MISTAKE, "level_past_curve",
                  "it can be above level %d, where the parameters of its class end",
                  class->level_count - 1);
}

static void check_class(const struct rm_site *site, const struct rm_class *class)
{
    for (size_t i = 0; i < class->learning_count; i++) {
        const struct rm_learning *learning = &class->learnings[i];

        need_row_or(site, "it learns", TABLE_SKILLS, learning->skill,
                    learning->level > 1 ? "; announcing that at a level-up crashes the game" : "");
    }
}

static void check_enemy(const struct rm_site *site, const struct rm_enemy *enemy)
{
    static const int32_t dropped[] = { TABLE_NONE, TABLE_ITEMS, RM_WEAPONS, RM_ARMORS };

    for (size_t i = 0; i < enemy->pattern_count; i++) {
        const struct rm_pattern *pattern = &enemy->patterns[i];
        int32_t id =
            pattern->param1 > 0 && pattern->param1 < INT32_MAX ? (int32_t)pattern->param1 : 0;

        need_row(site, "an action uses", TABLE_SKILLS, pattern->skill);
        if (pattern->condition == RM_IF_STATE)
            need_row(site, "an action waits for", TABLE_STATES, id);
        if (pattern->condition == RM_IF_SWITCH)
            need_switch(site, "an action waits for", id);
    }
    for (size_t i = 0; i < enemy->drop_count; i++) {
        const struct rm_drop *drop = &enemy->drops[i];

        if (drop->kind > 0 && drop->kind < (int32_t)COUNT_OF(dropped))
            need_row_or(site, "it drops", dropped[drop->kind], drop->id, CRASHES("when it does"));
    }
}

static void check_troop(const struct rm_site *site, const struct rm_troop *troop)
{
    for (size_t i = 0; i < troop->member_count; i++)
        need_row_or(site, "a member is", TABLE_ENEMIES, troop->members[i].enemy, LEFT_OUT);
    for (size_t i = 0; i < troop->page_count; i++) {
        const struct rm_page *page = &troop->pages[i];

        if (page->on_actor)
            need_row(site, "a page waits for", TABLE_HEROES, page->actor_id);
        if (page->on_switch)
            need_switch(site, "a page waits for", page->switch_id);
        if (page->on_enemy && (size_t)page->enemy_index >= troop->member_count)
            rm_report(site, NOTICE_MISTAKE, "dangling_id",
                      "page %zu waits for member %lld of a troop of %zu, so it never runs", i + 1,
                      page->enemy_index + 1LL, troop->member_count);
    }
}

void rm_check_row_ids(const struct rm_site *site)
{
    const struct rm_game *game = site->game;
    int32_t id = site->row.id;

    switch (site->row.table) {
    case TABLE_HEROES:
        check_actor(site, &game->actors[id]);
        check_traits(site, &game->actors[id].traits);
        break;
    case TABLE_ENEMIES:
        check_enemy(site, &game->enemies[id]);
        check_traits(site, &game->enemies[id].traits);
        break;
    case RM_CLASSES:
        check_class(site, &game->classes[id]);
        check_traits(site, &game->classes[id].traits);
        break;
    case TABLE_TROOPS:
        check_troop(site, &game->troops[id]);
        break;
    case TABLE_SKILLS:
        check_usable(site, &game->skills[id]);
        break;
    case TABLE_ITEMS:
        check_usable(site, &game->items[id]);
        break;
    case TABLE_STATES:
        check_traits(site, &game->states[id].traits);
        break;
    case RM_WEAPONS:
        check_traits(site, &game->weapons[id].traits);
        break;
    case RM_ARMORS:
        check_traits(site, &game->armors[id].traits);
        break;
    default:
        break;
    }
}

void rm_check_game_ids(const struct rm_site *whole)
{
    for (size_t i = 0; i < whole->game->starting_party_count; i++)
        need_row_or(whole, "the starting party has", TABLE_HEROES, whole->game->starting_party[i],
                    LEFT_OUT);
    need_row(whole, "the Attack command is", TABLE_SKILLS, RM_ATTACK_SKILL);
    need_row(whole, "the Guard command is", TABLE_SKILLS, RM_GUARD_SKILL);
    need_row(whole, "death is", TABLE_STATES, RM_DEATH);
}

enum { ANY_TEST = -1 };

/* The commands that name a row: in which parameter, and whether the engine survives a bad id. */
static const struct reference {
    int32_t code, test, parameter, table;
    bool crashes;
} references[] = {
    { RM_CODE_IF, RM_TEST_ACTOR, 1, TABLE_HEROES, false },
    { RM_CODE_IF, RM_TEST_ITEM, 1, TABLE_ITEMS, false },
    { RM_CODE_IF, RM_TEST_WEAPON, 1, RM_WEAPONS, false },
    { RM_CODE_IF, RM_TEST_ARMOR, 1, RM_ARMORS, false },
    { RM_CODE_CALL, ANY_TEST, 0, RM_COMMON_EVENTS, false },
    { RM_CODE_ITEMS, ANY_TEST, 0, TABLE_ITEMS, false },
    { RM_CODE_WEAPONS, ANY_TEST, 0, RM_WEAPONS, false },
    { RM_CODE_ARMORS, ANY_TEST, 0, RM_ARMORS, false },
    { RM_CODE_MEMBER, ANY_TEST, 0, TABLE_HEROES, false },
    { RM_CODE_STATE, ANY_TEST, 3, TABLE_STATES, false },
    { RM_CODE_SKILL, ANY_TEST, 3, TABLE_SKILLS, false },
    { RM_CODE_EQUIP, ANY_TEST, 0, TABLE_HEROES, false },
    { RM_CODE_CLASS, ANY_TEST, 0, TABLE_HEROES, false },
    { RM_CODE_CLASS, ANY_TEST, 1, RM_CLASSES, false },
    { RM_CODE_ENEMY_STATE, ANY_TEST, 2, TABLE_STATES, false },
    { RM_CODE_TRANSFORM, ANY_TEST, 1, TABLE_ENEMIES, true },
    { RM_CODE_FORCE_ACTION, ANY_TEST, 2, TABLE_SKILLS, true },
};

static void need_row_at(const struct rm_site *site, int32_t line, int32_t table, int32_t id,
                        bool crashes)
{
    if (dangles(site, table, id))
        rm_report(site, NOTICE_MISTAKE, crashes ? "event_crashes" : "dangling_id",
                  "%s names %s %d, which does not exist%s", RM_LINE(site, line), nouns[table], id,
                  crashes ? CRASHES("there") : "");
}

/* Of the commands that begin with whom they change: one actor, the party, or a variable's actor. */
static bool changes_one_actor(const struct rm_command *command)
{
    return ((command->code >= RM_CODE_HP && command->code <= RM_CODE_SKILL) ||
            command->code == RM_CODE_TP) &&
           !command->p[0] && command->p[1];
}

/* The engine ignores a write past the end of the list of names. */
static void check_write(const struct rm_site *site, int32_t line, const char *noun, int32_t count)
{
    int32_t last = site->event->commands[line].p[1];

    if (last >= count)
        rm_report(site, NOTICE_MISTAKE, "dangling_id",
                  "%s sets %s %d, which does not exist and so never changes", RM_LINE(site, line),
                  noun, last);
}

void rm_check_event_ids(const struct rm_site *site)
{
    for (int32_t line = 0; line < site->event->count; line++) {
        const struct rm_command *command = &site->event->commands[line];

        for (size_t i = 0; i < COUNT_OF(references); i++) {
            const struct reference *it = &references[i];

            if (it->code == command->code && (it->test == ANY_TEST || it->test == command->p[0]))
                need_row_at(site, line, it->table, command->p[it->parameter], it->crashes);
        }
        if (changes_one_actor(command))
            need_row_at(site, line, TABLE_HEROES, command->p[1], false);
        if (command->code == RM_CODE_SWITCHES)
            check_write(site, line, "switch", site->game->switch_count);
        if (command->code == RM_CODE_VARIABLES)
            check_write(site, line, "variable", site->game->variable_count);
    }
}
