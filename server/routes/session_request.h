/* One request about one session, whether it came alone or in a batch. */
#ifndef SERVER_ROUTES_SESSION_REQUEST_H
#define SERVER_ROUTES_SESSION_REQUEST_H

#include "server/routes/routes.h"
#include "server/session/task.h"

struct session_request {
    struct call *call;
    struct problem *problem;
    const char *id, *token, *fields;
    bool for_party;
    bool deletes; /* It may open a session that is damaged, or withheld by another. */
    bool quiet;   /* A creation or a fork writes no answer, as a move will follow. */

    struct session *session; /* Held. */
    struct session *battle;  /* Held: the one that a party says it is in. */
    bool withholds;          /* Until it is closed. */
    uint64_t deadline;       /* For a battle that steps and steps, in the loop's time. */
    int viewpoint;
    bool owns;                 /* It may fork, export and delete. */
    struct session_task *task; /* Of the kind that the request's function starts. */
    bool accepted;             /* The session has changed, and only the answer is left to do. */
    int64_t time;              /* The battle's, when it accepted. */
    /* The game is held while a set-up's save or party is looked up. `setup` has the outcome. */
    struct game_version *version;
    struct story *story;
    json_t *setup;
};

/* Finds the session, and who is asking. REPLY_OK means that it has. */
enum reply request_open(struct session_request *request);
/* The same, once the session is not busy. If that takes too long, it fails unless `accepted`. */
enum reply request_open_idle(struct session_request *request);
/* The same, for what only the owner may do until the session has ended. */
enum reply request_open_as_owner(struct session_request *request, const char *action);
/* Raises a problem unless the client owns the session, or the session has ended. */
bool request_check_owner(struct session_request *request, const char *action);
/* Raises a problem unless there is room for one more battle on timers. */
bool request_check_timers(const struct session_request *request);
/* The pool for a task on that back end, or NULL with a problem if it may not run now. */
struct task_pool *request_find_pool(const struct session_request *request,
                                    const struct backend *backend,
                                    const struct session_facts *facts);
/* Call it before the request changes its session. */
void request_withhold(struct session_request *request);
void request_close(struct session_request *request);

/* The viewpoint of whoever holds no token. */
int request_default_viewpoint(const struct session *session);

/* state.c */
bool request_check_fields(const struct session_request *request, const struct codec *codec);
/* Writes the members of the state, with the events behind `after`, into an open object. */
void request_write_members(const struct session_request *request, struct writer *writer,
                           int64_t after);
/* Adds the state to the call's answer, and returns where in it the state begins. */
size_t request_write_state(const struct session_request *request, int64_t after);

/* sessions.c */
enum reply request_delete(struct session_request *request);

/* create.c */
enum reply request_create(struct session_request *request, const struct node *sent);
enum reply request_fork(struct session_request *request, const struct node *body);

/* story.c: sets the request's `setup`, off the loop. */
enum reply request_expand_setup(struct session_request *request, const struct node *setup);

/* command.c */
int request_seat(const struct session_request *request);
/* Raises a problem if the battle has several seats, and the client has none of them. */
bool request_check_seat(const struct session_request *request);
/* Gives a policy's move the rolls that it would have in a study of the battle's seed. */
void request_seed_move(const struct session_request *request, struct move *move);
#define MOVE_FIELDS "commands", "policy", "finish"
#define COMMAND_FIELDS "seq", MOVE_FIELDS
enum reply request_command(struct session_request *request, const struct node *body);

#endif
