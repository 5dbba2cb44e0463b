/*
 * A battle's log: how it began and what was asked of it, which is all that it takes to play it
 * again. docs/server/api.md describes the format. A log is written in order: log_begin(), one of
 * the two origins, the moves, log_end().
 */
#ifndef PROTO_LOG_H
#define PROTO_LOG_H

#include "proto/backend.h"

/* Format 2 adds the back end, the edits, and the generator of a policy's move. */
enum { LOG_FORMAT = 2 };
/*
 * A policy's move replays only if the policy plays as it did, so a release that changes how one
 * plays must raise this and keep the old way. A move without it is of release 0.1.0.
 */
enum { LOG_POLICY_REVISION = 2 };

/* `version` and `data` are hashes of the game. `edits` are those of a variant, or NULL. */
void log_begin(struct writer *log, const struct backend *backend, const struct fray_game *game,
               const char *name, const char *version, const char *data, const json_t *edits);
/* `party` is the stored party that fights, or NULL. */
void log_setup(struct writer *log, const struct backend *backend, json_t *setup, uint64_t seed,
               const struct fray_battle *party);
void log_fork(struct writer *log, const struct backend *backend, const struct fray_battle *fork);
/* `live` says that the battle was not standing still: its next routine was due at `time`. */
void log_move(struct writer *log, const struct move *move, int64_t time, bool live);
void log_end(struct writer *log, const struct fray_battle *battle, bool live);

/* Plays a log without waits. Returns the battle where the log leaves it, or NULL. */
struct fray_battle *log_replay(const struct backend *backend, const struct fray_game *game,
                               json_t *log, struct sink *sink, struct problem *problem);

#endif
