/* Counts every allocation in the process, the C library's own too. */
#include "core/policy/match.h"
#include "proto/files.h"
#include "proto/policies.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

#include <stdlib.h>

static volatile size_t allocations;

#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__

void on_allocation(void) __asm__("__sanitizer_malloc_hook");

void on_allocation(void)
{
    allocations++;
}

#else

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t nmemb, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *ptr, size_t size) __asm__("__libc_realloc");

void *malloc(size_t size)
{
    allocations++;
    return libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    allocations++;
    return libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    allocations++;
    return libc_realloc(ptr, size);
}

#endif

static const struct {
    const char *folder, *policy;
    uint64_t battles;
} cases[] = {
    { "examples/rpgmaker", "'random'", 200 },
    { "examples/rpgmaker", "'auto'", 50 },
    { "examples/rpgmaker", "{'name': 'search', 'budget': 8}", 1 },
    { "examples/phase", "'random'", 200 },
    { "examples/duel", "'random'", 50 },
    { "examples/duel", "'reactive'", 20 },
};

static void ignore_event(struct sink *sink, const struct fray_battle *battle,
                         const struct event *event)
{
}

static struct fray_setup *example_setup(const struct fray_game *game, const char *folder)
{
    struct problem problem = { 0 };
    char path[PATH_MAX];
    size_t size = 0;

    snprintf(path, sizeof path, "%s/%s/setup.json", SOURCE_DIR, folder);
    char *text = file_read(path, &size, &problem);

    ck_assert_msg(text, "%s", problem.detail);
    struct fray_setup *setup = test_setup(game, text);

    free(text);
    return setup;
}

LOOP_TEST(playing_allocates_nothing, COUNT_OF(cases))
{
    struct problem problem = { 0 };
    struct arena arena = { 0 };
    struct fray_game *game = test_game(cases[_i].folder);
    struct fray_setup *setup = example_setup(game, cases[_i].folder);
    struct node name = node_root(test_json(cases[_i].policy), NULL, &problem);
    const struct policy *policy = read_policy(game, &name, &arena);

    ck_assert_msg(policy, "%s", problem.detail);
    size_t at_first = allocations;
    struct match *match = native_match_new(setup, (const struct policy *[]){ policy, policy });
    size_t before_play = allocations;

    for (uint64_t seed = 0; seed < cases[_i].battles; seed++)
        match_play(match, seed, seed % 2 ? NULL : &(struct sink){ .take = ignore_event });
    size_t after_play = allocations;

    ck_assert_msg(before_play > at_first, "allocations are not being counted");
    ck_assert_uint_eq(after_play, before_play);
    ck_assert_int_ne(match->battle->outcome, FRAY_UNDECIDED);
    match_close(match);
    json_decref(name.json);
    arena_release(&arena);
    fray_setup_free(setup);
    fray_game_free(game);
}
