/* The example game, changed for a test. In JSON text, ' stands for ". */
#ifndef TESTS_LOADER_GAMES_H
#define TESTS_LOADER_GAMES_H

#include "core/rpgmaker/data/database.h"
#include "proto/files.h"
#include "proto/rpgmaker/load/loader.h"
#include "proto/rpgmaker/rpgmaker.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

#define EXAMPLE SOURCE_DIR "/examples/rpgmaker"

/* Edits are such as "Enemies.json/1/params/0=50"; nothing after the = removes a member. */
json_t *edited_files(const char *const *edits);

/* These assert that the game loads. */
struct rm_game *load_files(json_t *files); /* Takes the reference. */
#define LOAD(...) load_files(edited_files(WORDS(__VA_ARGS__)))
struct rm_game *load_folder(const char *folder);

/* Asserts that there is a problem whose whole text has `part` in it. */
void assert_problem(const struct problem *problem, const char *part);
void assert_refused(const char *edit, const char *part);

/* The one notice with this code whose message has `part` in it. */
const struct notice *the_notice(const struct rm_game *game, const char *code, const char *part);
size_t count_notices(const struct rm_game *game, const char *code);

/* A folder for one test. Paths are relative to it, and their folders are made as needed. */
void scratch_open(void);
void scratch_close(void);
const char *scratch(const char *path); /* Valid until the next call. */
void scratch_write(const char *path, const char *text);
/* Saves files such as those of edited_files(), with jansson's flags. Takes the reference. */
void scratch_save(const char *folder, json_t *files, size_t flags);

#endif
