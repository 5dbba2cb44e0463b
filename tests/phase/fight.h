/*
 * A small game and one battle in it, for tests. In JSON text, ' stands for ".
 *
 * The heroes are ann (in front), bo and cy, each with 20 HP, attack 2 and all of the game's skills.
 * They face one enemy, foe. An enemy has 50 HP unless it says otherwise, and without moves it has
 * no actions. A skill or an item is aimed at one enemy unless it says otherwise.
 */
#ifndef TESTS_PHASE_FIGHT_H
#define TESTS_PHASE_FIGHT_H

#include "core/phase/play.h"
#include "proto/phase/phase.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

enum { ANN, BO, CY };

/* Objects and lists are given without their brackets. */
struct scene {
    const char *foe;      /* Fields of foe. */
    const char *foe_does; /* The steps of its one move. */
    const char *skill;    /* The steps of the skill "move". */
    const char *traits;   /* Of ann. */
    const char *game;     /* Merged into game.json. */
    const char *setup;
    bool alone;  /* The party is ann. */
    bool paused; /* The battle is left at its start, so that the test can script its first rolls. */
};

/* The battle under test, and the problem with the latest command or file. */
extern struct phase_battle *battle;
extern struct problem problem;

#define FIGHT(...) open_fight(&(struct scene){ __VA_ARGS__ })

void open_fight(const struct scene *scene);
/* Whether the game and the set-up are accepted. */
bool try_fight(const struct scene *scene);

/* Steps. */
#define DO(op) "{'do':'" #op "'}"
#define STEP(op, fields) "{'do':'" #op "'," fields "}"
#define HIT(amount) STEP(hit, "'amount':" #amount)
#define HIT_WITH(amount, fields) STEP(hit, "'amount':" #amount "," fields)
#define TAGGED(amount, tag) HIT_WITH(amount, "'tags':'" #tag "'")
#define SMITE HIT_WITH(99, "'to':'enemies'")

/* Valid for the next few calls. */
PRINTF_LIKE(1, 2) const char *format(const char *pattern, ...);

struct phase_actor *hero(int member);
/* Asserts that it is in the row. */
struct phase_actor *enemy(int id);
void give(struct phase_actor *actor, enum phase_condition condition, int rounds);

/* Rolls: `n` from roll(0, 99), one whose value does not matter, and an aim at one of three places.
 */
#define PERCENT(n) ((n) / 100.0)
#define ANY 0.5
#define PLACE(n) (((n) + 2.5) / 5)
#define CHARM PERCENT(5), ANY /* The second is the cooldown. */
#define NO_CHARM PERCENT(6)

#define ROLLS(...)                                \
    expect_rolls((const double[]){ __VA_ARGS__ }, \
                 sizeof((double[]){ __VA_ARGS__ }) / sizeof(double))
#define NO_ROLLS() expect_rolls(NULL, 0)
/* Asserts that the battle has drawn those, and no more. */
#define assert_rolled() ck_assert_int_eq(rolls_left(), 0)

void expect_rolls(const double *fractions, size_t count);
int64_t rolls_left(void);

enum fray_wait play_to(int64_t horizon);
/* Submits the fields of a command, without playing on. If it is refused, nothing may change. */
bool submit(const char *command);
/* These play on to the next decision. */
void order(const char *command);
void attack(int member, int target);
void use(int member, const char *skill, int target);
void pass(int member);
/* Passes for each free hero. `blocks` fills the block queue. */
void end_round(void);
void end_round_blocking(const char *blocks);

#define assert_refused(command, cause)          \
    do {                                        \
        ck_assert(!submit(command));            \
        assert_contains(problem.detail, cause); \
    } while (0)

/*
 * Each of these tells what has happened since the last call to any of them. `types` names the
 * events to list, with spaces between; an event reads like "hit ann>foe 3" or "state foe burn".
 */
const char *story(const char *types);
/* With the ms since then before each event. */
const char *timeline(const char *types);
/* The damage of each hit, as in "3 1". */
const char *damages(void);
void forget(void);

/* The battle as it was at the first such event that has not been told yet. */
const struct phase_battle *as_at(const char *event);

/* Those fields of the state, without the braces. */
const char *state(const char *fields);

#define assert_story(types, expected) ck_assert_str_eq(story(types), expected)
#define assert_timeline(types, expected) ck_assert_str_eq(timeline(types), expected)
#define assert_damages(expected) ck_assert_str_eq(damages(), expected)
#define assert_state(fields, expected) ck_assert_str_eq(state(fields), expected)

#endif
