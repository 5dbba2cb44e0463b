/* A session as the database has it. These functions run on the store's thread. */
#ifndef SERVER_SESSION_RECORD_H
#define SERVER_SESSION_RECORD_H

#include "proto/backend.h"
#include "server/base/secrets.h"
#include "server/games/catalog.h"
#include "server/session/history.h"

#define SLOWEST_PACE 100

/* What a session knows of the client at one viewpoint. The spectator's token is the owner's. */
struct player_facts {
    char token[TOKEN_SIZE]; /* Empty unless several seats are played from outside. */
    int64_t seq;
    uint64_t logged; /* The bytes that its moves take in the log. */
    int64_t told;    /* The last event that an answer to it has held. */
    /* Its last accepted request, to recognise a retry and answer it alike. */
    uint64_t digest;
    int32_t status;
    int64_t told_before;
    struct rng generator; /* Of the policies that move for it; zeroed before the first. */
    char *chosen;         /* The commands of its last move if a policy made it, as JSON; or NULL. */
    char *answer; /* NULL where the state stays as it was answered, and can be written again. */
};

struct session_facts {
    char game[GAME_NAME_SIZE];
    bool is_party;
    bool secret;   /* The server chose the seed. */
    bool uploaded; /* A client wrote the game, or some of its text. */
    uint64_t seed;
    double pace;
    int64_t ended;      /* In Unix seconds, or 0. */
    int64_t touched;    /* When it last changed, likewise. */
    char link[ID_SIZE]; /* A battle's party, or the battle that a party is in; or empty. */
    struct player_facts players[VIEWPOINTS];
};

/* It owns all that it points to. */
struct record {
    char id[ID_SIZE];
    int64_t number;
    struct game_version *version;
    struct session_facts facts;
    const struct backend *backend;
    struct fray_battle *battle;
    bool running; /* It moves by itself, so a new server must resume it. */
    bool is_new;
    /* When writing, only what was added since the last time; all the events if `shortened`. */
    struct history history;
    struct writer log;
};

void facts_copy(struct session_facts *copy, const struct session_facts *facts);
void record_release(struct record *record);

void record_write(const struct record *record, struct database *database);
/* Fills a record that has its id. It stays without a battle if there is no such session. */
void record_read(struct record *record, struct game_versions *versions, struct database *database);
/* Returns whether there was such a session, and it had not ended. */
bool record_delete(const char *id, struct database *database);

#endif
