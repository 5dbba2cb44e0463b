#include "core/policy/match.h"

void match_open(struct match *match, const struct lineup *lineup)
{
    match->setup = lineup->setup;
    match->battle = fray_battle_new(lineup->setup, 0);
    for (int seat = 0; seat < SEAT_LIMIT; seat++)
        bot_open(&match->bots[seat], lineup->policies[seat], match->battle, seat);
}

void match_close(struct match *match)
{
    for (int seat = 0; seat < SEAT_LIMIT; seat++)
        bot_close(&match->bots[seat]);
    fray_battle_free(match->battle);
}

bool match_play(struct match *match, uint64_t seed, struct sink *sink, const atomic_bool *stop)
{
    EACH_BIT(seat, match->battle->seats) {
        bot_reset(&match->bots[seat], seed);
        bot_begin(&match->bots[seat], match->battle);
    }
    return bots_play(match->bots, match->battle, sink, stop);
}
