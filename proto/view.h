/* The part of a battle that one client may see and has asked for. */
#ifndef PROTO_VIEW_H
#define PROTO_VIEW_H

#include "core/ruleset.h"
#include "proto/writer.h"

/* A spectator sees only what every seat may see; the all-seeing view is for finished replays. */
enum { SEAT_SPECTATOR = -1, SEAT_ALL_SEEING = -2 };

struct view {
    int seat;
    const char *fields; /* Such as "request,party.hp"; NULL for all. */
};

bool view_lists(const char *fields, const char *group, const char *name);

/* Whether to write the top-level field `name`; with a `group`, that field of its entries. */
static inline bool view_wants(const struct view *view, const char *group, const char *name)
{
    return !view->fields || view_lists(view->fields, group, name);
}

/* Writes those members of one object of a state that a view wants. */
struct sheet {
    struct writer *writer;
    const struct view *view;
    const char *group; /* The list that the object is an entry of, or NULL for the state itself. */
};

/* Writes the key if it is wanted; the caller then writes the value. */
static inline bool put_key(const struct sheet *sheet, const char *name)
{
    return view_wants(sheet->view, sheet->group, name) && write_key(sheet->writer, name);
}

/* Also opens a list or an object, which the caller closes. */
static inline bool put_open(const struct sheet *sheet, const char *name, char bracket)
{
    return put_key(sheet, name) && (write_open(sheet->writer, bracket), true);
}

/* `type` ends the name of a function that writes a value: PUT(sheet, "hp", int, hp). */
#define PUT(sheet, name, type, ...) \
    (put_key(sheet, name) ? write_##type((sheet)->writer, __VA_ARGS__) : (void)0)

/*
 * Writes the members of a state into an open object: those of every ruleset (status, turn, time,
 * draws, outcome, error, notices), then the ruleset's own. The caller adds id, seq and events.
 */
void write_state(struct writer *writer, const struct fray_battle *battle, const struct view *view);
/* Those up to `error`, which is written only for that outcome. */
void write_status(struct writer *writer, const struct fray_battle *battle, const struct view *view,
                  const char *error);

void write_event(struct writer *writer, const struct fray_game *game, const struct event *event);
void write_notice(struct writer *writer, const struct fray_game *game, const struct notice *notice);
/* A row as users know it: its name in a keyed table, else its id. */
void write_row(struct writer *writer, const struct fray_game *game, struct row row);

enum { FAULT_TEXT_SIZE = 512 };

/* Why a battle ended in FRAY_ERROR. Returns `text`. */
const char *fault_text(const struct fray_battle *battle, char text[FAULT_TEXT_SIZE]);
/* The same, from a cause and the row to blame. */
const char *cause_text(const struct fray_game *game, const char *cause, struct row row,
                       char text[FAULT_TEXT_SIZE]);

#endif
