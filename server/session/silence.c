/*
 * The deadlines of battles that wait for a seat which may forfeit. A deadline knows its battle only
 * by the id, so the battle is free to leave memory meanwhile.
 */
#include "server/session/session.h"

#include <stdlib.h>

struct silence {
    char id[ID_SIZE];
    uint64_t deadline; /* In the loop's time. */
    UT_hash_handle hh; /* In the order of adding, which is that of the deadlines. */
};

static struct silence *find(const struct session *session)
{
    struct silence *silence = NULL;

    HASH_FIND_STR(session->all->silences, session->record.id, silence);
    return silence;
}

static void forget(struct sessions *all, struct silence *silence)
{
    HASH_DELETE(hh, all->silences, silence);
    free(silence);
}

void silence_begin(struct session *session)
{
    struct sessions *all = session->all;

    if (find(session))
        return;
    struct silence *silence = memory_new(1, sizeof *silence);

    memcpy(silence->id, session->record.id, ID_SIZE);
    silence->deadline = uv_now(all->loop) + all->limits->silence_seconds * MS_PER_SECOND;
    HASH_ADD_STR(all->silences, id, silence);
}

void silence_end(struct session *session)
{
    struct silence *silence = find(session);

    if (silence)
        forget(session->all, silence);
}

bool silence_is_too_long(const struct session *session)
{
    const struct silence *silence = find(session);

    return silence && silence->deadline <= uv_now(session->all->loop);
}

/* Loading a battle advances it too. Each changes only its own deadline. */
void silences_enforce(struct sessions *all)
{
    struct silence *silence = NULL;
    struct silence *next = NULL;
    int count = 0;

    HASH_ITER(hh, all->silences, silence, next) {
        if (silence->deadline > uv_now(all->loop) || ++count > LOADS_AT_ONCE)
            return;
        struct session *session = session_fetch(all, silence->id);

        if (session->phase == SESSION_READY)
            session_advance_soon(session);
        session_release(session);
    }
}

void silences_close(struct sessions *all)
{
    while (all->silences)
        forget(all, all->silences); /* NOLINT(clang-analyzer-unix.Malloc): the head moves on. */
}
