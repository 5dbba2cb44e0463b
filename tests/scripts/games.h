/* Games with the stand-in engine, for the tests of the scripts back end. */
#ifndef TESTS_SCRIPTS_GAMES_H
#define TESTS_SCRIPTS_GAMES_H

#include "proto/codec.h"
#include "server/scripts/bundle.h"
#include "server/scripts/result.h"
#include "tests/support/test.h"

struct stage {
    char top[PATH_MAX]; /* A folder of the test's own. The game is in its folder "game". */
    char folder[PATH_MAX];
    json_t *source;
    struct fray_game *game;
    struct script_game *scripts;
    struct script_pool *pool;
    struct script_worker *worker; /* The one that stage_call() uses. */
    struct problem problem;       /* Of the last call. */
    json_t *kept;
};

/* Makes the folder. `plugins` are names, separated by spaces; see make-game.sh. */
void stage_make(struct stage *stage, const char *plugins);
/* Writes a file, given its path from the game's folder. */
PRINTF_LIKE(3, 4) void stage_write(struct stage *stage, const char *path, const char *format, ...);
void stage_load(struct stage *stage);
void stage_open(struct stage *stage, const char *plugins);
/* With one plugin, Test, of this text. */
PRINTF_LIKE(2, 3) void stage_open_with(struct stage *stage, const char *format, ...);
void stage_close(struct stage *stage);

/* JSON in which ' stands for ". The stage keeps it, as it keeps all answers. */
PRINTF_LIKE(2, 3) json_t *stage_json(struct stage *stage, const char *format, ...);
/* The answer, or NULL with `problem`. */
PRINTF_LIKE(2, 3) json_t *stage_call(struct stage *stage, const char *format, ...);
/* Plays a seed with `attack`, traced. The caller closes the result. */
struct script_result stage_play(struct stage *stage, const char *setup, int seed);

/* The value at a path such as "state.party.0.hp". */
json_t *at(const json_t *json, const char *path);
#define number_at(json, path) json_number_value(at(json, path))
void assert_json(struct stage *stage, const json_t *json, const char *expected);

#endif
