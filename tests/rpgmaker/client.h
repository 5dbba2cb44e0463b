/* Plays the editor's game as a client does, in JSON. In JSON text, ' stands for ". */
#ifndef TESTS_RPGMAKER_CLIENT_H
#define TESTS_RPGMAKER_CLIENT_H

#include "tests/rpgmaker/editor.h"

/* The battle or the party that these functions are about. */
extern struct fray_battle *current;

#define ALONE "{'troop': 1}"
#define PAIR "{'troop': 1, 'party': [{'actor': 1}, {'actor': 2}]}"

#define ATTACK "{'action': 'attack'}"
#define AIMED_ATTACK "{'action': 'attack', 'target': 0}"
#define GUARD "{'action': 'guard'}"
#define USE_TRICK "{'action': 'skill', 'id': 3, 'target': 0}"
#define USE_FEINT "{'action': 'skill', 'id': 4, 'target': 0}"
#define ESCAPE "{'action': 'escape'}"
#define CHOOSE(index) "{'action': 'choose', 'index': " #index "}"

/* Makes a battle that has not been stepped. */
void prepare(const char *setup, struct setup_context context);
/* Steps until a decision, the end, or past a battle time. */
void advance(void);
void advance_to(int64_t horizon);
/* Prepare and advance. */
void start(const char *setup);
void start_party(const char *setup);

/* The entries of a list of commands, without its brackets. play() also advances. */
void submit(const char *commands);
void play(const char *commands);

/* The party starts a battle; and takes it back, when it has ended. */
void enlist(const char *setup);
void dismiss(void);

/* Scripts the draws of the next advance, which must make exactly these. */
#define ROLLS(...) (SCRIPT_ROLLS(&current->rng, __VA_ARGS__), count_rolls())
void count_rolls(void);

#define ANY 0.5
#define SPEEDS ANY, ANY      /* Of one actor and one enemy. */
#define NO_ANSWER ANY, ANY   /* To counter, and to reflect. */
#define LANDS ANY, ANY       /* To hit, and to evade. */
#define DAMAGE ANY, ANY, ANY /* To be critical, and twice to vary. */
#define PLAIN_HIT NO_ANSWER, LANDS, DAMAGE

/* A part of the state, named such as "troop.0.hp", as compact JSON; "absent" if there is none. */
const char *shown(const char *path);
#define assert_shown(path, json) ck_assert_str_eq(shown(path), json)
const char *party_options(const char *path);

/*
 * The events since the last set-up or command, such as "turn 1; hit p0>t0 #3 51 critical; ": the
 * type, source and target, row, amount and detail of each. timed_events() adds times: "@500".
 */
const char *events(void);
const char *timed_events(void);
#define assert_told(part) assert_contains(events(), part)
#define assert_not_told(part) \
    ck_assert_msg(!strstr(events(), part), "\"%s\" is in \"%.900s\"", part, events())

/* The problem, as "code pointer: detail". A refused command must have changed nothing. */
const char *refusal(const char *commands);
const char *setup_refusal(const char *setup, struct setup_context context);
#define assert_refused(commands, part) assert_contains(refusal(commands), part)

#endif
