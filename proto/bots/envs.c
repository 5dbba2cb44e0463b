/* Many battles, stepped in one call into the caller's arrays. */
#include "core/policy/bot.h"
#include "proto/bots/calls.h"
#include "proto/bots/decision.h"
#include "proto/bots/observation.h"
#include "proto/codec.h"
#include "proto/fray-bot.h"

#include <stdlib.h>

enum { ENV_LIMIT = 1000000, SAMPLER_STREAM = 100 };

struct env {
    struct fray_battle *battle;
    struct observation observation;
    uint64_t seed;
    bool is_over;        /* Its outcome has been given. */
    struct bot opponent; /* Without a policy if the caller plays that seat. */
    struct decision decision;
};

struct fray_envs {
    struct arena arena;
    struct spaces spaces;
    const struct fray_setup **setups;
    size_t setup_count, count;
    struct env *envs;
    struct rng sampler;
};

/* Plays on until the caller is asked, or the battle ends. */
static void settle(const struct fray_envs *envs, struct env *env)
{
    struct fray_battle *battle = env->battle;
    struct question *question = &env->decision.question;

    if (!question->slot) {
        run_battle(battle, NULL);
        while (env->opponent.policy && battle->awaited == 1 << env->opponent.seat) {
            bot_act(&env->opponent, battle, NULL);
            run_battle(battle, NULL);
        }
        question->seat = battle->awaited ? lowest_bit(battle->awaited) : 0;
        observation_take(&env->observation, &envs->spaces, battle, question->seat);
    }
    decision_ask(&env->decision, &envs->spaces, battle);
}

static void begin(const struct fray_envs *envs, struct env *env, uint64_t seed)
{
    env->seed = seed & RNG_MAX_SEED;
    env->is_over = false;
    env->decision.question.slot = 0;
    envs->spaces.game->rules->start(envs->setups[env->seed % envs->setup_count], env->seed,
                                    env->battle);
    if (env->opponent.policy)
        bot_reset(&env->opponent, env->seed);
    settle(envs, env);
}

static void show(const struct fray_envs *envs, size_t index, const struct fray_arrays *arrays)
{
    const struct spaces *spaces = &envs->spaces;
    const struct env *env = &envs->envs[index];

    observation_write(&env->observation, spaces, &env->decision.question,
                      arrays->observations + index * spaces->observation_size);
    decision_write_mask(&env->decision, spaces, arrays->masks + index * spaces->action_count);
    arrays->seats[index] = (uint8_t)env->decision.question.seat;
    arrays->outcomes[index] = (uint8_t)(env->is_over ? env->battle->outcome : FRAY_UNDECIDED);
    arrays->leads[index] = env->observation.lead;
    arrays->seeds[index] = env->seed;
}

void fray_envs_reset(struct fray_envs *envs, uint64_t seed, const struct fray_arrays *arrays)
{
    rng_seed(&envs->sampler, rng_derive(seed, SAMPLER_STREAM));
    for (size_t i = 0; i < envs->count; i++) {
        begin(envs, &envs->envs[i], seed + i);
        arrays->refused[i] = 0;
        show(envs, i, arrays);
    }
}

/* False if the action is refused. A battle that ended without asking anything takes any action. */
static bool act(const struct fray_envs *envs, struct env *env, int32_t action)
{
    if (env->is_over) {
        begin(envs, env, env->seed + envs->count);
        return true;
    }
    if (!env->battle->outcome) {
        if (!decision_allows(&env->decision, action))
            return false;
        decision_take(&env->decision, &envs->spaces, env->battle, action, NULL);
        settle(envs, env);
    }
    env->is_over = env->battle->outcome != FRAY_UNDECIDED;
    return true;
}

void fray_envs_step(struct fray_envs *envs, const int32_t *actions,
                    const struct fray_arrays *arrays)
{
    for (size_t i = 0; i < envs->count; i++) {
        if (actions[i] != FRAY_SKIP)
            arrays->refused[i] = !act(envs, &envs->envs[i], actions[i]);
        show(envs, i, arrays);
    }
}

void fray_envs_sample(struct fray_envs *envs, int32_t *actions)
{
    for (size_t i = 0; i < envs->count; i++) {
        const struct decision *decision = &envs->envs[i].decision;
        uint32_t count = (uint32_t)decision->legal_count;

        actions[i] = count ? decision->legal[rng_below(&envs->sampler, count)] : 0;
    }
}

const struct fray_battle *fray_envs_battle(const struct fray_envs *envs, size_t index)
{
    return index < envs->count ? envs->envs[index].battle : NULL;
}

struct wanted_action {
    const struct fray_envs *envs;
    size_t index;
    int32_t action;
};

static void *write_commands(void *input, struct problem *problem)
{
    const struct wanted_action *wanted = input;
    const struct spaces *spaces = &wanted->envs->spaces;
    const struct env *env = &wanted->envs->envs[wanted->index];
    struct writer writer = { 0 };

    (void)problem;
    write_open(&writer, '[');
    if (decision_allows(&env->decision, wanted->action)) {
        struct fray_command command = decision_command(&env->decision, spaces, wanted->action);

        codec_of(spaces->game)
            ->write_command(&writer, env->battle, env->decision.question.seat, &command);
    }
    write_close(&writer, ']');
    writer_text(&writer);
    return writer.bytes;
}

char *fray_envs_commands(const struct fray_envs *envs, size_t index, int32_t action)
{
    if (index >= envs->count)
        return NULL;
    return attempt(write_commands, &(struct wanted_action){ envs, index, action },
                   &(struct problem){ 0 });
}

struct order {
    const struct fray_setup *const *setups;
    size_t setup_count, count;
    const char *opponent;
};

/* Returns the set-up with the largest battles, or NULL with a problem. */
static const struct fray_setup *check_setups(const struct fray_envs *envs, struct problem *problem)
{
    const struct fray_setup *largest = envs->setups[0];

    for (size_t i = 0; i < envs->setup_count && !problem->kind; i++) {
        const struct fray_setup *setup = envs->setups[i];
        struct fray_battle *battle = memory_new(1, setup->battle_size);

        setup->game->rules->start(setup, 0, battle);
        if (setup->game != largest->game)
            problem_raise(problem, PROBLEM_INVALID, "set-up %zu is for another game", i);
        else if (decision_fits(&envs->spaces, battle, problem) &&
                 setup->battle_size > largest->battle_size)
            largest = setup;
        free(battle);
    }
    return problem->kind ? NULL : largest;
}

static void open_envs(struct fray_envs *envs, size_t count, const struct fray_setup *largest,
                      const struct policy *opponent)
{
    struct arena *arena = &envs->arena;
    struct fray_option *options = arena_new(arena, envs->spaces.action_count, sizeof *options);
    struct holding *holdings = arena_new(arena, envs->spaces.items, sizeof *holdings);

    envs->envs = arena_new(arena, count, sizeof *envs->envs);
    envs->count = count;
    rng_seed(&envs->sampler, 0);
    for (size_t i = 0; i < count; i++) {
        struct env *env = &envs->envs[i];

        env->battle = arena_new(arena, 1, largest->battle_size);
        observation_open(&env->observation, &envs->spaces, holdings, arena);
        decision_open(&env->decision, &envs->spaces, options, arena);
        largest->game->rules->start(largest, 0, env->battle);
        if (opponent)
            bot_open(&env->opponent, opponent, env->battle, 1);
        begin(envs, env, i);
    }
}

static void *make_envs(void *input, struct problem *problem)
{
    const struct order *order = input;

    if (!order->setup_count || !order->count || order->count > ENV_LIMIT) {
        problem_raise(problem, PROBLEM_OUT_OF_RANGE,
                      "there must be a set-up, and from 1 to %d battles", ENV_LIMIT);
        return NULL;
    }
    const struct fray_game *game = order->setups[0]->game;
    struct fray_envs *envs = memory_new(1, sizeof *envs);
    const struct policy *opponent = NULL;

    envs->spaces = spaces_of(game);
    envs->setup_count = order->setup_count;
    envs->setups = arena_copy(&envs->arena, order->setups,
                              order->setup_count * sizeof(const struct fray_setup *));
    if (order->opponent && game->rules->seat_count < 2)
        problem_raise(problem, PROBLEM_INVALID, "the %s ruleset has no seat for an opponent",
                      game->rules->name);
    else if (order->opponent)
        opponent = parse_policy(game, order->opponent, &envs->arena, problem);
    const struct fray_setup *largest = check_setups(envs, problem);

    if (!largest) {
        fray_envs_free(envs);
        return NULL;
    }
    open_envs(envs, order->count, largest, opponent);
    return envs;
}

struct fray_envs *fray_envs_new(const struct fray_setup *const *setups, size_t setup_count,
                                size_t count, const char *opponent, char *error, size_t error_size)
{
    return attempt_telling(make_envs, &(struct order){ setups, setup_count, count, opponent },
                           error, error_size);
}

void fray_envs_free(struct fray_envs *envs)
{
    if (!envs)
        return;
    for (size_t i = 0; i < envs->count; i++)
        bot_close(&envs->envs[i].opponent);
    arena_release(&envs->arena);
    free(envs);
}
