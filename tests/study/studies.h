/* Runs studies on the example games. In JSON text, ' stands for ". */
#ifndef TESTS_STUDY_STUDIES_H
#define TESTS_STUDY_STUDIES_H

#include "proto/report/page.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

/*
 * A fight whose odds are known: the hero has ten turns, each blow takes 1 HP half of the time, and
 * the enemy, with 5 HP, does nothing. A request goes on with more edits, or closes the "set".
 */
#define COIN_TOSSES                                                                         \
    "'policy': 'attack', 'setup': {'troop': 9, 'max_turns': 10, 'party': [{'actor': 1}]}, " \
    "'set': {'enemies.9.hp': 5, 'enemies.9.actions': [], 'enemies.9.traits': [], "          \
    "'skills.1.damage.formula': 1, 'skills.1.damage.variance': 0, 'skills.1.hitType': 0, "  \
    "'skills.1.damage.critical': false, 'skills.1.successRate': 50, 'skills.1.effects': []"

/* The chance of at least `heads` in ten tosses. */
double chance_of_heads(int heads);

/* The result of the request that the format gives, less its "seconds". It lasts for the test. */
PRINTF_LIKE(3, 4) json_t *study_of(const char *example, int threads, const char *format, ...);
#define RPG_STUDY(...) study_of("rpgmaker", 2, __VA_ARGS__)

/* The text of the problem that a request has, whether it is found before or while it runs. */
const char *refusal_of(const char *example, const char *request);

/* The entry of a result's list with that text in a field; NULL if there is none. */
json_t *entry_with(json_t *result, const char *list, const char *field, const char *text);

static inline bool covers(struct estimate estimate, double truth)
{
    return estimate.low <= truth && truth <= estimate.high;
}

#endif
