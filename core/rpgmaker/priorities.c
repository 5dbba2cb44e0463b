#include "core/rpgmaker/priorities.h"

#include "core/policy/bot.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/flow/options.h"

/* The commands of a request, as far as they are chosen. */
struct orders {
    const struct rm_battle *battle;
    struct rng *rng;
    struct fray_command commands[SLOT_LIMIT];
    size_t count;
};

/* The menus let two members reach for the last potion, but a player would not. */
static bool is_in_stock(const struct orders *orders, const struct fray_command *command,
                        const struct rm_usable *usable)
{
    const struct fray_battle *base = &orders->battle->base;
    double promised = 0;

    if (command->action != RM_DO_ITEM || !usable->consumable)
        return true;
    for (size_t i = 0; i < orders->count; i++)
        promised +=
            orders->commands[i].action == RM_DO_ITEM && orders->commands[i].id == command->id;
    return base->game->rules->stock(base, command->id) > promised;
}

/* Whether an earlier member already gives this ally the same. */
static bool is_served(const struct orders *orders, const struct fray_command *command,
                      const struct rm_battler *ally)
{
    for (const struct fray_command *at = orders->commands; at < orders->commands + orders->count;
         at++) {
        if (at->action == command->action && at->id == command->id && at->target == ally->place)
            return true;
    }
    return false;
}

static bool is_in_scope(const struct rm_usable *usable, const struct rm_battler *user,
                        const struct rm_battler *target)
{
    uint8_t life = usable->aim & (RM_AIM_LIVING | RM_AIM_DEAD);

    if (!usable->aim || usable->aim & RM_AIM_USER)
        return target == user;
    if (!target->is_actor)
        return usable->aim & RM_AIM_OPPONENTS && rm_is_alive(target);
    if (!(usable->aim & RM_AIM_FRIENDS))
        return false;
    if (life == RM_AIM_DEAD)
        return rm_is_dead(target);
    return life != RM_AIM_LIVING || rm_is_alive(target);
}

/* The lowest rank is picked, and of equals the first. */
static double rank(enum rm_pick pick, const struct rm_battler *target, struct rng *rng)
{
    switch (pick) {
    case RM_WEAKEST:
        return rm_hp_rate(target);
    case RM_LOWEST_HP:
        return target->hp;
    case RM_HIGHEST_HP:
        return -target->hp;
    case RM_ANY:
        return rng_unit(rng);
    default:
        return 0;
    }
}

/* Whom the option is best used on. One that takes no target needs somebody in its scope too. */
static const struct rm_battler *find_target(const struct orders *orders,
                                            const struct rm_priority *priority,
                                            const struct rm_battler *user,
                                            const struct fray_option *option,
                                            const struct rm_usable *usable)
{
    const struct rm_battle *battle = orders->battle;
    const struct rm_side *sides[] = { &battle->troop, &battle->party };
    const struct rm_battler *best = NULL;
    double best_rank = 0;

    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        for (size_t index = 0; index < (size_t)sides[i]->count; index++) {
            const struct rm_battler *target = rm_member(battle, sides[i], index);

            if (!is_in_scope(usable, user, target) ||
                (option->targets && !(option->targets >> target->place & 1)) ||
                (target->is_actor && is_served(orders, &option->command, target)) ||
                (priority->condition &&
                 !rm_condition_holds(battle, priority->condition, user, target)))
                continue;
            double its_rank = rank(priority->pick, target, orders->rng);

            if (!best || its_rank < best_rank) {
                best = target;
                best_rank = its_rank;
            }
        }
    }
    return best;
}

/* Fills in the next command if the priority suits the member. */
static bool follow(struct orders *orders, const struct rm_priority *priority,
                   const struct rm_battler *user)
{
    struct fray_command wanted = { user->place, priority->action, priority->id, FRAY_NO_TARGET };
    struct fray_option option;

    if ((priority->actor && priority->actor != user->id) ||
        !rm_offers(orders->battle, user, &wanted, &option))
        return false;
    const struct rm_usable *usable = rm_command_usable(orders->battle, user, &wanted);

    if (!usable || !is_in_stock(orders, &wanted, usable))
        return false;
    const struct rm_battler *target = find_target(orders, priority, user, &option, usable);

    if (target && option.targets)
        option.command.target = target->place;
    orders->commands[orders->count] = option.command;
    return target != NULL;
}

void rm_follow_priorities(const struct policy *policy, struct player *player,
                          struct fray_battle *base, int seat, struct sink *sink)
{
    const struct rm_priorities *priorities = (const struct rm_priorities *)policy;
    struct orders orders = { .battle = (const struct rm_battle *)base, .rng = &player->rng };
    size_t slots = rm_slots(base, seat);

    if (orders.battle->request != RM_REQUEST_COMMANDS) {
        attack_policy.act(&attack_policy, player, base, seat, sink);
        return;
    }
    for (; orders.count < slots; orders.count++) {
        const struct rm_battler *user = rm_slot_actor(orders.battle, orders.count);
        struct fray_option first;
        size_t line = 0;

        while (line < priorities->count && !follow(&orders, &priorities->list[line], user))
            line++;
        if (line == priorities->count && rm_options(base, seat, orders.count, &first, 1))
            orders.commands[orders.count] = first.command;
        if (player->fired)
            player->fired[line]++;
    }
    rm_submit(base, seat, orders.commands, slots, sink);
}
