#include "core/policy/bot.h"

#include <stdlib.h>

enum { FIRST_BOT_STREAM = 1 };

static void act_attack(const struct policy *policy, struct player *player,
                       struct fray_battle *battle, int seat, struct sink *sink)
{
    const struct ruleset *rules = battle->game->rules;
    struct fray_command commands[SLOT_LIMIT];

    (void)policy;
    (void)player;
    if (rules->submit_first && rules->submit_first(battle, seat, sink))
        return;
    size_t slots = rules->slots(battle, seat);

    for (size_t slot = 0; slot < slots; slot++) {
        struct fray_option first;

        rules->options(battle, seat, slot, &first, 1);
        commands[slot] = first.command;
    }
    rules->submit_options(battle, seat, commands, slots, sink);
}

static struct fray_command aim_anywhere(const struct fray_option *option, struct rng *rng)
{
    struct fray_command command = option->command;
    uint64_t targets = option->targets;

    if (targets & (targets - 1)) {
        for (uint32_t skip = rng_below(rng, (uint32_t)count_bits(targets)); skip; skip--)
            targets &= targets - 1;
        command.target = lowest_bit(targets);
    }
    return command;
}

static void act_randomly(const struct policy *policy, struct player *player,
                         struct fray_battle *battle, int seat, struct sink *sink)
{
    const struct ruleset *rules = battle->game->rules;
    struct fray_command commands[SLOT_LIMIT];
    struct fray_option options[OPTION_ROOM];
    size_t slots = rules->slots(battle, seat);

    (void)policy;
    for (size_t slot = 0; slot < slots; slot++) {
        size_t count = rules->options(battle, seat, slot, options, OPTION_ROOM);
        const struct fray_option *option = &options[rng_below(&player->rng, (uint32_t)count)];

        commands[slot] = aim_anywhere(option, &player->rng);
    }
    rules->submit_options(battle, seat, commands, slots, sink);
}

const struct policy attack_policy = { .name = "attack", .act = act_attack };
const struct policy random_policy = { .name = "random", .act = act_randomly };

const struct policy *usual_policy(const struct ruleset *rules)
{
    return rules->policies && rules->policies[0] ? rules->policies[0] : &attack_policy;
}

void bot_open(struct bot *bot, const struct policy *policy, const struct fray_battle *battle,
              int seat)
{
    *bot = (struct bot){ .policy = policy, .seat = seat };
    if (policy->scratch_size && seat < battle->game->rules->seat_count)
        bot->player.scratch = memory_new(1, policy->scratch_size(policy, battle));
    if (policy->line_count)
        bot->player.fired = memory_new(policy->line_count, sizeof *bot->player.fired);
}

void bot_close(struct bot *bot)
{
    free(bot->player.scratch);
    free(bot->player.fired);
    *bot = (struct bot){ 0 };
}

void bot_reset(struct bot *bot, uint64_t seed)
{
    rng_seed(&bot->player.rng, rng_derive(seed, FIRST_BOT_STREAM + (uint64_t)bot->seat));
    bot->player.has_moved = false;
}

void bot_act(struct bot *bot, struct fray_battle *battle, struct sink *sink)
{
    bot->policy->act(bot->policy, &bot->player, battle, bot->seat, sink);
    bot->player.has_moved = true;
}

void bot_begin(const struct bot *bot, struct fray_battle *battle)
{
    if (bot->policy->begin)
        bot->policy->begin(bot->policy, battle);
}

bool bots_play(struct bot *bots, struct fray_battle *battle, struct sink *sink,
               const atomic_bool *stop)
{
    const struct ruleset *rules = battle->game->rules;

    while (!stop || !atomic_load_explicit(stop, memory_order_relaxed)) {
        enum fray_wait wait = rules->step(battle, FRAY_FOREVER, sink);

        if (wait == FRAY_WAIT_NOTHING)
            return true;
        if (wait == FRAY_WAIT_DECISION)
            bot_act(&bots[lowest_bit(battle->awaited)], battle, sink);
    }
    return false;
}
