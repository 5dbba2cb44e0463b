/* The ruleset's table, and its small entries. */
#include "core/rpgmaker/ruleset.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/flow/flow.h"
#include "core/rpgmaker/flow/options.h"
#include "core/rpgmaker/setup.h"
#include "core/rpgmaker/skilled/skilled.h"

static const struct rm_battler *battler_at(const struct fray_battle *base, enum side side,
                                           int place)
{
    const struct rm_battle *battle = (const struct rm_battle *)base;

    if (side == SIDE_TROOP)
        return rm_find_member(battle, &battle->troop, place);
    return place >= 0 && place < battle->roster_count ? rm_battler(battle, battle->roster[place])
                                                      : NULL;
}

static bool describe_unit(const struct fray_battle *base, enum side side, int place,
                          struct unit *unit)
{
    const struct rm_battler *who = battler_at(base, side, place);

    if (!who)
        return false;
    /* A hit is told before the refresh that clamps HP. */
    *unit = (struct unit){
        .who = rm_who(who),
        .hp = rm_clamp(who->hp, 0, who->stats[RM_MHP]),
        .max_hp = who->stats[RM_MHP],
        .mp = rm_max(who->mp, 0),
        .max_mp = who->stats[RM_MMP],
        .tp = who->tp,
        .level = who->level,
        .alive = !who->dead,
        .present = who->in_front && !who->hidden,
    };
    return true;
}

static size_t list_states(const struct fray_battle *base, enum side side, int place, int32_t *ids,
                          size_t room)
{
    const struct rm_battler *who = battler_at(base, side, place);
    size_t count = 0;

    for (size_t i = 0; who && i < who->state_count && count < room; i++) {
        if (who->states[i].id != RM_DEATH)
            ids[count++] = who->states[i].id;
    }
    return count;
}

static double count_item(const struct fray_battle *base, int32_t item)
{
    const struct rm_battle *battle = (const struct rm_battle *)base;

    return rm_stock(battle, rm_goods(rm_game(battle), RM_KEY_ITEM, item));
}

static size_t list_items(const struct fray_battle *base, struct holding *holdings)
{
    size_t count = 0;

    RM_EACH_ENTRY(entry, (const struct rm_battle *)base, RM_KEY_ITEM)
        holdings[count++] = (struct holding){ rm_key_id(entry->key), entry->value };
    return count;
}

/* Enemies pick their actions before the party does, but a player cannot see them. */
static void conceal(struct fray_battle *base, int seat)
{
    struct rm_battle *battle = (struct rm_battle *)base;

    (void)seat;
    if (!battle->timed && battle->request == RM_REQUEST_COMMANDS)
        rm_plan_troop(battle);
}

static void flag_all_actors(const struct policy *policy, struct fray_battle *base)
{
    (void)policy;
    ((struct rm_battle *)base)->all_auto = true;
}

static void act_automatically(const struct policy *policy, struct player *player,
                              struct fray_battle *base, int seat, struct sink *sink)
{
    struct rm_battle *battle = (struct rm_battle *)base;

    (void)policy;
    (void)player;
    if (battle->request == RM_REQUEST_COMMANDS)
        rm_answer_automatically(battle, sink);
    else
        rm_submit(base, seat, &(struct fray_command){ .action = RM_DO_CHOOSE }, 1, sink);
}

static const struct policy auto_policy = {
    .name = "auto",
    .begin = flag_all_actors,
    .act = act_automatically,
};

static const struct policy *const policies[] = { &rm_skilled_policy, &auto_policy, NULL };

#define KIND(type, ...) [RM_EVENT_##type - EVENT_OWN] = { __VA_ARGS__ }

static const struct event_kind event_kinds[RM_EVENT_TYPES - EVENT_OWN] = {
    KIND(MP, "mp", "change", "{target}'s MP changes by {amount}"),
    KIND(TP, "tp", "change", "{target}'s TP changes by {amount}"),
    KIND(BUFF, "buff", "level", "{target}'s {detail} buff is at {amount}"),
    KIND(COUNTER, "counter", NULL, "{source} counters"),
    KIND(REFLECT, "reflect", NULL, "{source} reflects {row}"),
    KIND(SUBSTITUTE, "substitute", NULL, "{source} covers {target}"),
    KIND(FLEE, "flee", NULL, "{target} flees"),
    KIND(ESCAPE_FAILED, "escape_failed", NULL, "The party fails to escape"),
    KIND(APPEAR, "appear", NULL, "{target} appears"),
    KIND(TRANSFORM, "transform", NULL, "{target} turns into {row}"),
    KIND(LEVEL, "level", "level", "{target} is now level {amount}"),
    KIND(LEARN, "learn", NULL, "{target} learns {row}"),
    KIND(JOIN, "join", NULL, "{target} joins the party"),
    KIND(LEAVE, "leave", NULL, "{target} leaves the party"),
    KIND(OPENING, "opening", NULL, "The opening is a {detail} attack"),
};

static const char *const faults[RM_FAULTS] = {
    [RM_NO_FAULT] = "",
    [RM_FAULT_HANG] = "the game would hang: it goes on without reaching a decision or a new turn",
    [RM_FAULT_TRANSFER] = "the game would hang: Transfer Player waits for a battle to end",
    [RM_FAULT_CALL_DEPTH] = "the game would crash: common events call each other 100 deep",
    [RM_FAULT_NO_EVENT] = "the game would crash: it starts a common event that does not exist",
    [RM_FAULT_NO_ACTION] = "the game would crash: a forced action has no skill or no target",
    [RM_FAULT_NO_ENEMY] = "the game would crash: an enemy turns into one that does not exist",
    [RM_FAULT_NO_CLASS] = "the game would crash: an actor's class does not exist",
    [RM_FAULT_NO_SKILL] = "the game would crash: it uses or teaches a skill that does not exist",
    [RM_FAULT_NO_SLOT] = "the game would crash: it changes an equipment slot that does not exist",
    [RM_FAULT_NOT_A_NUMBER] = "a battler's HP is no longer a number",
    [RM_FAULT_STATE_LOOP] = "the game would crash: states add and remove each other without end",
    [RM_FAULT_SCRIPT] = "the game would crash: an event's script throws an error",
    [RM_FAULT_SCRIPT_LOOP] = "the game would hang: a script does not end",
    [RM_FAULT_NO_ROOM] =
        "the battle needs more states, actions, actors or variables than fray holds",
    [RM_FAULT_NO_DROP] = "the game would crash: an enemy drops something that does not exist",
};

const struct ruleset rm_ruleset = {
    .name = "rpgmaker",
    .seat_count = 1,
    .only_draws = true,
    .start = rm_start,
    .step = rm_step,
    .slots = rm_slots,
    .options = rm_options,
    .submit = rm_submit,
    .unit = describe_unit,
    .states = list_states,
    .submit_options = rm_submit_options,
    .submit_first = rm_submit_attacks,
    .stock = count_item,
    .bag = list_items,
    .carry = rm_carry,
    .conceal = conceal,
    .policies = policies,
    .own_events = event_kinds,
    .own_event_count = COUNT_OF(event_kinds),
    .faults = faults,
    .fault_count = COUNT_OF(faults),
};

static void set_stock_caps(struct rm_house_rules *house, enum rm_engine engine)
{
    for (size_t param = 0; param < RM_PARAMS; param++)
        house->actor_caps[param] = house->enemy_caps[param] = engine == RM_MZ ? INFINITY : 999;
    if (engine == RM_MZ)
        return;
    house->actor_caps[RM_MHP] = house->actor_caps[RM_MMP] = house->enemy_caps[RM_MMP] = 9999;
    house->enemy_caps[RM_MHP] = 999999;
}

struct rm_game *rm_game_new(enum rm_engine engine)
{
    static const char *const labels[] = {
        [TABLE_HEROES] = "actors", [TABLE_ENEMIES] = "enemies",
        [TABLE_TROOPS] = "troops", [TABLE_SKILLS] = "skills",
        [TABLE_ITEMS] = "items",   [TABLE_STATES] = "states",
        [RM_WEAPONS] = "weapons",  [RM_ARMORS] = "armors",
        [RM_CLASSES] = "classes",  [RM_COMMON_EVENTS] = "common_events",
    };
    struct rm_game *game = game_new(&rm_ruleset, sizeof *game);

    for (size_t table = 0; table < COUNT_OF(labels); table++)
        game->base.tables[table].label = labels[table];
    game->engine = engine;
    game->house = (struct rm_house_rules){
        .battle_members = 4,
        .critical_multiplier = 3,
        .start_tp_max = 24,
        .stack_size = 99,
    };
    set_stock_caps(&game->house, engine);
    return game;
}
