/* Times the core of one game on one thread, and prints the figures as JSON. */
#include "core/policy/match.h"
#include "proto/fray-json.h"
#include "proto/problem.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BATTLES_BETWEEN_CLOCKS = 64, FORKS = 2000000 };

static const double PLAY_SECONDS = 1.5;

struct counts {
    struct sink sink;
    double actions, hits, turns, draws;
};

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static void count_event(struct sink *sink, const struct fray_battle *battle,
                        const struct event *event)
{
    struct counts *counts = (struct counts *)sink;

    counts->actions += event->type == EVENT_ACTION;
    counts->hits += event->type == EVENT_HIT;
}

static double seconds_for_a_fork(const struct fray_battle *battle)
{
    double start = cpu_seconds();

    for (int i = 0; i < FORKS; i++)
        fray_battle_free(fray_battle_fork(battle));
    return (cpu_seconds() - start) / FORKS;
}

/* Events cost time, so the battles are timed without them and then played again to be counted. */
static void measure(struct match *match)
{
    struct counts counts = { .sink.take = count_event };
    uint64_t battles = 0;
    double start = cpu_seconds();

    while (battles % BATTLES_BETWEEN_CLOCKS || cpu_seconds() - start < PLAY_SECONDS)
        match_play(match, battles++, NULL);
    double seconds = cpu_seconds() - start;

    for (uint64_t seed = 0; seed < battles; seed++) {
        match_play(match, seed, &counts.sink);
        counts.turns += match->battle->turn;
        counts.draws += (double)match->battle->rng.draws;
    }
    printf("{\"battles\": %.0f, \"turns\": %.0f, \"actions\": %.0f, \"draws\": %.0f, "
           "\"hit_ns\": %.1f, \"fork_ns\": %.1f, \"bytes\": %zu}\n",
           (double)battles / seconds, counts.turns / seconds, counts.actions / seconds,
           counts.draws / seconds, seconds / counts.hits * 1e9,
           seconds_for_a_fork(match->battle) * 1e9, match->battle->size);
}

int main(int argc, char **argv)
{
    char error[PROBLEM_TEXT_SIZE] = "usage: core GAME_FOLDER SETUP_JSON";
    struct fray_game *game = argc == 3 ? fray_game_open(argv[1], error, sizeof error) : NULL;
    struct fray_setup *setup = game ? fray_setup_parse(game, argv[2], error, sizeof error) : NULL;

    if (!setup) {
        fprintf(stderr, "%s\n", error);
        return EXIT_FAILURE;
    }
    struct match *match =
        native_match_new(setup, (const struct policy *[]){ &random_policy, &random_policy });

    measure(match);
    match_close(match);
    fray_setup_free(setup);
    fray_game_free(game);
    return EXIT_SUCCESS;
}
