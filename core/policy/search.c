/*
 * Each slot has a pool of candidates: its options, with each of their targets. Every fork tries one
 * from each pool, so the slots share their forks. Round by round, the worse half of each pool goes.
 * The first round looks only to the end of the turn, which is cheap and has little luck in it; the
 * last looks far enough to see what a buff or a poison is worth.
 */
#include "core/policy/search.h"

#include "core/policy/forecast.h"

#include <math.h>
#include <stdalign.h>

enum { CANDIDATE_ROOM = 1024 };

/* In ms of battle time. */
#define LONGEST_REACH 40000
#define LONGEST_BATTLE 600000
#define USUAL_GAP 2000 /* Between two commands. */

/* How much work a whole battle may take, for each fork of the budget. */
#define WORK_PER_BUDGET 2000
/* The share of a decision's means that goes to trying the winners against the habit. */
#define FINAL_SHARE 0.25
/* What a candidate's earlier rounds count for in the next. */
#define CARRIED_WEIGHT 0.7
/* The share of its health that a side must expect to lose for its wounds to count in full. */
#define GRAVE_WOUNDS 0.5

struct search {
    struct policy policy;
    const struct policy *habit; /* It plays on in forks, and wherever search does no better. */
    int budget;
};

struct candidate {
    struct fray_command command;
    double lead, tries; /* Over the other candidates on the same seeds, in sum. */
    int dealt;          /* How often in this pass. */
};

struct pool {
    struct candidate *candidates;
    size_t count, next;
};

/* A player's scratch memory. */
struct desk {
    int decisions;
    int64_t began, end;     /* When it first decided, and when it expects the battle to end. */
    double surveys, wounds; /* How many forks it has played to the end, and what they lost. */
    double work;            /* Done in this battle before this decision. */
    struct pool pools[SLOT_LIMIT];
    struct candidate candidates[CANDIDATE_ROOM];
    alignas(max_align_t) char forecast_memory[];
};

/* What may be spent. Whichever runs out first ends the thinking. */
struct means {
    double forks, work;
};

struct thought {
    struct forecast forecast;
    struct pool *pools;
    size_t slots;
    struct rng *rng;
};

static void add_candidate(struct pool *pool, size_t room, struct fray_command command)
{
    if (pool->count < room)
        pool->candidates[pool->count++] = (struct candidate){ .command = command };
}

/* Returns the size of the largest pool. */
static size_t fill_pools(struct thought *thought, struct candidate *candidates)
{
    const struct fray_battle *battle = thought->forecast.battle;
    size_t room = CANDIDATE_ROOM / thought->slots;
    struct fray_option options[OPTION_ROOM];
    size_t width = 0;

    for (size_t slot = 0; slot < thought->slots; slot++) {
        struct pool pool = { .candidates = candidates + slot * room };
        size_t count = battle->game->rules->options(battle, thought->forecast.seat, slot, options,
                                                    OPTION_ROOM);

        for (struct fray_option *option = options; option < options + count; option++) {
            if (!option->targets)
                add_candidate(&pool, room, option->command);
            EACH_BIT(target, option->targets) {
                option->command.target = (int32_t)target;
                add_candidate(&pool, room, option->command);
            }
        }
        thought->pools[slot] = pool;
        width = pool.count > width ? pool.count : width;
    }
    return width;
}

static uint64_t fresh_seed(struct rng *rng)
{
    uint64_t high = rng_next(rng);

    return high << 32 | rng_next(rng);
}

/* The next candidate from a pool that is shuffled as it is dealt. */
static struct candidate *deal(struct pool *pool, struct rng *rng)
{
    struct candidate *top = &pool->candidates[pool->next];
    struct candidate *drawn = top + rng_below(rng, (uint32_t)(pool->count - pool->next));
    struct candidate swapped = *top;

    *top = *drawn;
    *drawn = swapped;
    pool->next = (pool->next + 1) % pool->count;
    return top;
}

/* Tries each candidate at least once, all on one seed, so that the seed's luck cancels out. */
static void play_pass(struct thought *thought, size_t width, int64_t reach)
{
    uint64_t seed = fresh_seed(thought->rng);
    struct fray_command commands[SLOT_LIMIT];
    struct candidate *dealt[SLOT_LIMIT];
    size_t slots = thought->slots;
    double mean = 0;

    for (size_t i = 0; i < width; i++) {
        for (size_t slot = 0; slot < slots; slot++) {
            dealt[slot] = deal(&thought->pools[slot], thought->rng);
            commands[slot] = dealt[slot]->command;
        }
        double score = forecast_play(&thought->forecast, commands, seed, reach);

        mean += score / (double)width;
        for (size_t slot = 0; slot < slots; slot++) {
            dealt[slot]->lead += score;
            dealt[slot]->dealt++;
        }
    }
    for (struct pool *pool = thought->pools; pool < thought->pools + slots; pool++) {
        for (struct candidate *at = pool->candidates; at < pool->candidates + pool->count; at++) {
            at->lead -= at->dealt * mean;
            at->tries += at->dealt;
            at->dealt = 0;
        }
        pool->next = 0;
    }
}

static bool is_worse(const struct candidate *a, const struct candidate *b)
{
    return a->lead * b->tries < b->lead * a->tries;
}

/* It sorts by insertion, since qsort() may allocate and is free to order equals as it likes. */
static void keep_best(struct pool *pool, size_t count)
{
    for (size_t i = 0; i < pool->count; i++) {
        struct candidate moved = pool->candidates[i];
        size_t place = i;

        moved.lead *= CARRIED_WEIGHT;
        moved.tries *= CARRIED_WEIGHT;
        for (; place && is_worse(&pool->candidates[place - 1], &moved); place--)
            pool->candidates[place] = pool->candidates[place - 1];
        pool->candidates[place] = moved;
    }
    pool->count = pool->count < count ? pool->count : count;
}

/* Leaves one candidate in each pool. A round has one pass even if the means do not cover it. */
static void narrow_down(struct thought *thought, size_t width, struct means means)
{
    const double *work = &thought->forecast.work;
    double last_work = *work + means.work;
    int rounds = 64 - __builtin_clzll(width - 1);

    for (int round = 0; round < rounds; round++) {
        int64_t reach = rounds > 1 ? LONGEST_REACH * round / (rounds - 1) : LONGEST_REACH;
        double until = *work + (last_work - *work) / (rounds - round);
        size_t forks = 0;

        do {
            play_pass(thought, width, reach);
            forks += width;
        } while (*work < until && (double)forks < means.forks / rounds);
        width = (width + 1) / 2;
        for (size_t slot = 0; slot < thought->slots; slot++)
            keep_best(&thought->pools[slot], width);
    }
}

/* Among many candidates and few forks, the winners may only have been lucky. */
static bool beats_habit(struct thought *thought, const struct fray_command *commands,
                        struct means means)
{
    struct forecast *forecast = &thought->forecast;
    double until = forecast->work + means.work;
    double lead = 0;

    for (int forks = 0; forks < means.forks && forecast->work < until; forks += 2) {
        uint64_t seed = fresh_seed(thought->rng);

        lead += forecast_play(forecast, commands, seed, LONGEST_REACH);
        lead -= forecast_play(forecast, NULL, seed, LONGEST_REACH);
    }
    return lead >= 0;
}

/*
 * Lets the habit play to the end, to learn when that comes and what it costs. A side that would
 * end nearly unhurt has only the clock to fear, and must not spend turns on scratches.
 */
static void survey(struct desk *desk, struct thought *thought)
{
    struct forecast *forecast = &thought->forecast;

    forecast_play(forecast, NULL, fresh_seed(thought->rng), LONGEST_BATTLE);
    desk->end = forecast->fork->time;
    desk->wounds += 1 - forecast_health(forecast);
    desk->surveys++;
    forecast->caution = fmin(1, (1 + desk->wounds / GRAVE_WOUNDS) / (1 + desk->surveys));
}

/* The work that a battle has earned by its next decision and not yet spent. */
static double credit(const struct search *search, const struct desk *desk,
                     const struct thought *thought)
{
    int64_t now = thought->forecast.battle->time;
    double past = (double)(now - desk->began);
    double gap = (past + USUAL_GAP * (double)thought->slots) / desk->decisions;
    double share = (past + gap) / (past + 2 * gap + fmax(0, (double)(desk->end - now)));

    return share * WORK_PER_BUDGET * search->budget - desk->work;
}

/*
 * A longer fight has more decisions and each fork of it costs more, so one battle's work is spread
 * over the time that it is expected to last. False if this decision gets none.
 */
static bool allot(const struct search *search, struct desk *desk, struct thought *thought,
                  struct means *means)
{
    if (!desk->decisions++)
        desk->began = thought->forecast.battle->time;
    if (credit(search, desk, thought) <= 0)
        return false;
    survey(desk, thought);
    *means = (struct means){ search->budget, credit(search, desk, thought) };
    return means->work > 0;
}

static struct means part_of(struct means means, double share)
{
    return (struct means){ means.forks * share, means.work * share };
}

/* Fills in a command for each slot, or returns false to leave them to the habit. */
static bool think(const struct search *search, struct desk *desk, struct thought *thought,
                  struct fray_command *commands)
{
    size_t width = fill_pools(thought, desk->candidates);
    struct means means;

    if (width < 2 || !allot(search, desk, thought, &means))
        return false;
    narrow_down(thought, width, part_of(means, 1 - FINAL_SHARE));
    for (size_t slot = 0; slot < thought->slots; slot++)
        commands[slot] = thought->pools[slot].candidates[0].command;
    return beats_habit(thought, commands, part_of(means, FINAL_SHARE));
}

static void act(const struct policy *policy, struct player *player, struct fray_battle *battle,
                int seat, struct sink *sink)
{
    const struct search *search = (const struct search *)policy;
    const struct ruleset *rules = battle->game->rules;
    struct desk *desk = player->scratch;
    struct thought thought = {
        .pools = desk->pools,
        .slots = rules->slots(battle, seat),
        .rng = &player->rng,
    };
    struct bot *habit = &thought.forecast.bots[seat];
    struct fray_command commands[SLOT_LIMIT];

    forecast_open(&thought.forecast, search->habit, battle, seat, desk->forecast_memory);
    if (think(search, desk, &thought, commands)) {
        rules->submit(battle, seat, commands, thought.slots, sink);
    } else {
        bot_reset(habit, fresh_seed(thought.rng));
        bot_act(habit, battle, sink);
    }
    desk->work += thought.forecast.work;
}

static size_t scratch_size(const struct policy *policy, const struct fray_battle *battle)
{
    return sizeof(struct desk) + forecast_size(((const struct search *)policy)->habit, battle);
}

const struct policy *search_policy_new(const struct ruleset *rules, int budget, struct arena *arena)
{
    struct search search = {
        .policy = { .name = SEARCH_NAME, .act = act, .scratch_size = scratch_size },
        .habit = usual_policy(rules),
        .budget = budget,
    };

    return arena_copy(arena, &search, sizeof search);
}
