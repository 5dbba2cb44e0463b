/*
 * A ruleset says what a battle is; a back end plays it. Sessions and storage reach a battle only
 * through this table. They read its common head, the struct fray_battle, but never copy it or hand
 * it to its ruleset. Any thread may make a call, one at a time for each battle. A function that
 * fails raises a problem and returns NULL or false. Once `stop`, which may be NULL, is set, it may
 * give up without a problem.
 */
#ifndef PROTO_BACKEND_H
#define PROTO_BACKEND_H

#include "proto/codec.h"

#include <stdatomic.h>

/* One request that a battle accepted. With neither commands nor a policy, the seat forfeits. */
struct move {
    int seat;
    json_t *commands;
    json_t *policy;
    uint64_t seed;        /* Of the policy's generator. */
    struct rng generator; /* Unless it is zeroed, the policy goes on with this one instead. */
    bool finish;          /* The policy plays every seat to the end. */
};

/* What a policy made of one move. Zero it first. */
struct choice {
    struct writer text;   /* Its commands as a JSON list; empty where they are not known. */
    struct rng generator; /* Its own, after the move. */
};

static inline bool move_has_generator(const struct move *move)
{
    const uint32_t *words = move->generator.words;

    return words[0] | words[1] | words[2] | words[3];
}

struct backend {
    const char *name;
    /*
     * `start`, `submit` and `play` wait for another process, so an event loop makes those calls on
     * a thread. A battle whose `submit` or `play` has failed is only good to be released.
     */
    bool blocks;

    /* A battle, or a party between battles, that has not been stepped yet. */
    struct fray_battle *(*start)(const struct backend *backend, const struct fray_game *game,
                                 const struct node *setup, const struct setup_context *context,
                                 uint64_t seed, const atomic_bool *stop);
    enum fray_wait (*step)(struct fray_battle *battle, int64_t horizon, struct sink *sink);
    /* How many commands a seat is asked for. Their options are in the view. */
    size_t (*slots)(const struct fray_battle *battle, int seat);
    /* As codec.command. */
    bool (*submit)(struct fray_battle *battle, int seat, const struct node *commands,
                   struct sink *sink, const atomic_bool *stop);
    /* Lets a policy make the move. */
    bool (*play)(struct fray_battle *battle, const struct move *move, const struct policy *policy,
                 struct choice *choice, struct sink *sink, const atomic_bool *stop,
                 struct problem *problem);
    /* Writes the "commands" that a policy would give, and its "values", as one object. */
    bool (*advise)(struct writer *writer, const struct fray_battle *battle, const struct move *move,
                   const struct policy *policy, struct problem *problem);
    /* Optional: as codec.write_odds. */
    bool (*odds)(struct writer *writer, const struct fray_battle *battle,
                 const struct node *command);
    /* Only where the ruleset has a forfeit. */
    void (*forfeit)(struct fray_battle *battle, int seat, struct sink *sink);
    /* As write_state(). */
    void (*view)(struct writer *writer, const struct fray_battle *battle, const struct view *view);

    struct fray_battle *(*fork)(const struct fray_battle *battle);
    void (*reseed)(struct fray_battle *battle, uint64_t seed);
    void (*release)(struct fray_battle *battle); /* NULL is ignored. */
    /* One JSON value that later releases can read, given the same source. */
    void (*save)(struct writer *writer, const struct fray_battle *battle);
    struct fray_battle *(*restore)(const struct backend *backend, const struct fray_game *game,
                                   json_t *saved, struct problem *problem);

    /* As in struct party_codec. */
    bool (*can_fight)(const struct fray_battle *party, struct problem *problem);
    void (*absorb)(struct fray_battle *party, const struct fray_battle *battle);
    json_t *(*describe_party)(const struct fray_battle *party);
    void (*write_party_options)(struct writer *writer, const struct fray_battle *party);
};

/* Plays by fray's own rules, in this process. */
extern const struct backend native_backend;

#endif
