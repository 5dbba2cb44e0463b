/* A request on its way through a route, and the handlers of the routes. */
#ifndef SERVER_ROUTES_CALL_H
#define SERVER_ROUTES_CALL_H

#include "server/routes/body.h"
#include "server/routes/offload.h"
#include "server/routes/pieces.h"
#include "server/routes/service.h"
#include "server/routes/session_request.h"

enum { ARGUMENT_LIMIT = 2, ARGUMENT_SIZE = 80, LOCATION_SIZE = 128 };

struct call {
    struct exchange exchange;

    /* All that follows is zeroed between requests. */
    struct service *service;
    const struct route *route;
    char arguments[ARGUMENT_LIMIT][ARGUMENT_SIZE]; /* The segments that the path leaves open. */
    uint64_t client;
    uint64_t start;
    struct node body;
    struct parsing parsing;
    struct waiter waiter;
    struct offload offload;
    struct session_request request;
    void *progress;       /* The handler's own; it is freed with the call. */
    struct claim *claim;  /* On its idempotency key. */
    struct pieces pieces; /* Of a batch. */

    int status;
    const char *content_type; /* NULL for JSON. */
    char location[LOCATION_SIZE];
    bool must_commit; /* The answer waits for, and shares the fate of, the writes so far. */
    struct store_task commit;
};

/* Runs the handler again. */
void call_resume(struct call *call);
/* Counts the call as answered and releases what it holds; it then belongs to a stream. */
void call_detach(struct call *call);
/* Whether the server is stopping, and has no client left to answer. */
bool call_is_cut_off(const struct call *call);

/* idempotency.c */
/* REPLY_OK lets the handler run, unless the key's answer is known: then the call has a `status`. */
enum reply claim_key(struct call *call);
/* Stores the answer under the key, if the call succeeded, and lets others try the key. */
void claim_settle(struct call *call);
/* On the store's thread: notes that the answer is stored in pieces. Returns the key for those. */
const char *claim_store_key(const struct claim *claim, struct database *database);

/* sessions.c */
enum reply create_session(struct call *call);
enum reply show_session(struct call *call);
enum reply delete_session(struct call *call);
enum reply command_session(struct call *call);
enum reply fork_session(struct call *call);
enum reply export_log(struct call *call);
enum reply list_party_options(struct call *call);
/* The call's request, filled in from the path, the query and the headers. */
struct session_request *call_request(struct call *call);
/* The event that "after" or else `header` names; `otherwise` without either. -1 with a problem. */
int64_t call_read_after(struct call *call, const char *header, int64_t otherwise);

/* advice.c */
enum reply advise_seat(struct call *call);
enum reply show_odds(struct call *call);

/* stream.c */
enum reply stream_events(struct call *call);
/* Turns a temporary refusal of a browser's EventSource into an answer that makes it retry. */
void stream_put_off(struct call *call);

/* batch.c */
enum reply run_batch(struct call *call);

/* games.c */
enum reply list_games(struct call *call);
enum reply show_game(struct call *call);
enum reply list_rows(struct call *call);
enum reply show_file(struct call *call);
/* The game that the path names, or NULL with a problem. */
struct listing *call_listing(struct call *call);

/* story.c */
enum reply check_game(struct call *call);
enum reply show_story(struct call *call);
enum reply list_fights(struct call *call);
enum reply list_game_parties(struct call *call);
enum reply show_game_party(struct call *call);
enum reply read_save(struct call *call);

/* uploads.c */
enum reply upload_game(struct call *call);
enum reply reload_game(struct call *call);
enum reply delete_game(struct call *call);

/* jobs.c */
enum reply submit_job(struct call *call);
enum reply show_job(struct call *call);
enum reply show_job_result(struct call *call);
enum reply cancel_job(struct call *call);
enum reply delete_job(struct call *call);

/* pages.c */
enum reply show_page(struct call *call);
enum reply show_about(struct call *call);

/* workbench.c */
enum reply trade_key(struct call *call);
enum reply show_folder(struct call *call);
enum reply list_projects(struct call *call);
enum reply open_project(struct call *call);
enum reply refresh_project(struct call *call);
enum reply forget_project(struct call *call);
enum reply show_picture(struct call *call);
enum reply list_results(struct call *call);
enum reply keep_result(struct call *call);
enum reply drop_result(struct call *call);

/* operation.c */
enum reply show_health(struct call *call);
enum reply show_metrics(struct call *call);
enum reply show_openapi(struct call *call);

#endif
