/* A seat's request, answered one slot at a time with numbered actions. */
#ifndef PROTO_BOTS_DECISION_H
#define PROTO_BOTS_DECISION_H

#include "proto/bots/spaces.h"
#include "proto/problem.h"

struct decision {
    struct question question;
    size_t slot_count;
    int32_t *legal; /* The actions that it may be answered with. */
    size_t legal_count;
    struct fray_option *options; /* Room for as many as there are actions. */
    struct fray_command commands[SLOT_LIMIT];
};

/* Decisions that one thread uses may share their `options`. */
void decision_open(struct decision *decision, const struct spaces *spaces,
                   struct fray_option *options, struct arena *arena);

/* Whether the spaces have a place for each enemy; raises a problem if not. */
bool decision_fits(const struct spaces *spaces, const struct fray_battle *battle,
                   struct problem *problem);

/* Finds the legal actions for the question's seat and slot. An ended battle has none. */
void decision_ask(struct decision *decision, const struct spaces *spaces,
                  const struct fray_battle *battle);

bool decision_allows(const struct decision *decision, int32_t action);
/* Writes a byte for each action, which is 1 if it is legal. */
void decision_write_mask(const struct decision *decision, const struct spaces *spaces,
                         uint8_t *mask);

/* For a legal action. */
struct fray_command decision_command(const struct decision *decision, const struct spaces *spaces,
                                     int32_t action);

/* Takes a legal action. After the last slot it submits them all, and the slot is 0 again. */
void decision_take(struct decision *decision, const struct spaces *spaces,
                   struct fray_battle *battle, int32_t action, struct sink *sink);

#endif
