/*
 * Fails each allocation of a call to libfray in turn. The linker sends fray's allocations here, and
 * with them jansson's. Long calls are sampled unless EVERY_ALLOCATION is set.
 */
#include "core/fray.h"
#include "proto/files.h"
#include "proto/fray-bot.h"
#include "proto/fray-json.h"
#include "tests/support/test.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>

enum { SAMPLES = 150, ERROR_SIZE = 1024 };

static size_t allocations, first_failure, last_failure;
static long live_blocks;

void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void real_free(void *memory) __asm__("__real_free");
FILE *real_fopen(const char *path, const char *mode) __asm__("__real_fopen");
DIR *real_opendir(const char *path) __asm__("__real_opendir");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *memory, size_t size) __asm__("__wrap_realloc");
void counting_free(void *memory) __asm__("__wrap_free");
FILE *failing_fopen(const char *path, const char *mode) __asm__("__wrap_fopen");
DIR *failing_opendir(const char *path) __asm__("__wrap_opendir");

static bool fails(void)
{
    if (++allocations < first_failure || allocations > last_failure)
        return false;
    errno = ENOMEM;
    return true;
}

void *failing_calloc(size_t count, size_t size)
{
    if (fails())
        return NULL;
    live_blocks++;
    return real_calloc(count, size);
}

void *failing_realloc(void *memory, size_t size)
{
    if (fails())
        return NULL;
    live_blocks += !memory;
    return real_realloc(memory, size);
}

void counting_free(void *memory)
{
    live_blocks -= memory != NULL;
    real_free(memory);
}

FILE *failing_fopen(const char *path, const char *mode)
{
    return fails() ? NULL : real_fopen(path, mode);
}

DIR *failing_opendir(const char *path)
{
    return fails() ? NULL : real_opendir(path);
}

static const char *const rulesets[] = { "rpgmaker", "phase", "duel" };

static struct {
    char folder[PATH_MAX];
    char *setup_text;
    struct fray_game *game;
    struct fray_setup *setup;
    struct fray_battle *battle;
} example;

/* Each returns whether it succeeded, and leaves nothing allocated. */
typedef bool library_call(char error[ERROR_SIZE]);

static bool open_game(char error[ERROR_SIZE])
{
    struct fray_game *game = fray_game_open(example.folder, error, ERROR_SIZE);

    fray_game_free(game);
    return game;
}

static bool parse_setup(char error[ERROR_SIZE])
{
    struct fray_setup *setup =
        fray_setup_parse(example.game, example.setup_text, error, ERROR_SIZE);

    fray_setup_free(setup);
    return setup;
}

static bool start_fork_and_show(char error[ERROR_SIZE])
{
    struct fray_battle *battle = fray_battle_new(example.setup, 1);
    struct fray_battle *fork = fray_battle_fork(example.battle);
    char *state = fray_battle_state(example.battle, 0);

    snprintf(error, ERROR_SIZE, "out of memory"); /* They have no other way to fail. */
    free(state);
    fray_battle_free(fork);
    fray_battle_free(battle);
    return battle && fork && state;
}

static bool save_and_restore(char error[ERROR_SIZE])
{
    char *saved = fray_battle_save(example.battle);
    struct fray_battle *battle = NULL;

    snprintf(error, ERROR_SIZE, "out of memory");
    if (saved)
        battle = fray_battle_restore(example.game, saved, error, ERROR_SIZE);
    fray_battle_free(battle);
    free(saved);
    return battle;
}

static bool make_bot(char error[ERROR_SIZE])
{
    struct fray_bot *bot = fray_bot_new(example.battle, 0, "\"search\"", 1, error, ERROR_SIZE);

    fray_bot_free(bot);
    return bot;
}

static bool make_envs(char error[ERROR_SIZE])
{
    const struct fray_setup *setups[] = { example.setup };
    struct fray_envs *envs = fray_envs_new(setups, 1, 8, NULL, error, ERROR_SIZE);

    fray_envs_free(envs);
    return envs;
}

static library_call *const calls[] = {
    open_game, parse_setup, start_fork_and_show, save_and_restore, make_bot, make_envs,
};

static void open_example(const char *ruleset)
{
    char error[ERROR_SIZE];
    char path[PATH_MAX];

    path_join(example.folder, SOURCE_DIR "/examples", ruleset);
    example.setup_text = file_read(path_join(path, example.folder, "setup.json"), &(size_t){ 0 },
                                   &(struct problem){ 0 });
    example.game = fray_game_open(example.folder, error, sizeof error);
    ck_assert_msg(example.game, "%s", error);
    example.setup = fray_setup_parse(example.game, example.setup_text, error, sizeof error);
    ck_assert_msg(example.setup, "%s", error);
    example.battle = fray_battle_new(example.setup, 1);
    fray_battle_step(example.battle, FRAY_FOREVER);
}

static void close_example(void)
{
    fray_battle_free(example.battle);
    fray_setup_free(example.setup);
    fray_game_free(example.game);
    free(example.setup_text);
}

static void expect_failure(library_call *call, size_t first, size_t last)
{
    char error[ERROR_SIZE] = "";
    long before = live_blocks;

    allocations = 0;
    first_failure = first;
    last_failure = last;
    bool succeeded = call(error);
    long leaked = live_blocks - before;

    last_failure = 0;
    ck_assert_msg(!succeeded && strcmp(error, "out of memory") == 0 && !leaked,
                  "allocation %zu of %s: \"%s\", %ld blocks left", first, example.folder, error,
                  leaked);
}

LOOP_TEST(a_call_without_memory_fails_and_leaks_nothing, COUNT_OF(rulesets) * COUNT_OF(calls))
{
    library_call *call = calls[_i % COUNT_OF(calls)];
    char error[ERROR_SIZE];

    open_example(rulesets[_i / COUNT_OF(calls)]);
    allocations = 0;
    ck_assert(call(error));
    size_t count = allocations;
    size_t stride = getenv("EVERY_ALLOCATION") ? 1 : count / SAMPLES + 1;

    ck_assert_uint_gt(count, 0);
    /* Now just that one fails, and now all from there on. */
    for (size_t n = 1; n <= count; n += stride)
        expect_failure(call, n, n / stride % 2 ? n : SIZE_MAX);
    ck_assert(call(error));
    close_example();
}
