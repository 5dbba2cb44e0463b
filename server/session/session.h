/*
 * A session is a battle or a party with all that the server knows about it. It lives on the loop,
 * for as long as something holds it: a request, a timer, a write, or the list of those recently
 * used. Then it leaves memory, and comes back from the store on demand.
 */
#ifndef SERVER_SESSION_SESSION_H
#define SERVER_SESSION_SESSION_H

#include "proto/hash.h"
#include "proto/log.h"
#include "server/base/limits.h"
#include "server/base/wait.h"
#include "server/session/record.h"
#include "server/store/store.h"

enum { LOADS_AT_ONCE = 1000 }; /* For the server's own purposes; commands wait behind them. */

enum session_phase {
    SESSION_LOADING,
    SESSION_READY,
    /* From here on it is gone, and only those who still hold it can tell. */
    SESSION_MISSING,  /* It never was, or it was deleted. */
    SESSION_UNDONE,   /* Its change could not be stored. The store has it as it was before. */
    SESSION_UNLOADED, /* It could not be read this time. The log has the cause. */
    SESSION_DAMAGED,  /* It never can be, and is only good to be deleted. */
};

struct session {
    struct record record;
    struct sessions *all;
    enum session_phase phase;
    int holds;
    struct session *party;   /* Held, while a stored party fights this battle. */
    struct waiter *waiters;  /* For it to be loaded, or no longer busy. */
    struct waiter *watchers; /* For any change. */
    struct waiter waiter;    /* Its own wait: for its party, or to go on stepping. */

    /* pacing.c */
    enum fray_wait wait;
    atomic_bool *task_stop; /* While it has a task; see task.h. */
    struct clock *clock;

    /* saving.c */
    struct save *save; /* The write that has not left yet, which takes any further change along. */
    int saves;         /* Writes not yet committed. */
    bool unsaved;      /* It has changed since the last write left. */
    bool withheld;     /* See session_withhold(). */
    bool open_in_store;
    size_t log_saved;
    int64_t published[VIEWPOINTS]; /* How many events no failed write or crash can take back. */

    /* session.c */
    UT_hash_handle hh;
    struct session *prev, *next; /* Among those recently used. */
    size_t weight;               /* 0 while it is not among them. */
    uint64_t expiry;             /* When it leaves them, in the loop's time. */
};

struct sessions {
    uv_loop_t *loop;
    struct deferred *deferred;
    struct store *store;
    struct game_versions *versions;
    const struct limits *limits;
    const char *node;

    struct session *by_id;
    struct session *recent; /* The least recently used first. */
    struct silence *silences;
    size_t weight;
    struct waiter eviction;
    int64_t last_number;
    uint64_t open; /* Those that have not ended, in memory or not. */
    uint64_t paced;
    size_t saves; /* Of all sessions. */
    bool stopping;
    struct histogram lateness;
};

/* Set the first six members first, and call it before the loop runs. */
void sessions_open(struct sessions *all);
/* Lets those go that have been idle for long. */
void sessions_evict(struct sessions *all);
/* Lets all go that are idle. */
void sessions_let_go(struct sessions *all);
/* Stops every clock and lets all go. The table is empty once the last write is done. */
void sessions_stop(struct sessions *all);

/* Both return a held session. A new one takes over the battle, and is withheld and unadvanced. */
struct session *session_fetch(struct sessions *all, const char *id);
struct session *session_new(struct sessions *all, struct game_version *version,
                            const struct backend *backend, struct fray_battle *battle,
                            const struct session_facts *facts);

struct session *session_hold(struct session *session);
void session_release(struct session *session); /* NULL is ignored. */
/* Marks a held session as recently used, and lets others go that no longer fit. */
void session_use(struct session *session);
/* Takes it out of the table and tells everyone who waits for it. */
void session_drop(struct session *session, enum session_phase phase);

static inline bool session_is_gone(const struct session *session)
{
    return session->phase > SESSION_READY;
}

static inline bool session_is_shared(const struct session *session)
{
    return *session->record.facts.players[SPECTATOR].token;
}

/* It is between two steps that belong together, and takes no command. */
static inline bool session_is_busy(const struct session *session)
{
    return session->task_stop || session->wait == FRAY_WAIT_AGAIN;
}

/* saving.c */

/* Starts to read it from the store. */
void session_load(struct session *session);
/* Call it after every change that is to be acknowledged. */
void session_change(struct session *session);
/*
 * A change is stored together with its answer or not at all, however long the battle steps in
 * between. So from before the change until it is published, nothing of the session is written.
 */
void session_withhold(struct session *session);
void session_publish(struct session *session);
/* Call it before its events are shown. After a crash, those of timers could go otherwise. */
void session_save_events(struct session *session);
/* Writes it even where the store is not durable. */
void session_save(struct session *session);
void session_delete(struct session *session);

/* pacing.c */

/* Steps it as far as its pace allows, and sees to it that it goes on by itself. */
void session_advance(struct session *session);
void session_advance_soon(struct session *session); /* In the next round. */
void session_stop_clock(struct session *session);
/* Whether it goes on without a command. */
bool session_is_running(const struct session *session);
/* Adds a move that the battle has taken to its log. `time` is the battle's before the move. */
void session_log_move(struct session *session, const struct move *move, int64_t time);

/* silence.c */

/* Starts the wait for a seat, unless it has begun. */
void silence_begin(struct session *session);
void silence_end(struct session *session);
bool silence_is_too_long(const struct session *session);
/* Advances the battles whose wait is too long. */
void silences_enforce(struct sessions *all);
void silences_close(struct sessions *all);

/* party.c */

/* Sends a party into a new battle. */
void session_attach_party(struct session *battle, struct session *party);
/* Lets a battle's party go, if it has one: with its spoils if the battle has ended. */
void session_detach_party(struct session *battle);
/* Ends the tie of a party to its battle, which may be lost. */
void session_free_party(struct session *party);

#endif
