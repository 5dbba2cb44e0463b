#include "core/policy/fallback.h"

#include <math.h>

enum { RIVAL_LIMIT = 4, FIRST_VERDICT = 8 };

/* In standard errors: how far behind a rival is dropped, and how far ahead it must end. */
#define HOPELESS (-1.5)
#define CONVINCING 0.7

struct rival {
    const struct policy *policy;
    struct lead lead;
};

void lead_add(struct lead *lead, double difference)
{
    lead->count++;
    lead->sum += difference;
    lead->squares += difference * difference;
}

/* The spread is taken around 0, so that a few small leads that agree are not yet proof. */
bool lead_exceeds(const struct lead *lead, double errors)
{
    return lead->sum > errors * sqrt(lead->squares);
}

/* They share the memory of the forecast's own policy, so they must need none. */
static size_t list_rivals(const struct forecast *forecast, struct rival *rivals)
{
    const struct policy *usual = forecast->bots[forecast->seat].policy;
    size_t count = 0;

    for (const struct policy *const *own = forecast->battle->game->rules->policies; own && *own;
         own++) {
        if (*own != usual && !(*own)->scratch_size && count + 1 < RIVAL_LIMIT)
            rivals[count++] = (struct rival){ .policy = *own };
    }
    if (usual != &attack_policy)
        rivals[count++] = (struct rival){ .policy = &attack_policy };
    return count;
}

static double play_out(struct forecast *forecast, const struct policy *policy, uint64_t seed)
{
    struct bot *bot = &forecast->bots[forecast->seat];
    const struct policy *usual = bot->policy;

    bot->policy = policy;
    double score = forecast_play(forecast, NULL, seed, FORECAST_TO_THE_END);

    bot->policy = usual;
    return score;
}

static size_t drop_hopeless(struct rival *rivals, size_t count)
{
    size_t kept = 0;

    for (size_t i = 0; i < count; i++) {
        if (lead_exceeds(&rivals[i].lead, HOPELESS))
            rivals[kept++] = rivals[i];
    }
    return kept;
}

const struct policy *find_fallback(struct forecast *forecast, struct rng *rng, int seeds)
{
    struct rival best = { .policy = forecast->bots[forecast->seat].policy };
    struct rival rivals[RIVAL_LIMIT];
    size_t count = list_rivals(forecast, rivals);
    int wins = 0;

    for (int played = 1; count && played <= seeds; played++) {
        uint64_t seed = forecast_seed(rng);
        double score = play_out(forecast, best.policy, seed);

        wins += forecast_has_won(forecast);
        for (size_t i = 0; i < count; i++)
            lead_add(&rivals[i].lead, play_out(forecast, rivals[i].policy, seed) - score);
        if (played >= FIRST_VERDICT)
            count = drop_hopeless(rivals, count);
        if (wins == played && played >= seeds / 2)
            return best.policy;
    }
    for (size_t i = 0; i < count; i++) {
        if (lead_exceeds(&rivals[i].lead, CONVINCING) && rivals[i].lead.sum > best.lead.sum)
            best = rivals[i];
    }
    return best.policy;
}
