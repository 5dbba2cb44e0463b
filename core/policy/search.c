/*
 * Each slot has a list of candidates: its options, with each of their targets. Every fork tries one
 * from each list, so the slots share their forks. Round by round, the worse half of each list goes.
 * The first round looks only to the end of the turn, which is cheap and has little luck in it; the
 * last looks far enough to see what a buff or a poison is worth. The winners are played only if
 * they then clearly beat the fallback, which is the simple policy that suits the fight best.
 */
#include "core/policy/search.h"

#include "core/policy/fallback.h"

#include <math.h>
#include <stdalign.h>
#include <string.h>

enum { CANDIDATE_ROOM = 1024, FALLBACK_SEEDS = 24 };

/* In ms of battle time. */
#define LONGEST_REACH 40000
#define USUAL_GAP 2000 /* Between two commands. */

/* How much work a whole battle may take, for each fork of the budget. */
#define WORK_PER_BUDGET 2000
/* The share of a decision's allowance that goes to trying the winners against the fallback. */
#define FINAL_SHARE 0.5
#define ORIGINAL_FINAL_SHARE 0.25
/* By how many standard errors they must then be ahead. */
#define PROOF 1.2
/* What a candidate's earlier rounds count for in the next. */
#define CARRIED_WEIGHT 0.7
/* The share of its health that a side must expect to lose for its wounds to count in full. */
#define GRAVE_WOUNDS 0.5

struct search {
    struct policy policy;
    const struct policy *fallback; /* Unless another suits the fight better. */
    int budget;
    bool is_original;
};

struct candidate {
    struct fray_command command;
    double lead, tries; /* Over the other candidates on the same seeds, in sum. */
    int drawn;          /* How often in this pass. */
};

struct shortlist {
    struct candidate *candidates;
    size_t count, next;
};

/* A player's scratch memory. */
struct search_memory {
    const struct policy *fallback; /* It plays on in forks, and wherever search does no better. */
    int decisions;
    int64_t began, end;     /* When it first decided, and when it expects the battle to end. */
    double surveys, wounds; /* How many forks it has played to the end, and what they lost. */
    double work;            /* Done in this battle before this decision. */
    struct shortlist lists[SLOT_LIMIT];
    struct candidate candidates[CANDIDATE_ROOM];
    alignas(max_align_t) char forecast_memory[];
};

/* What may be spent. Whichever runs out first ends the thinking. */
struct allowance {
    double forks, work;
};

struct decision {
    struct forecast forecast;
    struct shortlist *lists;
    size_t slots;
    struct rng *rng;
};

static void add_candidate(struct shortlist *list, size_t room, struct fray_command command)
{
    if (list->count < room)
        list->candidates[list->count++] = (struct candidate){ .command = command };
}

/* Returns the size of the largest list. */
static size_t fill_lists(struct decision *decision, struct candidate *candidates)
{
    const struct fray_battle *battle = decision->forecast.battle;
    size_t room = CANDIDATE_ROOM / decision->slots;
    struct fray_option options[OPTION_ROOM];
    size_t width = 0;

    for (size_t slot = 0; slot < decision->slots; slot++) {
        struct shortlist list = { .candidates = candidates + slot * room };
        size_t count = battle->game->rules->options(battle, decision->forecast.seat, slot, options,
                                                    OPTION_ROOM);

        for (struct fray_option *option = options; option < options + count; option++) {
            if (!option->targets)
                add_candidate(&list, room, option->command);
            EACH_BIT(target, option->targets) {
                option->command.target = (int32_t)target;
                add_candidate(&list, room, option->command);
            }
        }
        decision->lists[slot] = list;
        width = list.count > width ? list.count : width;
    }
    return width;
}

/* The next candidate from a list that is shuffled as it is drawn. */
static struct candidate *draw(struct shortlist *list, struct rng *rng)
{
    struct candidate *top = &list->candidates[list->next];
    struct candidate *picked = top + rng_below(rng, (uint32_t)(list->count - list->next));
    struct candidate swapped = *top;

    *top = *picked;
    *picked = swapped;
    list->next = (list->next + 1) % list->count;
    return top;
}

/* Tries each candidate at least once, all on one seed, so that the seed's luck cancels out. */
static void play_pass(struct decision *decision, size_t width, int64_t reach)
{
    uint64_t seed = forecast_seed(decision->rng);
    struct fray_command commands[SLOT_LIMIT];
    struct candidate *drawn[SLOT_LIMIT];
    size_t slots = decision->slots;
    double mean = 0;

    for (size_t i = 0; i < width; i++) {
        for (size_t slot = 0; slot < slots; slot++) {
            drawn[slot] = draw(&decision->lists[slot], decision->rng);
            commands[slot] = drawn[slot]->command;
        }
        double score = forecast_play(&decision->forecast, commands, seed, reach);

        mean += score / (double)width;
        for (size_t slot = 0; slot < slots; slot++) {
            drawn[slot]->lead += score;
            drawn[slot]->drawn++;
        }
    }
    for (struct shortlist *list = decision->lists; list < decision->lists + slots; list++) {
        for (struct candidate *at = list->candidates; at < list->candidates + list->count; at++) {
            at->lead -= at->drawn * mean;
            at->tries += at->drawn;
            at->drawn = 0;
        }
        list->next = 0;
    }
}

static bool is_worse(const struct candidate *a, const struct candidate *b)
{
    return a->lead * b->tries < b->lead * a->tries;
}

/* It sorts by insertion, since qsort() may allocate and is free to order equals as it likes. */
static void keep_best(struct shortlist *list, size_t count)
{
    for (size_t i = 0; i < list->count; i++) {
        struct candidate moved = list->candidates[i];
        size_t place = i;

        moved.lead *= CARRIED_WEIGHT;
        moved.tries *= CARRIED_WEIGHT;
        for (; place && is_worse(&list->candidates[place - 1], &moved); place--)
            list->candidates[place] = list->candidates[place - 1];
        list->candidates[place] = moved;
    }
    list->count = list->count < count ? list->count : count;
}

/* Leaves one candidate in each list. A round has at least one pass, whatever the allowance. */
static void narrow_down(struct decision *decision, size_t width, struct allowance allowance)
{
    const double *work = &decision->forecast.work;
    double last_work = *work + allowance.work;
    int rounds = 1 + highest_bit(width - 1);

    for (int round = 0; round < rounds; round++) {
        int64_t reach = rounds > 1 ? LONGEST_REACH * round / (rounds - 1) : LONGEST_REACH;
        double until = *work + (last_work - *work) / (rounds - round);
        size_t forks = 0;

        do {
            play_pass(decision, width, reach);
            forks += width;
        } while (*work < until && (double)forks < allowance.forks / rounds);
        width = (width + 1) / 2;
        for (size_t slot = 0; slot < decision->slots; slot++)
            keep_best(&decision->lists[slot], width);
    }
}

/* Among many candidates and few forks, the winners may only have been lucky. */
static bool beats_fallback(const struct search *search, struct decision *decision,
                           const struct fray_command *commands, struct allowance allowance)
{
    struct forecast *forecast = &decision->forecast;
    int64_t reach = search->is_original ? LONGEST_REACH : FORECAST_TO_THE_END;
    double until = forecast->work + allowance.work;
    struct lead lead = { 0 };
    double sum = 0; /* Rounded as the original did. */

    for (int forks = 0; forks < allowance.forks && forecast->work < until; forks += 2) {
        uint64_t seed = forecast_seed(decision->rng);
        double theirs = forecast_play(forecast, commands, seed, reach);
        double usual = forecast_play(forecast, NULL, seed, reach);

        sum = sum + theirs - usual;
        lead_add(&lead, theirs - usual);
    }
    return search->is_original ? sum >= 0 : lead_exceeds(&lead, PROOF);
}

/* Keeps the candidates that the fallback thinks most of. Returns the size of the largest list. */
static size_t take_advice(struct decision *decision, size_t width, size_t most)
{
    const struct forecast *forecast = &decision->forecast;
    struct bot *adviser = &decision->forecast.bots[forecast->seat];
    struct appraisal appraisals[CANDIDATE_ROOM];

    for (size_t slot = 0; adviser->policy->appraise && slot < decision->slots; slot++) {
        struct shortlist *list = &decision->lists[slot];
        size_t count =
            adviser->policy->appraise(adviser->policy, &adviser->player, forecast->battle,
                                      forecast->seat, slot, appraisals, list->count);

        if (!count)
            return width;
        for (size_t i = 0; i < count; i++)
            list->candidates[i] =
                (struct candidate){ appraisals[i].command, appraisals[i].value, 1, 0 };
        list->count = count;
        keep_best(list, most);
        for (size_t i = 0; i < list->count; i++)
            list->candidates[i].lead = list->candidates[i].tries = 0;
    }
    return adviser->policy->appraise && most < width ? most : width;
}

/*
 * Lets the fallback play to the end, to learn when that comes and what it costs. A side that would
 * end nearly unhurt has only the clock to fear, and must not spend turns on scratches.
 */
static void survey(struct search_memory *memory, struct decision *decision)
{
    struct forecast *forecast = &decision->forecast;

    forecast_play(forecast, NULL, forecast_seed(decision->rng), FORECAST_TO_THE_END);
    memory->end = forecast->fork->time;
    memory->wounds += 1 - forecast_health(forecast);
    memory->surveys++;
    forecast->caution = fmin(1, (1 + memory->wounds / GRAVE_WOUNDS) / (1 + memory->surveys));
}

/* The work that a battle has earned by its next decision and not yet spent. */
static double credit(const struct search *search, const struct search_memory *memory,
                     const struct decision *decision)
{
    int64_t now = decision->forecast.battle->time;
    double past = (double)(now - memory->began);
    double gap = (past + USUAL_GAP * (double)decision->slots) / memory->decisions;
    double share = (past + gap) / (past + 2 * gap + fmax(0, (double)(memory->end - now)));

    return share * WORK_PER_BUDGET * search->budget - memory->work;
}

/*
 * A longer fight has more decisions and each fork of it costs more, so one battle's work is spread
 * over the time that it is expected to last. False if this decision gets none.
 */
static bool allot(const struct search *search, struct search_memory *memory,
                  struct decision *decision, struct allowance *allowance)
{
    if (!memory->decisions++)
        memory->began = decision->forecast.battle->time;
    if (credit(search, memory, decision) <= 0)
        return false;
    survey(memory, decision);
    *allowance = (struct allowance){ search->budget, credit(search, memory, decision) };
    return allowance->work > 0;
}

static struct allowance part_of(struct allowance allowance, double share)
{
    return (struct allowance){ allowance.forks * share, allowance.work * share };
}

/* Fills in a command for each slot, or returns false to leave them to the fallback. */
static bool think(const struct search *search, struct search_memory *memory,
                  struct decision *decision, struct fray_command *commands)
{
    size_t width = fill_lists(decision, memory->candidates);
    double final_share = search->is_original ? ORIGINAL_FINAL_SHARE : FINAL_SHARE;
    struct allowance allowance;

    if (width < 2 || !allot(search, memory, decision, &allowance))
        return false;
    width = take_advice(decision, width, 2 + (size_t)(sqrt(search->budget) / 4));
    narrow_down(decision, width, part_of(allowance, 1 - final_share));
    for (size_t slot = 0; slot < decision->slots; slot++)
        commands[slot] = decision->lists[slot].candidates[0].command;
    return beats_fallback(search, decision, commands, part_of(allowance, final_share));
}

static void open_decision(struct decision *decision, const struct search *search,
                          struct player *player, const struct fray_battle *battle, int seat)
{
    struct search_memory *memory = player->scratch;
    struct forecast *forecast = &decision->forecast;

    decision->lists = memory->lists;
    decision->slots = battle->game->rules->slots(battle, seat);
    decision->rng = &player->rng;
    forecast_open(forecast, search->fallback, battle, seat, memory->forecast_memory);
    forecast->peeks = search->is_original && battle->game->rules->seat_count == 1;
    forecast->bots[seat].player.fights_ahead = player->fights_ahead;
    if (!player->has_moved) {
        int seeds = (int)fmin(FALLBACK_SEEDS + search->budget / 8.0, 4 * FALLBACK_SEEDS);

        memset(memory, 0, offsetof(struct search_memory, lists));
        memory->fallback =
            search->is_original ? search->fallback : find_fallback(forecast, &player->rng, seeds);
        forecast->work = 0;
    }
    forecast->bots[seat].policy = memory->fallback;
}

static void act(const struct policy *policy, struct player *player, struct fray_battle *battle,
                int seat, struct sink *sink)
{
    const struct search *search = (const struct search *)policy;
    struct search_memory *memory = player->scratch;
    struct decision decision;
    struct bot *fallback = &decision.forecast.bots[seat];
    struct fray_command commands[SLOT_LIMIT];

    open_decision(&decision, search, player, battle, seat);
    if (think(search, memory, &decision, commands)) {
        battle->game->rules->submit(battle, seat, commands, decision.slots, sink);
    } else {
        bot_reset(fallback, forecast_seed(decision.rng));
        bot_act(fallback, battle, sink);
    }
    memory->work += decision.forecast.work;
}

/* Gives every candidate the same forks, where a move drops the poor ones early. */
static size_t appraise(const struct policy *policy, struct player *player,
                       const struct fray_battle *battle, int seat, size_t slot,
                       struct appraisal *appraisals, size_t room)
{
    const struct search *search = (const struct search *)policy;
    struct search_memory *memory = player->scratch;
    struct decision decision;
    size_t count = 0;

    open_decision(&decision, search, player, battle, seat);
    size_t width = fill_lists(&decision, memory->candidates);
    const struct shortlist *list = &decision.lists[slot];

    for (size_t forks = 0; forks < (size_t)search->budget; forks += width)
        play_pass(&decision, width, LONGEST_REACH);
    for (; count < list->count && count < room; count++) {
        const struct candidate *candidate = &list->candidates[count];

        appraisals[count] =
            (struct appraisal){ candidate->command, candidate->lead / candidate->tries };
    }
    return count;
}

static size_t scratch_size(const struct policy *policy, const struct fray_battle *battle)
{
    return sizeof(struct search_memory) +
           forecast_size(((const struct search *)policy)->fallback, battle);
}

static const struct policy *search_new(const struct policy *fallback, int budget, bool is_original,
                                       struct arena *arena)
{
    struct search search = {
        .policy = { .name = SEARCH_NAME, .act = act, .appraise = appraise, .scratch_size = scratch_size, .looks_ahead = true, },
        .fallback = fallback,
        .budget = budget,
        .is_original = is_original,
    };

    return arena_copy(arena, &search, sizeof search);
}

const struct policy *search_policy_new(const struct ruleset *rules, int budget, struct arena *arena)
{
    return search_new(usual_policy(rules), budget, false, arena);
}

/* Release 0.1.0 fell back on the ruleset's first policy, and had none that could appraise. */
const struct policy *search_policy_as_original(const struct policy *search,
                                               const struct ruleset *rules, struct arena *arena)
{
    const struct policy *const *own = rules->policies;

    while (own && *own && (*own)->appraise)
        own++;
    return search_new(own && *own ? *own : &attack_policy, ((const struct search *)search)->budget,
                      true, arena);
}
