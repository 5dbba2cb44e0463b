/* A small game and one duel in it, for tests. In JSON text, ' stands for ". */
#ifndef TESTS_DUEL_RING_H
#define TESTS_DUEL_RING_H

#include "proto/duel/duel.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

/* Commands, to be joined with commas. */
#define HOLD(map) "{'action':'hold','map':'" #map "'}"
#define SLOT(slot) "{'action':'slot','slot':" #slot "}"
#define WAIT(ticks) "{'action':'wait','ticks':" #ticks "}"

struct ring {
    struct sink sink;
    struct fray_game *game;
    struct duel *duel;
    struct fray_battle *battle; /* The same duel. */
    struct duel_seat *first, *second;
    struct writer seen[DUEL_SEATS]; /* The events that each seat may see, one a line. */
    struct writer state;
    struct problem problem; /* Of the last request. */
};

/* NULL, with a problem, if game.json is refused. */
struct fray_game *ring_load(const char *game, struct problem *problem);

/*
 * Two fighters of 100 HP and 100 stamina with the states of the worked examples: left 6 is `windup`
 * and right 4 and 6 are guards. Left 1 is `a`. `states` adds to these or replaces them, and `setup`
 * adds to the set-up; both are members without their braces.
 */
void ring_open(struct ring *ring, const char *states, const char *setup);
void ring_close(struct ring *ring);

/* Sends commands, given without their brackets, and returns whether they were taken. */
bool ring_try(struct ring *ring, int seat, const char *commands);
void ring_send(struct ring *ring, int seat, const char *commands);
enum fray_wait ring_step(struct ring *ring, int64_t horizon);
/* Sends each seat's inputs and plays that many ticks. */
void ring_play(struct ring *ring, const char *first, const char *second, int ticks);

const char *ring_state_name(const struct ring *ring, int seat);
/* The state as JSON, valid until the next call. */
const char *ring_view(struct ring *ring, int seat, const char *fields);
const char *ring_events(struct ring *ring, int seat);

#define assert_state(ring, seat, name) ck_assert_str_eq(ring_state_name(ring, seat), name)

#define assert_vitals(seat, expected_hp, expected_stamina)   \
    do {                                                     \
        ck_assert_int_eq((seat)->hp, expected_hp);           \
        ck_assert_int_eq((seat)->stamina, expected_stamina); \
    } while (0)

#endif
