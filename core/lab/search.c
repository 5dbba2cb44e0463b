#include "core/lab/search.h"

#include "core/lab/bot.h"
#include "core/lab/units.h"

#include <math.h>
#include <stdalign.h>
#include <string.h>

#define HORIZON 120000 /* How far a fork is played, in ms of battle time. */
#define MARGIN 0.5
#define HASTE 0.1

enum { CANDIDATE_ROOM = 1024 };

struct search {
    struct policy policy;
    const struct policy *habit;
    int budget;
};

struct candidate {
    struct fray_command command;
    double score;
    int tries;
};

/* The candidates for one slot that are still in the running. */
struct pool {
    struct candidate *candidates;
    size_t count, next;
};

struct desk {
    struct pool pools[SLOT_LIMIT];
    struct candidate candidates[CANDIDATE_ROOM];
    alignas(max_align_t) char memory[];
};

struct thought {
    const struct search *search;
    const struct fray_battle *battle;
    int seat;
    size_t slots;
    struct rng *rng;
    struct pool *pools;
    struct fray_battle *fork;
    struct bot bots[SEAT_LIMIT];
};

static size_t aligned(size_t size)
{
    return (size + alignof(max_align_t) - 1) & -alignof(max_align_t);
}

static size_t habit_size(const struct search *search, const struct fray_battle *battle)
{
    const struct policy *habit = search->habit;

    return habit->scratch_size ? aligned(habit->scratch_size(habit, battle)) : 0;
}

static size_t scratch_size(const struct policy *policy, const struct fray_battle *battle)
{
    return sizeof(struct desk) + SEAT_LIMIT * habit_size((const struct search *)policy, battle) +
           battle->size;
}

static void list_candidates(struct thought *thought, struct desk *desk)
{
    const struct ruleset *rules = thought->battle->game->rules;
    size_t room = CANDIDATE_ROOM / thought->slots;
    struct fray_option options[OPTION_ROOM];

    for (size_t slot = 0; slot < thought->slots; slot++) {
        struct pool pool = { desk->candidates + slot * room, 0, 0 };
        size_t count = rules->options(thought->battle, thought->seat, slot, options, OPTION_ROOM);

        for (struct fray_option *option = options; option < options + count; option++) {
            if (!option->targets && pool.count < room)
                pool.candidates[pool.count++] = (struct candidate){ .command = option->command };
            EACH_BIT(target, option->targets) {
                option->command.target = (int32_t)target;
                if (pool.count < room)
                    pool.candidates[pool.count++] =
                        (struct candidate){ .command = option->command };
            }
        }
        thought->pools[slot] = pool;
    }
}

static double health(const struct fray_battle *battle, enum side side)
{
    struct strength strength = side_strength(battle, side);

    return share_of(strength.hp, strength.max_hp);
}

static bool is_won(const struct thought *thought)
{
    return thought->fork->outcome == (thought->seat ? FRAY_DEFEAT : FRAY_VICTORY);
}

static double judge(const struct thought *thought)
{
    const struct fray_battle *fork = thought->fork;
    double ours = health(fork, thought->seat ? SIDE_TROOP : SIDE_PARTY);
    double theirs = health(fork, thought->seat ? SIDE_PARTY : SIDE_TROOP);
    double chance = fork->outcome ? is_won(thought) : share_of(ours, ours + theirs);
    double taken = (double)(fork->time - thought->battle->time) / (double)HORIZON;

    return chance * (1 - HASTE * taken) + MARGIN * (ours - theirs);
}

static double play_ahead(struct thought *thought, const struct fray_command *commands,
                         uint64_t seed)
{
    const struct ruleset *rules = thought->battle->game->rules;
    struct fray_battle *fork = memcpy(thought->fork, thought->battle, thought->battle->size);
    int64_t horizon = fork->time + HORIZON;

    fork->rng = (struct rng){ 0 };
    fork->real_time = false;
    rng_seed(&fork->rng, seed);
    if (rules->conceal)
        rules->conceal(fork, thought->seat);
    if (!rules->submit(fork, thought->seat, commands, thought->slots, NULL))
        return -1;
    EACH_BIT(seat, fork->seats) {
        bot_reset(&thought->bots[seat], seed);
        bot_begin(&thought->bots[seat], fork);
    }
    for (enum fray_wait wait; (wait = rules->step(fork, horizon, NULL)) != FRAY_WAIT_NOTHING &&
                              wait != FRAY_WAIT_TIME;) {
        if (wait == FRAY_WAIT_DECISION)
            bot_act(&thought->bots[__builtin_ctz(fork->awaited)], fork, NULL);
    }
    return judge(thought);
}

static uint64_t fresh_seed(struct rng *rng)
{
    uint64_t high = rng_next(rng);

    return high << 32 | rng_next(rng);
}

static struct candidate *deal(struct pool *pool, struct rng *rng)
{
    size_t next = pool->next;
    struct candidate *other =
        &pool->candidates[next + rng_below(rng, (uint32_t)(pool->count - next))];
    struct candidate dealt = *other;

    *other = pool->candidates[next];
    pool->candidates[next] = dealt;
    pool->next = (next + 1) % pool->count;
    return &pool->candidates[next];
}

static void try_once(struct thought *thought, uint64_t seed)
{
    struct candidate *dealt[SLOT_LIMIT];
    struct fray_command commands[SLOT_LIMIT];

    for (size_t slot = 0; slot < thought->slots; slot++) {
        dealt[slot] = deal(&thought->pools[slot], thought->rng);
        commands[slot] = dealt[slot]->command;
    }
    double score = play_ahead(thought, commands, seed);

    for (size_t slot = 0; slot < thought->slots; slot++) {
        dealt[slot]->tries++;
        dealt[slot]->score += (score - dealt[slot]->score) / dealt[slot]->tries;
    }
}

static double merit(const struct candidate *candidate)
{
    return candidate->tries ? candidate->score : -INFINITY;
}

static void halve(struct pool *pool)
{
    for (size_t i = 1; i < pool->count; i++) {
        struct candidate moved = pool->candidates[i];
        size_t place = i;

        for (; place && merit(&pool->candidates[place - 1]) < merit(&moved); place--)
            pool->candidates[place] = pool->candidates[place - 1];
        pool->candidates[place] = moved;
    }
    pool->count = (pool->count + 1) / 2;
    pool->next = 0;
}

static size_t widest(const struct thought *thought)
{
    size_t width = 0;

    for (size_t slot = 0; slot < thought->slots; slot++)
        width = thought->pools[slot].count > width ? thought->pools[slot].count : width;
    return width;
}

static void narrow_down(struct thought *thought, size_t budget)
{
    for (size_t width = widest(thought); width > 1; width = (width + 1) / 2) {
        size_t rounds = (size_t)(64 - __builtin_clzll(width - 1));
        size_t plays = budget / rounds > width ? budget / rounds : width;
        uint64_t seed = 0;

        plays = plays < budget ? plays : budget;
        for (size_t i = 0; i < plays; i++) {
            if (i % width == 0)
                seed = fresh_seed(thought->rng);
            try_once(thought, seed);
        }
        budget -= plays;
        for (size_t slot = 0; slot < thought->slots; slot++)
            halve(&thought->pools[slot]);
    }
}

static void act(const struct policy *policy, struct player *player, struct fray_battle *battle,
                int seat, struct sink *sink)
{
    const struct search *search = (const struct search *)policy;
    const struct ruleset *rules = battle->game->rules;
    struct desk *desk = player->scratch;
    size_t size = habit_size(search, battle);
    struct thought thought = { search,
                               battle,
                               seat,
                               rules->slots(battle, seat),
                               &player->rng,
                               desk->pools,
                               (struct fray_battle *)(desk->memory + SEAT_LIMIT * size),
                               { { 0 } } };
    struct fray_command commands[SLOT_LIMIT];
    size_t budget = (size_t)search->budget;

    for (int i = 0; i < SEAT_LIMIT; i++)
        thought.bots[i] =
            (struct bot){ search->habit, { .scratch = desk->memory + (size_t)i * size }, size, i };
    list_candidates(&thought, desk);
    narrow_down(&thought, budget);
    for (size_t slot = 0; slot < thought.slots; slot++)
        commands[slot] = thought.pools[slot].candidates[0].command;
    rules->submit(battle, seat, commands, thought.slots, sink);
}

const struct policy *search_policy_new(const struct ruleset *rules, int budget, struct arena *arena)
{
    struct search search = { { .name = SEARCH_NAME, .act = act, .scratch_size = scratch_size },
                             usual_policy(rules),
                             budget };

    return arena_copy(arena, &search, sizeof search);
}
