#include "server/runner/checked.h"

#include "proto/study/sums.h"
#include "server/runner/crosscheck.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SCANNED_SEEDS = 2000, /* Of each task. Events slow a native battle down. */
    SEED_LIMIT = 10000,   /* That a verdict lists. */
    /* Checking on takes at most one part in so many of one thread's time, after a short wait. */
    SAMPLING_PARTS = 5,
    SAMPLING_DELAY = 250000000,
};

struct link {
    struct checked_match *match;
    uint64_t seed;
    size_t fights_ahead;
    struct interlude interlude;
};

/* The battles that a thread's party has fought in a row. One can be checked only after the earlier.
 */
struct chain {
    struct link *links;
    size_t count, room, checked;
    bool is_scanned;
    struct crosscheck crosscheck;
    size_t users;
};

struct checked_match {
    struct match match;
    struct match *native;
    struct checked_fight *fight;
    struct chain *chain;
    struct scanner scanner;
    struct scripted_player player;
};

static void add_link(struct chain *chain, struct link link)
{
    if (chain->count == chain->room)
        chain->links = memory_extend(chain->links, chain->room++, 1, sizeof link);
    chain->links[chain->count++] = link;
}

static void start(struct match *match, uint64_t seed, struct sink *sink)
{
    struct checked_match *checked = (struct checked_match *)match;
    struct chain *chain = checked->chain;

    chain->count = chain->checked = 0;
    chain->is_scanned = seed - checked->fight->first_seed < SCANNED_SEEDS;
    add_link(chain, (struct link){ checked, seed, .fights_ahead = match->fights_ahead });
    checked->native->calls->start(checked->native, seed, sink);
    match->battle = checked->native->battle;
}

static void carry(struct match *match, const struct match *ended, const struct interlude *interlude,
                  uint64_t seed, struct sink *sink)
{
    struct checked_match *checked = (struct checked_match *)match;

    add_link(checked->chain, (struct link){ checked, seed, match->fights_ahead, *interlude });
    checked->native->calls->carry(checked->native, ((const struct checked_match *)ended)->native,
                                  interlude, seed, sink);
    match->battle = checked->native->battle;
}

static const char *seed_key(uint64_t seed, char key[32])
{
    snprintf(key, 32, "%" PRIu64, seed);
    return key;
}

static bool has_agreed(struct checked_fight *fight, uint64_t seed)
{
    uv_mutex_lock(&fight->checker->lock);
    bool agreed = json_object_get(json_object_get(fight->verdict, "agreed"),
                                  seed_key(seed, (char[32]){ "" }));

    uv_mutex_unlock(&fight->checker->lock);
    return agreed;
}

static void record(struct checked_fight *fight, uint64_t seed, const char *difference,
                   uint64_t first_seed)
{
    struct checker *checker = fight->checker;
    json_t *agreed = NULL;

    uv_mutex_lock(&checker->lock);
    agreed = json_object_get(fight->verdict, "agreed");
    if (!*difference && json_object_size(agreed) < SEED_LIMIT)
        json_object_set_new(agreed, seed_key(seed, (char[32]){ "" }), json_true());
    if (*difference && (!checker->difference || first_seed < checker->difference_seed)) {
        json_decref(checker->difference);
        checker->difference = json_string(difference);
        checker->difference_seed = first_seed;
        json_object_set(fight->verdict, "difference", checker->difference);
    }
    uv_mutex_unlock(&checker->lock);
}

/* Only the user stops a check under way, so the lowest seed that differs is found on any threads.
 */
static bool check_chain(struct chain *chain, struct checker *checker)
{
    struct crosscheck *crosscheck = &chain->crosscheck;

    for (; chain->checked < chain->count; chain->checked++) {
        struct link *link = &chain->links[chain->checked];

        link->match->player.bot.player.fights_ahead = link->fights_ahead;
        bool played = crosscheck_play(crosscheck, &link->match->player, link->seed,
                                      chain->checked ? &link->interlude : NULL,
                                      &checker->progress->cancelled);

        if (played)
            record(link->match->fight, link->seed, writer_text(&crosscheck->difference),
                   chain->links->seed);
        if (!played || crosscheck->difference.size) {
            checker->progress->stop = true;
            return false;
        }
    }
    return true;
}

static bool take_one(atomic_int *count)
{
    int left = atomic_load(count);

    while (left > 0 && !atomic_compare_exchange_weak(count, &left, left - 1))
        continue;
    return left > 0;
}

static bool must_check(struct checked_match *checked)
{
    struct checked_fight *fight = checked->fight;
    const struct chain *chain = checked->chain;
    bool has_new_notice = scanner_take_notices(&checked->scanner, checked->match.battle);

    if (fight->due > 0 && !has_agreed(fight, chain->links[chain->count - 1].seed) &&
        take_one(&fight->due))
        return true;
    return chain->checked || has_new_notice ||
           (checked->scanner.found_count && take_one(&fight->spare));
}

static bool sample(struct checked_match *checked)
{
    struct checker *checker = checked->fight->checker;
    const struct link *last = &checked->chain->links[checked->chain->count - 1];
    uint64_t now = uv_hrtime();

    if (now - checker->began < SAMPLING_DELAY + SAMPLING_PARTS * checker->sampled ||
        checker->is_sampling || has_agreed(checked->fight, last->seed) ||
        atomic_exchange(&checker->is_sampling, true))
        return true;
    bool agreed = check_chain(checked->chain, checker);

    checker->sampled += uv_hrtime() - now;
    checker->is_sampling = false;
    return agreed;
}

static bool play(struct match *match, struct sink *sink)
{
    struct checked_match *checked = (struct checked_match *)match;
    struct scanner *scanner = &checked->scanner;

    scanner->next = sink;
    scanner->found_count = 0;
    if (!match_play_inner(match, checked->native,
                          checked->chain->is_scanned ? &scanner->sink : sink))
        return false;
    if (!must_check(checked))
        return sample(checked);
    scanner_commit(scanner);
    return check_chain(checked->chain, checked->fight->checker);
}

static void close_match(struct match *match)
{
    struct checked_match *checked = (struct checked_match *)match;
    struct chain *chain = checked->chain;

    sums_add(json_object_get(checked->fight->verdict, "notices"), checked->player.notices);
    scripted_player_close(&checked->player);
    match_close(checked->native);
    free(checked);
    if (--chain->users)
        return;
    crosscheck_close(&chain->crosscheck);
    free(chain->links);
    free(chain);
}

void open_checked_matches(void *fights, const struct task *task, struct match **matches)
{
    static const struct match_calls calls = { start, carry, play, close_match };
    struct chain *chain =
        memory_copy(&(struct chain){ .users = task->scenario_count }, sizeof *chain);

    for (size_t i = 0; i < task->scenario_count; i++) {
        const struct scenario *scenario = &task->scenarios[i];
        struct checked_fight *fight = (struct checked_fight *)fights + i;
        struct checked_match *checked = memory_new(1, sizeof *checked);

        checked->native = watched_match_new(fight->checker->watch, scenario);
        checked->match = *checked->native;
        checked->match.calls = &calls;
        checked->fight = fight;
        checked->chain = chain;
        scanner_open(&checked->scanner, &fight->checker->features, fight->salt);
        scripted_player_open(&checked->player, fight->checker->scripts, scenario);
        matches[i] = &checked->match;
    }
}
