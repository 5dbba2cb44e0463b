/* One thread's means to play a set-up again and again, on any back end. Every call blocks. */
#ifndef CORE_POLICY_MATCH_H
#define CORE_POLICY_MATCH_H

#include "core/policy/bot.h"

struct match {
    const struct match_calls *calls;
    /* To read, never to step or copy: its common part, and its units, states and stock. */
    const struct fray_battle *battle;
    const uint64_t *fired;   /* How often each line of the first seat's policy has fired. */
    const atomic_bool *stop; /* The caller's to set; may be NULL. */
    size_t fights_ahead;     /* Likewise: how many fights follow this one in a campaign. */
    bool only_tallied;       /* Likewise: it reads only the common part of an ended battle. */
};

struct match_calls {
    /* `sink` is the one that `play` will get: a back end may play ahead, and must know what to
     * keep. */
    void (*start)(struct match *match, uint64_t seed, struct sink *sink);
    /* As `start`, with the party that came out of `ended`, which may be the same match. */
    void (*carry)(struct match *match, const struct match *ended, const struct interlude *interlude,
                  uint64_t seed, struct sink *sink);
    /* Has the policies play the battle that was just started. False if it was stopped. */
    bool (*play)(struct match *match, struct sink *sink);
    void (*close)(struct match *match);
};

/* Plays in this process, without allocating. `policies` has one for each of SEAT_LIMIT seats. */
struct match *native_match_new(const struct fray_setup *setup,
                               const struct policy *const *policies);

static inline bool match_play(struct match *match, uint64_t seed, struct sink *sink)
{
    match->calls->start(match, seed, sink);
    return match->calls->play(match, sink);
}

/* For a match that wraps another: plays that one, with what the caller has set on the outer. */
static inline bool match_play_inner(const struct match *outer, struct match *inner,
                                    struct sink *sink)
{
    inner->stop = outer->stop;
    inner->fights_ahead = outer->fights_ahead;
    return inner->calls->play(inner, sink);
}

static inline void match_close(struct match *match)
{
    match->calls->close(match);
}

#endif
