/* The members of a set-up. docs/rulesets/rpgmaker.md describes them. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/setup.h"
#include "proto/rpgmaker/party/party.h"

enum { EDITOR_LEVEL_LIMIT = 99 };

const char *const rm_param_words[] = { "hp", "mp", "atk", "def", "mat", "mdf", "agi", "luk", NULL };

/* A level outranks EXP that does not fit it, so that it can be changed on top of a save. */
static void read_level(struct rm_battle *battle, struct rm_battler *actor,
                       const struct node *member)
{
    struct node level = node_member(member, "level");
    double exp = read_number_or(MEMBER(member, "exp"), 0, RM_NUMBER_LIMIT, NAN);

    if (!level.json) {
        if (!isnan(exp))
            rm_change_exp(battle, actor, exp, false);
        return;
    }
    rm_change_level(
        battle, actor,
        read_int(&level, 1, (int)rm_max(battle->base.game->max_level, EDITOR_LEVEL_LIMIT)), false);
    if (exp > actor->exp && (exp < rm_exp_for_level(battle, actor, actor->level + 1) ||
                             actor->level == rm_game(battle)->actors[actor->id].max_level))
        actor->exp = exp;
}

uint32_t rm_read_gear(const struct rm_battle *battle, const struct rm_battler *actor, int32_t slot,
                      const struct node *node)
{
    bool is_weapon = rm_slot_type(battle, actor, slot) == RM_WEAPON_TYPE;
    struct node id = *node;

    if (json_is_object(node->json) && read_object(node, WORDS("weapon", "armor"))) {
        is_weapon = MEMBER(node, "weapon")->json;
        id = node_member(node, is_weapon ? "weapon" : "armor");
    }
    if (!node->json || (json_is_number(id.json) && json_number_value(id.json) == 0))
        return 0;
    return rm_goods(rm_game(battle), is_weapon ? RM_KEY_WEAPON : RM_KEY_ARMOR,
                    rm_read_row(battle, &id, is_weapon ? RM_WEAPONS : RM_ARMORS));
}

static void read_equips(struct rm_battle *battle, struct rm_battler *actor, const struct node *list)
{
    uint32_t gear[RM_SLOT_LIMIT] = { 0 };

    read_length(list, (size_t)rm_game(battle)->slot_count);
    EACH_ITEM(id, list) {
        uint32_t named = rm_read_gear(battle, actor, (int32_t)id.index, &id);

        /* To the engine 0 is an id like any other, and a few games have such a row. */
        gear[id.index] = named ? named : rm_gear_for_slot(battle, actor, (int32_t)id.index, 0);
    }
    if (list->json && node_ok(list))
        rm_wear(battle, actor, gear);
}

static void read_skills(struct rm_battle *battle, struct rm_battler *actor, const struct node *list,
                        void (*change)(struct rm_battle *, struct rm_battler *, int32_t))
{
    read_length(list, RM_ID_LIMIT);
    EACH_ITEM(skill, list)
        change(battle, actor, rm_read_row(battle, &skill, TABLE_SKILLS));
}

void rm_read_bonuses(struct rm_battle *battle, struct rm_battler *actor, const struct node *bonuses)
{
    if (!read_optional_object(bonuses, rm_param_words))
        return;
    for (int32_t param = 0; param < RM_PARAMS; param++)
        rm_grow(battle, actor, param,
                read_number_or(MEMBER(bonuses, rm_param_words[param]), -RM_NUMBER_LIMIT,
                               RM_NUMBER_LIMIT, 0));
}

void rm_read_name(struct rm_battle *battle, struct rm_battler *actor, const struct node *name)
{
    if (strlen(read_text(name)) >= RM_NAME_SIZE)
        node_fail(name, PROBLEM_OUT_OF_RANGE, "a name has at most %d bytes", RM_NAME_SIZE - 1);
    rm_rename(battle, actor, read_text(name));
}

static void read_buffs(struct rm_battle *battle, struct rm_battler *actor, const struct node *buffs)
{
    if (!read_optional_object(buffs, rm_param_words))
        return;
    for (size_t param = 0; param < RM_PARAMS; param++) {
        struct node buff = node_member(buffs, rm_param_words[param]);

        if (!read_optional_object(&buff, WORDS("level", "turns")))
            continue;
        actor->buffs[param] = (int8_t)read_int(MEMBER(&buff, "level"), -RM_MAX_BUFF, RM_MAX_BUFF);
        actor->buff_turns[param] = (uint16_t)read_int(MEMBER(&buff, "turns"), 0, UINT16_MAX);
    }
    rm_derive_all(battle, actor);
}

/* A state that comes with its turns is there already, and needs no draw. */
static void read_state(struct rm_battle *battle, struct rm_battler *actor, const struct node *state,
                       struct rm_wounds *wounds)
{
    if (!json_is_object(state->json)) {
        wounds->states[wounds->state_count++] = rm_read_row(battle, state, TABLE_STATES);
        return;
    }
    read_object(state, WORDS("state", "turns", "steps"));
    struct rm_held_state held = {
        (uint16_t)rm_read_row(battle, MEMBER(state, "state"), TABLE_STATES),
        (uint16_t)read_int_or(MEMBER(state, "turns"), 0, UINT16_MAX, 0),
        (uint16_t)read_int_or(MEMBER(state, "steps"), 0, UINT16_MAX, 0),
    };

    if (node_ok(state))
        rm_hold_state(battle, actor, held);
}

static void read_wounds(struct rm_battle *battle, struct rm_battler *actor,
                        const struct node *member, struct rm_wounds *wounds)
{
    struct node states = node_member(member, "states");

    wounds->actor = actor->ref;
    read_buffs(battle, actor, MEMBER(member, "buffs"));
    read_length(&states, RM_STATE_LIMIT);
    EACH_ITEM(state, &states)
        read_state(battle, actor, &state, wounds);
    /* Full means full with its states, which may raise or lower the most. */
    actor->hp = actor->dead ? 0 : actor->stats[RM_MHP];
    actor->mp = actor->stats[RM_MMP];
    actor->tp = read_number_or(MEMBER(member, "tp"), 0, RM_MAX_TP, 0);
    wounds->hp = read_number_or(MEMBER(member, "hp"), 0, RM_NUMBER_LIMIT, NAN);
    wounds->mp = read_number_or(MEMBER(member, "mp"), 0, RM_NUMBER_LIMIT, NAN);
}

void rm_read_member(struct rm_setup *setup, const struct node *member, bool joins)
{
    struct rm_battle *battle = setup->model;
    struct node row = node_member(member, "actor");
    struct node class = node_member(member, "class");

    read_object(member,
                WORDS("actor", "class", "level", "exp", "equips", "skills", "forget", "bonuses",
                      "name", "nickname", "profile", "states", "buffs", "hp", "mp", "tp"));
    int32_t id = rm_read_row(battle, &row, TABLE_HEROES);
    int32_t class_id = class.json ? rm_read_row(battle, &class, RM_CLASSES) : 0;

    /* An actor listed both in the party and as absent is in the party. */
    if (rm_find_actor(battle, id) && joins)
        node_fail(&row, PROBLEM_INVALID, "actor %d is in the party twice", id);
    struct rm_battler *actor =
        node_ok(member) && !rm_find_actor(battle, id) ? rm_actor(battle, id) : NULL;

    if (!actor)
        return;
    if (class.json)
        rm_start_in_class(battle, actor, class_id);
    read_level(battle, actor, member);
    read_equips(battle, actor, MEMBER(member, "equips"));
    read_skills(battle, actor, MEMBER(member, "skills"), rm_learn);
    read_skills(battle, actor, MEMBER(member, "forget"), rm_forget);
    rm_read_bonuses(battle, actor, MEMBER(member, "bonuses"));
    if (MEMBER(member, "name")->json)
        rm_read_name(battle, actor, MEMBER(member, "name"));
    /* The stock rules never read these two. */
    read_text_or(MEMBER(member, "nickname"), "");
    read_text_or(MEMBER(member, "profile"), "");
    rm_recover_all(battle, actor);
    if (joins)
        rm_join(battle, id);
    read_wounds(battle, actor, member, &setup->wounds[setup->wound_count++]);
}
