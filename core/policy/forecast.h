/* Plays a battle ahead on a reseeded fork, and says how well that went for a seat. */
#ifndef CORE_POLICY_FORECAST_H
#define CORE_POLICY_FORECAST_H

#include "core/policy/bot.h"

/* A reach, in ms of battle time, that few battles outlast. */
enum { FORECAST_TO_THE_END = 600000 };

struct forecast {
    const struct fray_battle *battle; /* It awaits the seat. */
    int seat;
    struct fray_battle *fork;    /* Where the last play ended. */
    struct bot bots[SEAT_LIMIT]; /* They carry on in a fork. */
    bool peeks;                  /* The forks keep what the seat may not know. */
    double caution;              /* From 0 to 1: how much the seat's own wounds count in a score. */
    double work;                 /* Done so far, counted in draws, which time follows closely. */
};

/* How much memory a forecast needs in which the policy `fallback` carries on. */
size_t forecast_size(const struct policy *fallback, const struct fray_battle *battle);

/* `memory` is aligned for any type. */
void forecast_open(struct forecast *forecast, const struct policy *fallback,
                   const struct fray_battle *battle, int seat, void *memory);

/*
 * Submits a command for each slot, or with NULL leaves that to the fallback too, and plays for
 * `reach` ms of battle time and then to the end of the turn. Returns a score: the higher, the
 * better.
 */
double forecast_play(struct forecast *forecast, const struct fray_command *commands, uint64_t seed,
                     int64_t reach);

uint64_t forecast_seed(struct rng *rng);

bool forecast_has_won(const struct forecast *forecast);
/* What the seat's side had left where the last play ended, from 0 to 1. */
double forecast_health(const struct forecast *forecast);

#endif
