/* The event commands that change the party, the troop, switches and variables. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/letters.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/events/interpreter.h"

/* Three parameters: whether to subtract, whether the third names a variable, and the third. */
static double amount_of(const struct rm_battle *battle, const int32_t *p)
{
    double amount = p[1] ? rm_variable(battle, p[2]) : p[2];

    return p[0] ? -amount : amount;
}

static void change_hp(struct rm_battle *battle, struct rm_battler *who, double amount,
                      bool can_kill)
{
    if (rm_is_alive(who))
        rm_gain_hp(battle, who, !can_kill && who->hp <= -amount ? 1 - who->hp : amount);
}

static void change_state(struct rm_battle *battle, struct rm_battler *who, const int32_t *p)
{
    (p[0] ? rm_remove_state : rm_add_state)(battle, who, p[1]);
    rm_clear_result(who);
}

/* `p` starts after the parameters that say whom the command is for. */
static void change_battler(struct rm_battle *battle, struct rm_battler *who, int32_t code,
                           const int32_t *p)
{
    switch (code) {
    case RM_CODE_HP:
    case RM_CODE_ENEMY_HP:
        change_hp(battle, who, amount_of(battle, p), p[3]);
        break;
    case RM_CODE_MP:
    case RM_CODE_ENEMY_MP:
        rm_gain_mp(battle, who, amount_of(battle, p));
        break;
    case RM_CODE_TP:
    case RM_CODE_ENEMY_TP:
        rm_gain_tp(battle, who, amount_of(battle, p));
        break;
    case RM_CODE_STATE:
    case RM_CODE_ENEMY_STATE:
        change_state(battle, who, p);
        break;
    case RM_CODE_RECOVER:
    case RM_CODE_ENEMY_RECOVER:
        rm_recover_all(battle, who);
        break;
    case RM_CODE_EXP:
        rm_change_exp(battle, who, who->exp + amount_of(battle, p), p[3]);
        break;
    case RM_CODE_LEVEL:
        rm_change_level(battle, who, who->level + amount_of(battle, p), p[3]);
        break;
    case RM_CODE_GROW:
        rm_grow(battle, who, p[0], amount_of(battle, p + 1));
        break;
    case RM_CODE_SKILL:
        (p[0] ? rm_forget : rm_learn)(battle, who, p[1]);
        break;
    case RM_CODE_APPEAR:
        rm_set_hidden(battle, who, false);
        rm_assign_letters(battle);
        break;
    case RM_CODE_TRANSFORM:
        rm_transform(battle, who, p[0]);
        rm_assign_letters(battle);
        break;
    default:
        if (who->dead || !battle->in_battle)
            break;
        rm_force_action(battle, who, p[0], p[1]);
        rm_force_battler(battle, who);
    }
}

static void change_side(struct rm_battle *battle, struct rm_side side, int32_t code,
                        const int32_t *p)
{
    RM_EACH_MEMBER(who, battle, &side)
        change_battler(battle, who, code, p);
}

/* The id 0 stands for all members. */
static void change_actors(struct rm_battle *battle, int32_t id, int32_t code, const int32_t *p)
{
    struct rm_battler *actor = rm_actor(battle, id);

    if (actor)
        change_battler(battle, actor, code, p);
    else if (id == 0)
        change_side(battle, battle->party, code, p);
}

/* The index -1 stands for the whole troop. */
static void change_enemies(struct rm_battle *battle, int32_t index, int32_t code, const int32_t *p)
{
    struct rm_battler *enemy = rm_find_member(battle, &battle->troop, index);

    if (enemy)
        change_battler(battle, enemy, code, p);
    else if (index < 0)
        change_side(battle, battle->troop, code, p);
}

static void change_one_actor(struct rm_battle *battle, const struct rm_command *command)
{
    const int32_t *p = command->p;
    struct rm_battler *actor = rm_actor(battle, p[0]);

    if (!actor)
        return;
    if (command->code == RM_CODE_EQUIP) {
        int32_t slot = p[1] > 0 ? p[1] - 1 : -1;

        rm_change_equip(battle, actor, slot, rm_gear_for_slot(battle, actor, slot, p[2]));
    } else if (command->code == RM_CODE_RENAME) {
        rm_rename(battle, actor, command->text);
    } else if (rm_exists(rm_game(battle), RM_CLASSES, p[1])) {
        rm_change_class(battle, actor, p[1], p[2]);
    }
}

static void change_membership(struct rm_battle *battle, int32_t id, bool leaves, bool resets)
{
    struct rm_battler *actor = leaves ? NULL : rm_actor(battle, id);

    if (actor && resets)
        rm_reset_actor(battle, actor);
    (leaves ? rm_leave : rm_join)(battle, id);
}

static void change_goods(struct rm_battle *battle, enum rm_key_kind kind, const int32_t *p)
{
    rm_party_gain_goods(battle, rm_goods(rm_game(battle), kind, p[0]), amount_of(battle, p + 1),
                        p[4]);
}

static void control_switches(struct rm_battle *battle, const int32_t *p)
{
    for (int64_t id = p[0]; id <= p[1] && rm_spend_work(battle, 1); id++)
        rm_set_switch(battle, (int32_t)id, !p[2]);
}

static void change_chosen(struct rm_battle *battle, int32_t code, const int32_t *p)
{
    if (code == RM_CODE_FORCE_ACTION)
        (p[0] ? change_actors : change_enemies)(battle, p[1], code, p + 2);
    else if (rm_is_for_chosen_actors(code))
        change_actors(battle, p[0] ? rm_to_id(rm_variable(battle, p[1])) : p[1], code, p + 2);
    else if ((code >= RM_CODE_ENEMY_HP && code <= RM_CODE_TRANSFORM) || code == RM_CODE_ENEMY_TP)
        change_enemies(battle, p[0], code, p + 1);
}

void rm_change_world(struct rm_battle *battle, const struct rm_command *command)
{
    const int32_t *p = command->p;

    switch (command->code) {
    case RM_CODE_SWITCHES:
        control_switches(battle, p);
        break;
    case RM_CODE_VARIABLES:
        rm_control_variables(battle, command);
        break;
    case RM_CODE_GOLD:
        rm_gain_gold(battle, amount_of(battle, p));
        break;
    case RM_CODE_ITEMS:
    case RM_CODE_WEAPONS:
    case RM_CODE_ARMORS:
        change_goods(battle, (enum rm_key_kind)(command->code - RM_CODE_ITEMS + RM_KEY_ITEM), p);
        break;
    case RM_CODE_MEMBER:
        change_membership(battle, p[0], p[1], p[2]);
        break;
    case RM_CODE_ENCOUNTERS:
        /* The engine rolls the steps to the next encounter anew. */
        rm_random(battle);
        rm_random(battle);
        break;
    case RM_CODE_EQUIP:
    case RM_CODE_RENAME:
    case RM_CODE_CLASS:
        change_one_actor(battle, command);
        break;
    case RM_CODE_ABORT:
        rm_abort(battle);
        break;
    case RM_CODE_SCRIPT:
        rm_run_event_script(battle, command);
        break;
    default:
        change_chosen(battle, command->code, p);
    }
}
