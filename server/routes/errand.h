/*
 * One request about one session, whether it came alone or in a batch. The functions that return a
 * status follow the contract of a route's handler: 0 means a problem or a wait, and after a wait
 * the same function is called again.
 */
#ifndef SERVER_ROUTES_ERRAND_H
#define SERVER_ROUTES_ERRAND_H

#include "server/session/thought.h"

struct errand {
    struct call *call;
    struct problem *problem;
    const char *id, *token, *fields;
    bool for_party;

    struct session *session; /* Held. */
    int viewpoint;
    bool owns; /* It may fork, export and delete. */
    struct thought *thought;
    bool accepted; /* The session has changed, and only the answer is left to do. */
    int64_t time;  /* The battle's, when it accepted. */
};

/* Finds the session, and who is asking. False means a problem or a wait. */
bool errand_open(struct errand *errand);
/* The same, and waits until the session is not busy. */
bool errand_open_idle(struct errand *errand);
/* Raises a problem unless the client owns the session, or the session has ended. */
bool errand_check_owner(struct errand *errand, const char *deed);
/* Raises a problem unless there is room for one more battle on timers. */
bool errand_check_timers(const struct errand *errand);
void errand_close(struct errand *errand);

/* The viewpoint of whoever holds no token. */
int errand_default_viewpoint(const struct session *session);

/* state.c */
bool errand_check_fields(const struct errand *errand, const struct codec *codec);
/* Writes the members of the state, with the events behind `after`, into an open object. */
void errand_write_members(const struct errand *errand, struct writer *writer, int64_t after);
/* Adds the state to the call's answer, and returns where in it the state begins. */
size_t errand_write_state(const struct errand *errand, int64_t after);

/* create.c */
int errand_create(struct errand *errand, const struct node *setup);
int errand_fork(struct errand *errand, const struct node *request);

/* command.c */
#define COMMAND_FIELDS "seq", "commands", "policy", "finish"
int errand_command(struct errand *errand, const struct node *request);

#endif
