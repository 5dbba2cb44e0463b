#include "core/stats/twins.h"

/* Twins are linked if they explain this share of the variance, and chance hardly could. */
#define LEAST_EXPLAINED 0.2
#define LEAST_CHI_SQUARE 10
/* A smaller gain is more often luck in the counts than real. */
#define MOST_WIDTH 0.95

static void add_counts(struct rate_counts *sum, struct rate_counts more)
{
    sum->battles += more.battles;
    sum->wins += more.wins;
}

void twins_count(struct twins *twins, bool is_won, bool is_twin_won)
{
    add_counts(is_twin_won ? &twins->won : &twins->lost, (struct rate_counts){ 1, is_won });
}

void twins_add(struct twins *sum, const struct twins *more)
{
    add_counts(&sum->won, more->won);
    add_counts(&sum->lost, more->lost);
    add_counts(&sum->extra, more->extra);
}

static struct estimate rate_of(struct rate_counts counts)
{
    return estimate_rate(counts.wins, counts.battles);
}

bool twins_are_linked(const struct twins *twins)
{
    double battles = (double)twins->won.battles + (double)twins->lost.battles;
    double wins = (double)twins->won.wins + (double)twins->lost.wins;
    double lead = rate_of(twins->won).value - rate_of(twins->lost).value;

    if (wins <= 0 || wins >= battles)
        return false;
    double explained = lead * lead * (double)twins->won.battles * (double)twins->lost.battles /
                       (wins * (battles - wins));

    return explained >= LEAST_EXPLAINED && explained * battles >= LEAST_CHI_SQUARE;
}

/* Adds the squares of how far a part may pull a weighted sum down and up. */
static void add_doubt(double *down, double *up, struct estimate part, double weight)
{
    double below = weight * (part.value - part.low);
    double above = weight * (part.high - part.value);

    *(weight > 0 ? down : up) += below * below;
    *(weight > 0 ? up : down) += above * above;
}

/*
 * Weighs the two kinds of seed by how common they really are. The margins of the three rates are
 * joined as Zou and Donner do it, which keeps the lopsidedness of each near 0 and 1.
 */
static struct estimate weighted_rate(const struct twins *twins)
{
    struct estimate won = rate_of(twins->won);
    struct estimate lost = rate_of(twins->lost);
    struct estimate share = rate_of(twins->extra);
    double rate = share.value * won.value + (1 - share.value) * lost.value;
    double down = 0;
    double up = 0;

    add_doubt(&down, &up, won, share.value);
    add_doubt(&down, &up, lost, 1 - share.value);
    add_doubt(&down, &up, share, won.value - lost.value);
    return (struct estimate){ rate, fmax(0, rate - sqrt(down)), fmin(1, rate + sqrt(up)) };
}

struct estimate twins_narrow(const struct twins *twins, struct estimate plain)
{
    if (!twins->extra.battles || !twins_are_linked(twins))
        return plain;
    struct estimate weighted = weighted_rate(twins);
    /* The value stays the share of battles won, so the interval has to reach it. */
    struct estimate narrow = { plain.value, fmin(weighted.low, plain.value),
                               fmax(weighted.high, plain.value) };

    return estimate_margin(narrow) < MOST_WIDTH * estimate_margin(plain) ? narrow : plain;
}
