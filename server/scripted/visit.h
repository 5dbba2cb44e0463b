/* A scripted battle's stay in a worker, which lasts for one call of the back end. */
#ifndef SERVER_SCRIPTED_VISIT_H
#define SERVER_SCRIPTED_VISIT_H

#include "server/scripted/battle.h"

/* Set the first three members, and zero the rest. */
struct visit {
    struct live_battle *battle;
    const atomic_bool *stop;
    struct problem *problem;

    bool hurried; /* Nobody will watch the time between two decisions. */
    struct script_worker *worker;
    bool in_step; /* The worker stands where the battle's inputs end. */
};

/* Starts a new battle, and plays it up to its first decision. */
bool visit_start(struct visit *visit);
/* Gives the battle a request, which is taken over, and plays up to the next decision. */
bool visit_submit(struct visit *visit, json_t *request);
/* Ends the stay. Returns `succeeded`, unless what the party now is could not be learned. */
bool visit_end(struct visit *visit, bool succeeded);

#endif
