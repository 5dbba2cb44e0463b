#include "server/runner/watched.h"

#include "proto/codec.h"

#include <stdlib.h>

struct watched_match {
    struct match match;
    struct match *native;
    struct watch *watch;
    const struct scenario *scenario;
};

static void start(struct match *match, uint64_t seed, struct sink *sink)
{
    struct match *native = ((struct watched_match *)match)->native;

    native->calls->start(native, seed, sink);
}

static void carry(struct match *match, const struct match *ended, const struct interlude *interlude,
                  uint64_t seed, struct sink *sink)
{
    struct match *native = ((struct watched_match *)match)->native;

    native->calls->carry(native, ended, interlude, seed, sink);
    match->battle = native->battle;
}

static void look_at(const struct watched_match *watched)
{
    const struct notice *notice =
        codec_of(watched->scenario->game)->skipped_script(watched->match.battle);
    struct watch *watch = watched->watch;

    if (!notice || atomic_exchange(&watch->is_over, true) ||
        !scripts_find(watch->scripts, watched->scenario->base->source))
        return;
    watch->skipped = memory_copy(notice->message, strlen(notice->message) + 1);
    watch->progress->stop = true;
}

static bool play(struct match *match, struct sink *sink)
{
    struct watched_match *watched = (struct watched_match *)match;

    watched->native->only_tallied = match->only_tallied;
    bool played = match_play_inner(match, watched->native, sink);

    if (match->battle->notice_count && !watched->watch->is_over)
        look_at(watched);
    return played;
}

static void close_match(struct match *match)
{
    match_close(((struct watched_match *)match)->native);
    free(match);
}

struct match *watched_match_new(struct watch *watch, const struct scenario *scenario)
{
    static const struct match_calls calls = { start, carry, play, close_match };
    struct match *native = native_match_new(scenario->setup, scenario->policies);

    if (!codec_of(scenario->game)->skipped_script || !scenario->game->notice_count)
        return native;
    struct watched_match *watched = memory_new(1, sizeof *watched);

    *watched = (struct watched_match){ *native, native, watch, scenario };
    watched->match.calls = &calls;
    return &watched->match;
}

void open_watched_matches(void *watch, const struct task *task, struct match **matches)
{
    for (size_t i = 0; i < task->scenario_count; i++)
        matches[i] = watched_match_new(watch, &task->scenarios[i]);
}
