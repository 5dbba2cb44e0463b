#include "core/policy/forecast.h"

#include "core/units.h"

#include <stdalign.h>
#include <string.h>

/* What copying a fork and playing a turn cost, beyond their draws. */
enum { FORK_WORK = 40, TURN_WORK = 16 };

/* The shares of a unit's health that lie in being alive at all, and in its MP. The rest is HP. */
#define LIFE_SHARE 0.3
#define MP_SHARE 0.05

/* Beside a victory's 1: the worth of a lead in health, and the cost of a minute's delay. */
#define LEAD_WORTH 0.5
#define MINUTE_COST 0.02

static size_t fallback_size(const struct policy *fallback, const struct fray_battle *battle)
{
    size_t size = fallback->scratch_size ? fallback->scratch_size(fallback, battle) : 0;

    return (size + alignof(max_align_t) - 1) & -alignof(max_align_t);
}

size_t forecast_size(const struct policy *fallback, const struct fray_battle *battle)
{
    return (size_t)battle->game->rules->seat_count * fallback_size(fallback, battle) + battle->size;
}

void forecast_open(struct forecast *forecast, const struct policy *fallback,
                   const struct fray_battle *battle, int seat, void *memory)
{
    size_t size = fallback_size(fallback, battle);
    char *next = memory;

    *forecast = (struct forecast){ .battle = battle, .seat = seat, .caution = 1 };
    for (int i = 0; i < battle->game->rules->seat_count; i++, next += size)
        forecast->bots[i] = (struct bot){ fallback, { .scratch = next }, i };
    forecast->fork = (struct fray_battle *)next;
}

/* From 0 to 1. An enemy that is yet to appear counts, and a member in reserve does not. */
static double health(const struct fray_battle *battle, enum side side)
{
    double left = 0;
    double whole = 0;
    struct unit unit;

    for (int place = 0; unit_at(battle, side, place, &unit); place++) {
        if (!unit.present && side == SIDE_PARTY)
            continue;
        whole += unit.max_hp;
        if (unit.alive || (!unit.present && unit.hp > 0))
            left += (1 - LIFE_SHARE - MP_SHARE) * unit.hp +
                    (LIFE_SHARE + MP_SHARE * share_of(unit.mp, unit.max_mp)) * unit.max_hp;
    }
    return share_of(left, whole);
}

uint64_t forecast_seed(struct rng *rng)
{
    uint64_t high = rng_next(rng);

    return high << 32 | rng_next(rng);
}

bool forecast_has_won(const struct forecast *forecast)
{
    return forecast->fork->outcome == (forecast->seat ? FRAY_DEFEAT : FRAY_VICTORY);
}

double forecast_health(const struct forecast *forecast)
{
    return health(forecast->fork, forecast->seat ? SIDE_TROOP : SIDE_PARTY);
}

/* The chance of victory, as far as health tells it. The lead tells sure things apart. */
static double judge(const struct forecast *forecast)
{
    const struct fray_battle *fork = forecast->fork;
    bool is_first = forecast->seat == 0;
    double ours = 1 - forecast->caution * (1 - forecast_health(forecast));
    double theirs = health(fork, is_first ? SIDE_TROOP : SIDE_PARTY);
    double minutes = (double)(fork->time - forecast->battle->time) / 60000;

    if (fork->outcome == FRAY_UNDECIDED)
        return share_of(ours, ours + theirs) + LEAD_WORTH * (ours - theirs);
    if (forecast_has_won(forecast))
        return 1 + LEAD_WORTH * ours - MINUTE_COST * minutes;
    return -LEAD_WORTH * theirs;
}

/* Forks are judged between turns, or one that stops before an enemy's blow would look better. */
static void play_on(struct forecast *forecast, int64_t horizon)
{
    struct fray_battle *fork = forecast->fork;
    int32_t last_turn = INT32_MAX;

    for (;;) {
        enum fray_wait wait = fork->game->rules->step(fork, horizon, NULL);

        if (wait == FRAY_WAIT_NOTHING || (wait == FRAY_WAIT_TIME && fork->turn > last_turn))
            return;
        if (wait == FRAY_WAIT_DECISION)
            bot_act(&forecast->bots[lowest_bit(fork->awaited)], fork, NULL);
        if (wait == FRAY_WAIT_TIME) {
            last_turn = fork->turn;
            horizon = fork->time;
        }
    }
}

double forecast_play(struct forecast *forecast, const struct fray_command *commands, uint64_t seed,
                     int64_t reach)
{
    const struct fray_battle *battle = forecast->battle;
    const struct ruleset *rules = battle->game->rules;
    struct fray_battle *fork = memcpy(forecast->fork, battle, battle->size);
    int seat = forecast->seat;

    fork->rng = (struct rng){ 0 };
    rng_seed(&fork->rng, seed);
    fork->real_time = fork->only_tallied = fork->takes_first_options = false;
    if (rules->conceal && !forecast->peeks)
        rules->conceal(fork, seat);
    if (commands)
        rules->submit(fork, seat, commands, rules->slots(fork, seat), NULL);
    EACH_BIT(played, fork->seats) {
        bot_reset(&forecast->bots[played], seed);
        bot_begin(&forecast->bots[played], fork);
    }
    play_on(forecast, battle->time + reach);
    forecast->work += FORK_WORK + (double)fork->rng.draws + TURN_WORK * (fork->turn - battle->turn);
    return judge(forecast);
}
