/*
 * The part of libfray for bots: events, policies, saved battles, many battles stepped into the
 * caller's arrays, and studies that the caller plays. docs/library.md describes it. A function that
 * fails returns NULL, and writes the cause into `error` if it has one. The caller frees any text.
 */
#ifndef FRAY_BOT_H
#define FRAY_BOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct fray_game;
struct fray_setup;
struct fray_battle;
struct fray_command;
struct fray_bot;
struct fray_envs;

struct fray_who {
    const char *side; /* "party", "troop", or NULL for nobody. */
    int32_t index;
};

/* The members are those of an event over HTTP. Text lasts as long as the game. */
struct fray_event {
    const char *type;
    int64_t time;
    struct fray_who source, target;
    const char *table; /* NULL if the event is about no row. */
    int32_t id;
    double amount;
    const char *detail; /* May be NULL. */
};

/* Hears the events that `seat` may see. It must not change the battle. */
struct fray_listener {
    void (*hear)(void *context, const struct fray_event *event);
    void *context;
    int seat;
};

/* The caller's arrays, each with one entry or row for each battle. */
struct fray_arrays {
    float *observations; /* Rows of fray_game_observation_size(). */
    uint8_t *masks;      /* Rows of fray_game_action_count(): 1 for a legal action, else 0. */
    uint8_t *seats;      /* Whose observation and mask these are. */
    uint8_t *outcomes;   /* An enum fray_outcome. */
    uint8_t *refused;    /* 1 if the last action was not legal, and so changed nothing. */
    float *leads;        /* Seat 0's share of its HP, less the other side's. */
    uint64_t *seeds;
};

/* The action that leaves a battle, and its entry in `refused`, alone. */
#define FRAY_SKIP (-1)

/* Returns a legal action. Anything else ends the study. */
typedef int32_t (*fray_chooser)(void *context, const float *observation, const uint8_t *mask);

/* libfray hides every name but these. */
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Whether only the game's own scripts are known to play it rightly, and if so why. */
bool fray_game_needs_scripts(const struct fray_game *game, char *reason, size_t reason_size);

/* A set-up with its "save", and any text as its "party" or "terms", replaced by what they mean. */
char *fray_setup_expand(const char *folder, const char *json, char *error, size_t error_size);

/* Steps to the next decision or the end. Wherever a listener is taken, it may be NULL. */
void fray_battle_run(struct fray_battle *battle, const struct fray_listener *listener);
/* As fray_battle_submit(), and then as fray_battle_run(). */
bool fray_battle_move(struct fray_battle *battle, int seat, const struct fray_command *commands,
                      size_t count, const struct fray_listener *listener);

char *fray_battle_save(const struct fray_battle *battle);
struct fray_battle *fray_battle_restore(const struct fray_game *game, const char *json, char *error,
                                        size_t error_size);

/* A policy, given as JSON or NULL for the usual one, on a seat of this battle and of its forks. */
struct fray_bot *fray_bot_new(const struct fray_battle *battle, int seat, const char *policy,
                              uint64_t seed, char *error, size_t error_size);
/* As fray_battle_move(). False if the seat is not asked, or the bot does not fit the battle. */
bool fray_bot_move(struct fray_bot *bot, struct fray_battle *battle,
                   const struct fray_listener *listener);
void fray_bot_free(struct fray_bot *bot);

size_t fray_game_action_count(const struct fray_game *game);
size_t fray_game_observation_size(const struct fray_game *game);
/* JSON that says what each action and each number of an observation stands for. */
char *fray_game_spaces(const struct fray_game *game);

/* The set-ups must outlive the result. `opponent` is a policy for seat 1, or NULL for the caller.
 */
struct fray_envs *fray_envs_new(const struct fray_setup *const *setups, size_t setup_count,
                                size_t count, const char *opponent, char *error, size_t error_size);
void fray_envs_free(struct fray_envs *envs);
/* Starts battle i afresh with the seed `seed` + i. */
void fray_envs_reset(struct fray_envs *envs, uint64_t seed, const struct fray_arrays *arrays);
/* Takes one action for each battle. One whose outcome was given starts again instead. */
void fray_envs_step(struct fray_envs *envs, const int32_t *actions,
                    const struct fray_arrays *arrays);
/* Writes a random legal action for each battle. */
void fray_envs_sample(struct fray_envs *envs, int32_t *actions);
/* To read or fork. NULL past the last one. */
const struct fray_battle *fray_envs_battle(const struct fray_envs *envs, size_t index);
/* The HTTP API's commands for an action, as a JSON list, which is empty if it is not legal now. */
char *fray_envs_commands(const struct fray_envs *envs, size_t index, int32_t action);

/* Runs a study in which `choose`, called `name`, plays seat 0. Returns its result and reports. */
char *fray_study_run(const char *folder, const char *request, const char *name, fray_chooser choose,
                     void *context, char *error, size_t error_size);

/* As free(), for a caller that has no way to the C library that libfray uses. */
void fray_text_free(char *text);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
