/* Each member takes the command that is worth most beyond its cost, given the others' commands. */
#include "core/rpgmaker/skilled/skilled.h"

#include "core/policy/bot.h"
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/flow/options.h"
#include "core/rpgmaker/skilled/baseline.h"
#include "core/rpgmaker/skilled/worth.h"

/* Scarce MP is priced a little under its best other use, so that it is spent sooner, not later. */
#define MP_SAVING 0.41
/* What MP and items that could heal are priced at, for each HP, if the party will need it all. */
#define HEALING_MP_PRICE 0.15
#define HEALING_ITEM_PRICE 0.27
/* What all of a member's MP and any one item are worth when there is plenty, in members' HP. */
#define SPARE_MP_PRICE 0.02
#define SPARE_ITEM_PRICE 0.05
/* The same, with many fights ahead. */
#define KEPT_MP_PRICE 1.0
#define KEPT_HEALING_PRICE 0.5
#define KEPT_ITEM_PRICE 0.5

/* Below any worth, and still a number. */
#define OUT_OF_THE_QUESTION (-1e30)

struct choice {
    struct fray_command command;
    const struct rm_usable *usable; /* NULL for waiting. */
    struct rm_worth worth;
    double mp;
};

/* The commands of a request, as far as they are chosen. */
struct plan {
    struct rm_outlook outlook;
    size_t slots, chosen;
    uint8_t order[SLOT_LIMIT];
    struct fray_command commands[SLOT_LIMIT];
};

/* One slot's options, each with its best target. */
struct menu {
    struct rm_chooser chooser;
    double mp, tp; /* What the member's other commands leave it. */
    double mp_price;
    size_t count;
    struct fray_option options[OPTION_ROOM];
    struct choice choices[OPTION_ROOM];
};

/* A command names an ally by its place in the whole party. */
static int32_t index_of(const struct rm_battle *battle, const struct rm_usable *usable,
                        int32_t target)
{
    if (target < 0 || usable->aim & RM_AIM_OPPONENTS)
        return target;
    return rm_battler(battle, battle->roster[target])->index;
}

/* By index. The menu offers all members, but the engine would turn a wrong choice to another. */
static uint64_t suitable_targets(const struct rm_battle *battle, const struct rm_usable *usable,
                                 uint64_t offered)
{
    uint64_t members = 0;

    if (usable->aim & RM_AIM_OPPONENTS)
        return offered & battle->troop.alive;
    RM_EACH_MEMBER(actor, battle, &battle->party)
        members |= (offered >> actor->place & 1) << actor->index;
    if (usable->aim & RM_AIM_DEAD)
        return members & ~battle->party.alive;
    return usable->aim & RM_AIM_LIVING ? members & battle->party.alive : members;
}

static void aim(struct rm_chooser *chooser, const struct fray_option *option, struct choice *choice)
{
    const struct rm_battle *battle = chooser->outlook->view.battle;
    const struct rm_usable *usable = rm_command_usable(battle, chooser->who, &option->command);
    int32_t index = -1;

    *choice = (struct choice){ .command = option->command, .usable = usable };
    if (!usable)
        return;
    choice->mp = usable->row.table == TABLE_SKILLS ? rm_mp_cost(chooser->who, usable) : 0;
    choice->worth = option->targets
                        ? rm_best_worth(chooser, usable,
                                        suitable_targets(battle, usable, option->targets), &index)
                        : rm_worth_of(chooser, usable);
    if (index >= 0)
        choice->command.target =
            usable->aim & RM_AIM_OPPONENTS ? index : chooser->outlook->allies[index].who->place;
}

static bool is_free(const struct choice *choice)
{
    return choice->usable && choice->usable->row.table == TABLE_SKILLS && !(choice->mp > 0) &&
           !(choice->usable->tp_cost > 0) && !choice->usable->escapes;
}

static bool is_attack_skill(const struct choice *choice)
{
    return choice->usable && choice->usable->row.table == TABLE_SKILLS &&
           choice->usable->affects_hp && choice->usable->aim & RM_AIM_OPPONENTS;
}

/*
 * What the last MP buys when a member spends `budget` a turn on attacks. It climbs from the best
 * free attack to dearer ones, each time by the best gain for the MP, until the budget runs out.
 */
static double marginal_gain(const struct menu *menu, double budget)
{
    const struct choice *end = menu->choices + menu->count;
    double mp = 0, worth = 0;

    for (const struct choice *at = menu->choices; at < end; at++) {
        if (is_free(at) && is_attack_skill(at))
            worth = rm_max(worth, at->worth.total);
    }
    for (;;) {
        const struct choice *best = NULL;
        double gain = 0;

        for (const struct choice *at = menu->choices; at < end; at++) {
            if (at->mp > mp && at->worth.total - worth > gain * (at->mp - mp) &&
                is_attack_skill(at)) {
                gain = (at->worth.total - worth) / (at->mp - mp);
                best = at;
            }
        }
        if (!best || best->mp > budget)
            return gain;
        mp = best->mp;
        worth = best->worth.total;
    }
}

/* From 0 to 1: how much of so much healing the party will need. */
static double scarcity(const struct rm_outlook *outlook, double healing)
{
    return healing > outlook->shortfall ? outlook->shortfall / healing : 1;
}

static double price_mp(const struct menu *menu)
{
    struct rm_outlook *outlook = menu->chooser.outlook;
    const struct rm_battler *who = menu->chooser.who;
    double healing = rm_kit_of(&outlook->view, who)->healing_per_mp;
    double budget = menu->mp / rm_max(outlook->turns, 1) + who->stats[RM_MMP] * who->stats[RM_MRG];
    double in_hp = outlook->mean_max_hp / rm_max(who->stats[RM_MMP], 1);
    double now = rm_max(MP_SAVING * marginal_gain(menu, budget),
                        HEALING_MP_PRICE * healing * scarcity(outlook, healing * menu->mp));
    double later = outlook->thrift * rm_max(KEPT_MP_PRICE * in_hp, KEPT_HEALING_PRICE * healing);

    return rm_max(now, later) + SPARE_MP_PRICE * in_hp;
}

/* The menus let two members reach for the last potion, but a player would not. */
static double items_left(const struct plan *plan, int32_t item)
{
    double left = rm_stock(plan->outlook.view.battle, rm_key(RM_KEY_ITEM, item));

    for (size_t i = 0; i < plan->chosen; i++) {
        const struct fray_command *command = &plan->commands[plan->order[i]];

        left -= command->action == RM_DO_ITEM && command->id == item;
    }
    return left;
}

static double price_item(const struct plan *plan, const struct choice *choice)
{
    const struct rm_outlook *outlook = &plan->outlook;
    double left = items_left(plan, choice->command.id);
    double healing = choice->worth.healing;
    double now = HEALING_ITEM_PRICE * healing * scarcity(outlook, healing * left);
    double later = outlook->thrift * KEPT_ITEM_PRICE * rm_max(healing, outlook->mean_max_hp / 2);

    return left < 1 ? -OUT_OF_THE_QUESTION
                    : rm_max(now, later) + SPARE_ITEM_PRICE * outlook->mean_max_hp;
}

/* It does not flee, nor order what it cannot pay for. */
static double net_worth(const struct plan *plan, const struct menu *menu,
                        const struct choice *choice)
{
    const struct rm_usable *usable = choice->usable;

    if (!usable)
        return 0;
    if (SELDOM(usable->escapes))
        return OUT_OF_THE_QUESTION;
    if (usable->row.table == TABLE_ITEMS)
        return choice->worth.total - (usable->consumable ? price_item(plan, choice) : 0);
    if (choice->mp > menu->mp || usable->tp_cost > menu->tp)
        return OUT_OF_THE_QUESTION;
    return choice->worth.total - choice->mp * menu->mp_price -
           usable->tp_cost * menu->chooser.tp_worth;
}

static void open_menu(struct plan *plan, size_t slot, struct menu *menu)
{
    const struct rm_battle *battle = plan->outlook.view.battle;
    const struct rm_battler *who = rm_slot_actor(battle, slot);
    bool costs_mp = false;

    rm_begin_choosing(&menu->chooser, &plan->outlook, who);
    menu->mp = who->mp;
    menu->tp = who->tp;
    for (size_t other = slot; other-- && battle->slots[other] == battle->slots[slot];) {
        const struct rm_usable *usable = rm_command_usable(battle, who, &plan->commands[other]);

        if (usable && usable->row.table == TABLE_SKILLS) {
            menu->mp -= rm_mp_cost(who, usable);
            menu->tp -= usable->tp_cost;
        }
    }
    menu->count = rm_options(&battle->base, 0, slot, menu->options, OPTION_ROOM);
    for (size_t i = 0; i < menu->count; i++) {
        aim(&menu->chooser, &menu->options[i], &menu->choices[i]);
        costs_mp |= menu->choices[i].mp > 0;
        if (is_free(&menu->choices[i]))
            menu->chooser.floor = rm_max(menu->chooser.floor, menu->choices[i].worth.total);
    }
    menu->mp_price = costs_mp ? price_mp(menu) : 0;
}

static void fill_next_slot(struct plan *plan)
{
    size_t slot = plan->order[plan->chosen];
    struct menu menu;

    open_menu(plan, slot, &menu);
    const struct choice *best = menu.choices;
    double most = OUT_OF_THE_QUESTION;

    for (const struct choice *at = menu.choices; at < menu.choices + menu.count; at++) {
        double worth = at->worth.total > most ? net_worth(plan, &menu, at) : OUT_OF_THE_QUESTION;

        if (worth > most) {
            most = worth;
            best = at;
        }
    }
    plan->commands[slot] = best->command;
    if (++plan->chosen < plan->slots && best->usable)
        rm_count_on(&plan->outlook, menu.chooser.who, best->usable,
                    index_of(plan->outlook.view.battle, best->usable, best->command.target));
}

/* The weakest fighters choose first, since they lose least by healing or by finishing an enemy. */
static void order_slots(struct plan *plan)
{
    const uint8_t *members = plan->outlook.view.battle->slots;
    const struct rm_ally *allies = plan->outlook.allies;

    for (size_t slot = 0; slot < plan->slots; slot++) {
        size_t place = slot;

        for (; place && allies[members[plan->order[place - 1]]].share > allies[members[slot]].share;
             place--)
            plan->order[place] = plan->order[place - 1];
        plan->order[place] = (uint8_t)slot;
    }
}

/* In time-progress, members may have commands that they have not carried out yet. */
static void count_on_earlier_commands(struct rm_outlook *outlook)
{
    const struct rm_battle *battle = outlook->view.battle;

    RM_EACH_MEMBER(actor, battle, &battle->party) {
        const struct rm_action *actions = rm_actions(battle, actor);

        for (size_t i = 0; actor->gauge.stage >= RM_CASTING && i < actor->action_count; i++) {
            if (actions[i].usable && !rm_is_restricted(actor))
                rm_count_on(outlook, actor, actions[i].usable, actions[i].target);
        }
    }
}

static void open_plan(struct plan *plan, const struct rm_battle *battle,
                      const struct player *player)
{
    rm_view_open(&plan->outlook.view, battle, player->scratch);
    rm_look_out(&plan->outlook, rm_slot_actor(battle, 0), player->fights_ahead);
    if (battle->timed)
        count_on_earlier_commands(&plan->outlook);
    plan->slots = battle->slot_count;
    plan->chosen = 0;
    order_slots(plan);
}

static void act(const struct policy *policy, struct player *player, struct fray_battle *base,
                int seat, struct sink *sink)
{
    const struct rm_battle *battle = (const struct rm_battle *)base;
    struct plan plan;

    (void)policy;
    if (battle->request != RM_REQUEST_COMMANDS) {
        attack_policy.act(&attack_policy, player, base, seat, sink);
        return;
    }
    open_plan(&plan, battle, player);
    while (plan.chosen < plan.slots)
        fill_next_slot(&plan);
    rm_submit(base, seat, plan.commands, plan.slots, sink);
}

static size_t list_appraisals(const struct plan *plan, struct menu *menu, size_t option,
                              struct appraisal *appraisals, size_t room)
{
    uint64_t targets = menu->options[option].targets;
    size_t count = 0;

    do {
        struct fray_option single = { menu->options[option].command, targets & -targets };
        struct choice choice;

        single.command.target = targets ? lowest_bit(targets) : FRAY_NO_TARGET;
        aim(&menu->chooser, &single, &choice);
        appraisals[count++] = (struct appraisal){ choice.command, net_worth(plan, menu, &choice) };
        targets &= targets - 1;
    } while (targets && count < room);
    return count;
}

static size_t appraise(const struct policy *policy, struct player *player,
                       const struct fray_battle *base, int seat, size_t slot,
                       struct appraisal *appraisals, size_t room)
{
    const struct rm_battle *battle = (const struct rm_battle *)base;
    struct plan plan;
    struct menu menu;
    size_t count = 0;

    (void)policy;
    (void)seat;
    if (battle->request != RM_REQUEST_COMMANDS)
        return 0;
    open_plan(&plan, battle, player);
    while (plan.order[plan.chosen] != slot)
        fill_next_slot(&plan);
    open_menu(&plan, slot, &menu);
    menu.chooser.floor = 0;
    for (size_t option = 0; option < menu.count && count < room; option++)
        count += list_appraisals(&plan, &menu, option, appraisals + count, room - count);
    return count;
}

static size_t scratch_size(const struct policy *policy, const struct fray_battle *battle)
{
    (void)policy;
    return rm_view_memory_size((const struct rm_battle *)battle);
}

const struct policy rm_skilled_policy = {
    .name = "skilled",
    .act = act,
    .appraise = appraise,
    .scratch_size = scratch_size,
};
