#include "proto/study/gauge.h"

#include "core/stats/looks.h"

static void play_to_next_look(struct batch *batch, struct study *study, int64_t least, int64_t most)
{
    int64_t played = batch->tally.battles;

    batch_fill(batch, study, study->seed, next_look(played < least ? least - 1 : played, most));
}

static struct estimate look_at(const struct tally *tally, struct gauge gauge)
{
    if (!gauge.of_turns)
        return look_at_rate(tally_wins(tally), tally->battles, gauge.most);
    struct estimate turns =
        look_at_mean((double)tally->turns, (double)tally->turn_squares, tally->battles, gauge.most);

    turns.low = fmax(turns.low, 0);
    return turns;
}

struct estimate gauge_measure(struct batch *batch, struct study *study, struct gauge gauge)
{
    for (;; play_to_next_look(batch, study, gauge.least, gauge.most)) {
        struct estimate found = look_at(&batch->tally, gauge);

        if (found.low > gauge.high || found.high < gauge.low ||
            batch->tally.battles >= gauge.most || !study_goes_on(study))
            return found;
    }
}

bool gauge_wins(struct batch *batch, struct study *study, double target, int64_t most)
{
    const struct tally *tally = &batch->tally;

    do {
        if (tally->battles && is_side_clear(tally_wins(tally), tally->battles, most, target))
            break;
        play_to_next_look(batch, study, 0, most);
    } while (study_goes_on(study));
    return tally_win_rate(tally).value >= target;
}
