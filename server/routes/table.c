/* Every route. A test holds this table against proto/openapi.json. The first match wins. */
#include "server/routes/call.h"

#define CREATES (ROUTE_JSON | ROUTE_IDEMPOTENT)
#define PRIVATE_JSON (ROUTE_PRIVATE | ROUTE_JSON)
#define PROJECT "/v1/workbench/projects/{name}"

static const char *const none[] = { NULL };
static const char *const fields[] = { "fields", NULL };
static const char *const recent[] = { "fields", "after", NULL };
static const char *const rendering[] = { "format", "partial", "command", NULL };
static const char *const path[] = { "path", NULL };
static const char *const picture[] = { "kind", "name", NULL };
static const char *const seat[] = { "seat_token", NULL };
static const char *const acting[] = { "fields", "seat_token", NULL };
static const char *const reading[] = { "fields", "seat_token", "after", NULL };
static const char *const streaming[] = { "fields", "seat_token", "after", "access_token", NULL };

/* clang-format off */
const struct route routes[] = {
    { HTTP_POST,   "/v1/battles/{id}/commands", command_session,    ROUTE_JSON,               acting },
    { HTTP_POST,   "/v1/battles",               create_session,     CREATES,                  fields },
    { HTTP_GET,    "/v1/battles/{id}",          show_session,       0,                        reading },
    { HTTP_DELETE, "/v1/battles/{id}",          delete_session,     0,                        seat },
    { HTTP_POST,   "/v1/battles/{id}/fork",     fork_session,       CREATES,                  acting },
    { HTTP_POST,   "/v1/battles/{id}/advice",   advise_seat,        ROUTE_JSON,               seat },
    { HTTP_POST,   "/v1/battles/{id}/odds",     show_odds,          ROUTE_JSON,               seat },
    { HTTP_GET,    "/v1/battles/{id}/events",   stream_events,      0,                        streaming },
    { HTTP_GET,    "/v1/battles/{id}/log",      export_log,         0,                        seat },
    { HTTP_POST,   "/v1/batch",                 run_batch,          CREATES,                  none },

    { HTTP_POST,   "/v1/parties",               create_session,     ROUTE_PARTY | CREATES,    fields },
    { HTTP_GET,    "/v1/parties/{id}",          show_session,       ROUTE_PARTY,              recent },
    { HTTP_DELETE, "/v1/parties/{id}",          delete_session,     ROUTE_PARTY,              none },
    { HTTP_POST,   "/v1/parties/{id}/commands", command_session,    ROUTE_PARTY | ROUTE_JSON, fields },
    { HTTP_POST,   "/v1/parties/{id}/fork",     fork_session,       ROUTE_PARTY | CREATES,    fields },
    { HTTP_GET,    "/v1/parties/{id}/options",  list_party_options, ROUTE_PARTY,              none },

    { HTTP_GET,    "/v1/games",                 list_games,         0,                        none },
    { HTTP_GET,    "/v1/games/{name}",          show_game,          0,                        none },
    { HTTP_PUT,    "/v1/games/{name}",          upload_game,        ROUTE_UPLOAD,             none },
    { HTTP_DELETE, "/v1/games/{name}",          delete_game,        0,                        none },
    { HTTP_POST,   "/v1/games/{name}/reload",   reload_game,        ROUTE_JSON,               none },
    { HTTP_GET,    "/v1/games/{name}/check",    check_game,         0,                        none },
    { HTTP_GET,    "/v1/games/{name}/files/{file}", show_file,      0,                        none },
    { HTTP_GET,    "/v1/games/{name}/story",    show_story,         0,                        none },
    { HTTP_GET,    "/v1/games/{name}/fights",   list_fights,        0,                        none },
    { HTTP_GET,    "/v1/games/{name}/parties",  list_game_parties,  0,                        none },
    { HTTP_GET,    "/v1/games/{name}/parties/{which}", show_game_party, 0,                    none },
    { HTTP_POST,   "/v1/games/{name}/saves",    read_save,          0,                        none },
    { HTTP_GET,    "/v1/games/{name}/{table}",  list_rows,          0,                        none },

    { HTTP_POST,   "/v1/jobs",                  submit_job,         CREATES,                  none },
    { HTTP_GET,    "/v1/jobs/{id}",             show_job,           0,                        none },
    { HTTP_DELETE, "/v1/jobs/{id}",             delete_job,         0,                        none },
    { HTTP_POST,   "/v1/jobs/{id}/cancel",      cancel_job,         ROUTE_JSON,               none },
    { HTTP_GET,    "/v1/jobs/{id}/result",      show_job_result,    0,                        rendering },

    { HTTP_POST,   "/v1/workbench/token",       trade_key,          PRIVATE_JSON | ROUTE_PUBLIC, none },
    { HTTP_GET,    "/v1/workbench/folders",     show_folder,        ROUTE_PRIVATE,            path },
    { HTTP_GET,    "/v1/workbench/projects",    list_projects,      ROUTE_PRIVATE,            none },
    { HTTP_POST,   "/v1/workbench/projects",    open_project,       PRIVATE_JSON,             none },
    { HTTP_DELETE, PROJECT,                     forget_project,     ROUTE_PRIVATE,            none },
    { HTTP_POST,   PROJECT "/refresh",          refresh_project,    PRIVATE_JSON,             none },
    { HTTP_GET,    "/v1/workbench/projects/{game}/pictures", show_picture, ROUTE_PRIVATE,            picture },
    { HTTP_GET,    PROJECT "/results",          list_results,       ROUTE_PRIVATE,            none },
    { HTTP_PUT,    PROJECT "/results/{id}",     keep_result,        PRIVATE_JSON,             none },
    { HTTP_DELETE, PROJECT "/results/{id}",     drop_result,        ROUTE_PRIVATE,            none },

    { HTTP_GET,    "/",                         show_page,          ROUTE_PUBLIC,             none },
    { HTTP_GET,    "/app/{file}",               show_page,          ROUTE_PUBLIC,             none },
    { HTTP_GET,    "/v1/about",                 show_about,         ROUTE_PUBLIC,             none },
    { HTTP_GET,    "/healthz",                  show_health,        ROUTE_PUBLIC,             none },
    { HTTP_GET,    "/metrics",                  show_metrics,       0,                        none },
    { HTTP_GET,    "/openapi.json",             show_openapi,       ROUTE_PUBLIC,             none },
    { 0 },
};
/* clang-format on */

_Static_assert(COUNT_OF(routes) <= ROUTE_ROOM, "struct traffic has a row for each route");
