/* Everything that a client can make grow has a limit here. `--limit NAME=VALUE` changes one. */
#ifndef SERVER_BASE_LIMITS_H
#define SERVER_BASE_LIMITS_H

#include "proto/problem.h"

#include <stdint.h>

#define KIB UINT64_C(1024)
#define MIB (1024 * KIB)
#define MS_PER_SECOND UINT64_C(1000)
#define NS_PER_MS UINT64_C(1000000)
#define NS_PER_SECOND UINT64_C(1000000000)

/* X(name, default, what it bounds) */
#define LIMITS(X)                                                                  \
    X(header_bytes, 16 * KIB, "the target and headers of a request")               \
    X(body_bytes, 1 * MIB, "the body of a request")                                \
    X(game_bytes, 64 * MIB, "the body of a game's upload")                         \
    X(buffered_bytes, 256 * MIB, "all bodies and unsent answers together")         \
    X(json_depth, 64, "the nesting of a body")                                     \
    X(json_values, 4000000, "the values in a body")                                \
    X(connections, 10000, "open connections")                                      \
    X(request_seconds, 20, "sending a request, plus a second for each 64 KiB")     \
    X(idle_seconds, 60, "a connection between requests")                           \
    X(unread_seconds, 30, "a client that takes none of its answer or stream")      \
    X(streams, 5000, "open event streams")                                         \
    X(games, 64, "games served")                                                   \
    X(loaded_bytes, 2048 * MIB, "all versions of games in memory")                 \
    X(battles, 500000, "battles and parties that have not ended")                  \
    X(abandon_seconds, 86400, "an untouched battle, once the server is full")      \
    X(party_seconds, 31536000, "an untouched party, once the server is full")      \
    X(paced_battles, 10000, "battles on timers at once")                           \
    X(history_bytes, 4 * MIB, "a battle's events, and a seat's moves")             \
    X(silence_seconds, 300, "a duel's wait for a silent seat")                     \
    X(batch_size, 1000, "the requests of a batch")                                 \
    X(batch_bytes, 16 * MIB, "the answer to a batch")                              \
    X(script_workers, 4, "processes that run games' scripts for battles")          \
    X(scripted_battles, 256, "scripted battles that play or wait for a worker")    \
    X(policy_seconds, 60, "a policy's play, or the scripts', for one request")     \
    X(jobs, 16, "jobs that wait or run")                                           \
    X(job_seconds, 3600, "the run of one job")                                     \
    X(resident_bytes, 256 * MIB, "battles and parties in memory")                  \
    X(resident_seconds, 300, "an idle battle's stay in memory")                    \
    X(keep_seconds, 604800, "keeping ended battles, finished jobs and retry keys") \
    X(drain_seconds, 10, "finishing requests after SIGTERM")

struct limits {
#define X(name, value, bounds) uint64_t name;
    LIMITS(X)
#undef X
};

extern const struct limits default_limits;

/* Applies "NAME=VALUE". */
bool limits_set(struct limits *limits, const char *assignment, struct problem *problem);

#endif
