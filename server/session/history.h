/*
 * The events of one battle. They become JSON text only when someone reads them, which a bot may
 * never do. Each viewpoint numbers from 1 the events that it may see, so that a gap gives nothing
 * away.
 */
#ifndef SERVER_SESSION_HISTORY_H
#define SERVER_SESSION_HISTORY_H

#include "core/ruleset.h"
#include "proto/writer.h"

#define EVENT_START "{\"type\":\""

/* A viewpoint is a seat, or that of someone who has none. */
enum { SPECTATOR = SEAT_LIMIT, VIEWPOINTS };

struct history {
    struct sink sink;
    struct writer lines; /* Each is an event, a digit for its `hidden_from`, and a line feed. */
    struct writer fresh; /* Those that follow, each still a struct event of `game`. */
    const struct fray_game *game;
    size_t limit; /* Past this size, the older half is forgotten. */
    int64_t counts[VIEWPOINTS];
    size_t saved;   /* How much of `lines` the store has. */
    unsigned cuts;  /* How often it has forgotten some. */
    bool shortened; /* The store has lines that are forgotten here. */
};

struct history_cursor {
    struct history *history;
    int viewpoint;
    size_t offset;
    unsigned cuts; /* The history's, when `offset` was found. */
    /* The event that history_next() came to. */
    int64_t id;
    const char *json;
    size_t size;
};

void history_open(struct history *history, size_t limit);
void history_close(struct history *history);
/* Turns all that are `fresh` into `lines`. */
void history_settle(struct history *history);
void history_append(struct history *history, const struct history *more);
/* Whether `lines`, as they came from the store, have the form that a cursor relies on. */
bool history_is_sound(const struct history *history);

/* A cursor just behind the event `after`, or before the oldest that is left. */
struct history_cursor history_seek(struct history *history, int viewpoint, int64_t after);
bool history_next(struct history_cursor *cursor);

/* Writes the events behind `after` as a list. Returns how many of them are forgotten. */
int64_t history_write(struct writer *writer, struct history *history, int viewpoint, int64_t after);

#endif
