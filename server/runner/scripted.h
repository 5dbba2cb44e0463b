/* Whole battles of a scenario, played by the game's scripts. */
#ifndef SERVER_RUNNER_SCRIPTED_H
#define SERVER_RUNNER_SCRIPTED_H

#include "server/runner/scripts.h"
#include "server/scripts/result.h"

/* One thread's means to play them. */
struct scripted_player {
    struct scripts *scripts;
    const struct scenario *scenario;
    const json_t *without;    /* The plugins to leave out; see script_game_new(). */
    struct script_game *game; /* NULL until the first battle. */
    struct bot bot;           /* It makes the moves of a policy that a worker does not have. */
    json_t *notices;          /* What the scripts have said, as the "notices" of sums. */
};

void scripted_player_open(struct scripted_player *player, struct scripts *scripts,
                          const struct scenario *scenario);
void scripted_player_close(struct scripted_player *player);

/* Whether a worker plays the policy by itself, in one call and with no moves to tell. */
bool is_workers_policy(const struct policy *policy);

struct scripted_order {
    uint64_t seed;
    bool traced;
    json_t *party; /* NULL, or that of an earlier battle, which then spends the interlude. */
    const struct interlude *interlude;
};

/* Zeroed, it is empty. */
struct scripted_battle {
    struct script_result *reports; /* The last has the outcome. */
    size_t report_count;
    /* For each decision that fray made: {"request", "commands"}, or a "policy" for the commands. */
    json_t *moves;
    json_t *party; /* As it came out, if the scenario is one of a chain. */
};

/*
 * Replaces `battle`. One that kills its worker ends in FRAY_ERROR. False if it was stopped, or if
 * the scripts have failed.
 */
bool scripted_play(struct scripted_battle *battle, struct scripted_player *player,
                   const struct scripted_order *order, const atomic_bool *stop);
void scripted_battle_clear(struct scripted_battle *battle);

static inline const struct script_result *scripted_end(const struct scripted_battle *battle)
{
    return &battle->reports[battle->report_count - 1];
}

#endif
