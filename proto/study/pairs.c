#include "proto/study/pairs.h"

#include "core/units.h"

enum { HP_UNITS = 10000 };

struct pairing {
    const struct scenario *scenarios;
    size_t count;
    struct variant_sums *variants;
};

struct part {
    size_t count;
    struct match *const *matches;
    struct variant_sums variants[PAIRED_LIMIT];
};

static void moments_add(struct moments *moments, struct moments more)
{
    moments->sum += more.sum;
    count_up(&moments->squares, more.squares);
}

static struct moments moments_of(int64_t value)
{
    return (struct moments){ value, value * value };
}

static struct estimate moments_mean(struct moments moments, double unit, int64_t count)
{
    return estimate_mean((double)moments.sum / unit, (double)moments.squares / (unit * unit),
                         count);
}

void difference_add(struct difference *sum, struct difference more)
{
    sum->pairs += more.pairs;
    sum->changed += more.changed;
    sum->gained += more.gained;
    sum->lost += more.lost;
    moments_add(&sum->turns, more.turns);
    moments_add(&sum->hp, more.hp);
}

struct difference difference_reversed(struct difference difference)
{
    struct difference reversed = difference;

    reversed.gained = difference.lost;
    reversed.lost = difference.gained;
    reversed.turns.sum *= -1;
    reversed.hp.sum *= -1;
    return reversed;
}

static int64_t hp_left(const struct fray_battle *battle)
{
    struct strength party = side_strength(battle, SIDE_PARTY);

    return count_of_amount(share_of(party.hp, party.max_hp) * HP_UNITS);
}

static struct difference difference_of(const struct fray_battle *battle,
                                       const struct fray_battle *baseline, int64_t more_hp)
{
    bool won = battle->outcome == FRAY_VICTORY;
    bool baseline_won = baseline->outcome == FRAY_VICTORY;
    int64_t more_turns = battle->turn - baseline->turn;

    return (struct difference){
        .pairs = 1,
        .changed = battle->outcome != baseline->outcome || more_turns || more_hp,
        .gained = won && !baseline_won,
        .lost = !won && baseline_won,
        .turns = moments_of(more_turns),
        .hp = moments_of(more_hp),
    };
}

static void open_part(void *memory, const void *whole, struct match *const *matches)
{
    struct part *part = memory;
    const struct pairing *pairing = whole;

    part->count = pairing->count;
    part->matches = matches;
    for (size_t i = 0; i < part->count; i++)
        tally_open(&part->variants[i].tally, pairing->scenarios[i].game);
}

static void play_seed(void *memory, uint64_t seed)
{
    struct part *part = memory;

    for (size_t i = 0; i < part->count; i++) {
        if (!match_play(part->matches[i], seed, NULL))
            return;
    }
    const struct fray_battle *baseline = part->matches[0]->battle;
    int64_t baseline_hp = hp_left(baseline);

    for (size_t i = 0; i < part->count; i++) {
        const struct fray_battle *battle = part->matches[i]->battle;
        struct variant_sums *sums = &part->variants[i];
        int64_t hp = hp_left(battle);

        tally_battle(&sums->tally, battle, seed);
        moments_add(&sums->hp, moments_of(hp));
        difference_add(&sums->difference, difference_of(battle, baseline, hp - baseline_hp));
    }
}

static void close_part(void *memory, void *whole)
{
    struct part *part = memory;
    struct pairing *pairing = whole;

    for (size_t i = 0; i < part->count; i++) {
        struct variant_sums *sum = &pairing->variants[i];
        struct variant_sums *more = &part->variants[i];

        tally_add(&sum->tally, &more->tally);
        moments_add(&sum->hp, more->hp);
        difference_add(&sum->difference, more->difference);
        tally_close(&more->tally);
    }
}

void pairs_play(struct study *study, const struct scenario *scenarios, size_t count, uint64_t seed,
                int64_t battles, struct variant_sums *sums)
{
    int64_t played = sums->tally.battles;

    for (size_t i = 0; i < count; i++) {
        if (!sums[i].tally.game)
            tally_open(&sums[i].tally, scenarios[i].game);
    }
    study_play(study, &(struct task){ scenarios, count, sizeof(struct part), open_part, play_seed,
                                      close_part, &(struct pairing){ scenarios, count, sums },
                                      seed + (uint64_t)played, battles - played });
}

struct estimate difference_in_wins(struct difference difference, double risk)
{
    struct estimate wins = estimate_at_risk(
        estimate_change(difference.gained, difference.lost, difference.pairs), risk);

    return (struct estimate){ wins.value, fmax(wins.low, -1), fmin(wins.high, 1) };
}

json_t *difference_json(struct difference difference, double risk)
{
    struct estimate turns = moments_mean(difference.turns, 1, difference.pairs);
    struct estimate hp = moments_mean(difference.hp, HP_UNITS, difference.pairs);

    return json_pack("{s:o, s:o, s:o}", "win_rate",
                     estimate_json(difference_in_wins(difference, risk)), "turns",
                     estimate_json(estimate_at_risk(turns, risk)), "hp_left",
                     estimate_json(estimate_at_risk(hp, risk)));
}

json_t *variant_json(struct study *study, const struct variant_sums *sums)
{
    json_t *summary = study_summarize(study, &sums->tally);

    json_object_set_new(summary, "hp_left",
                        estimate_json(moments_mean(sums->hp, HP_UNITS, sums->tally.battles)));
    return summary;
}
