/* From a request to its handler, and from the handler's status to an answer. */
#include "server/base/errors.h"
#include "server/base/reserve.h"
#include "server/routes/call.h"

#include <stdio.h>
#include <stdlib.h>

/* The body of a refused request is still read if it is small, to keep the connection. */
#define REFUSED_BODY_BYTES (16 * KIB)

static bool matches(struct call *call, const char *pattern)
{
    const char *path = call->exchange.path;
    int count = 0;

    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        size_t length = strcspn(path, "/");

        if (!length || length >= ARGUMENT_SIZE)
            return false;
        memcpy(call->arguments[count], path, length);
        call->arguments[count++][length] = '\0';
        path += length;
        pattern = strchr(pattern, '}') + 1;
    }
    return !*path;
}

/* The end of the table if there is none. */
static const struct route *find_route(struct call *call, llhttp_method_t method)
{
    const struct route *route = routes;

    if (method == HTTP_HEAD)
        method = HTTP_GET;
    while (route->path && (route->method != method || !matches(call, route->path)))
        route++;
    return route;
}

static void refuse_unrouted(struct call *call)
{
    static const llhttp_method_t methods[] = { HTTP_GET, HTTP_HEAD, HTTP_POST, HTTP_PUT,
                                               HTTP_DELETE };
    struct exchange *exchange = &call->exchange;
    struct writer allowed = { 0 };

    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (find_route(call, methods[i])->path)
            write_format(&allowed, "%s%s", allowed.size ? ", " : "",
                         llhttp_method_name(methods[i]));
    }
    if (allowed.size) {
        http_add_header(exchange, "Allow", writer_text(&allowed));
        problem_raise(&exchange->problem, PROBLEM_WRONG_METHOD, "this path takes %s, not %s",
                      allowed.bytes, llhttp_method_name(exchange->method));
    }
    problem_raise(&exchange->problem, PROBLEM_NOT_FOUND,
                  "there is no such route; /openapi.json lists them");
    text_release(&allowed);
}

static bool check_route(struct call *call)
{
    struct exchange *exchange = &call->exchange;

    if (!call->route->path) {
        refuse_unrouted(call);
        return false;
    }
    if (call->route->traits & ROUTE_PRIVATE && !call->service->workbench)
        return problem_raise(&exchange->problem, PROBLEM_NOT_FOUND,
                             "only fray open has this route; a shared server shows no folders");
    const char *unknown = http_unknown_query(exchange, call->route->query);

    return !unknown || problem_raise(&exchange->problem, PROBLEM_UNKNOWN_FIELD,
                                     "unknown query parameter \"%.60s\"", unknown);
}

/* A proxy that does not know the node that a request names may send it anywhere. */
static bool check_node(struct call *call)
{
    const char *own = call->service->sessions.node;
    const char *named = *own ? http_header(&call->exchange, "Fray-Node") : NULL;

    return !named || strcmp(named, own) == 0 ||
           problem_raise(&call->exchange.problem, PROBLEM_NOT_FOUND,
                         "there is no node \"%.60s\" here; this is node %s", named, own);
}

/* Without memory, clients can still make room, and the operator can see what is wrong. */
static bool check_memory(struct call *call)
{
    const struct route *route = call->route;

    return route->method == HTTP_DELETE || route->handle == show_metrics ||
           route->handle == show_health || reserve_check(&call->exchange.problem);
}

static uint64_t admit(void *context, struct exchange *exchange)
{
    struct service *service = context;
    struct call *call = (struct call *)exchange;

    call->service = service;
    call->route = find_route(call, exchange->method);
    unsigned traits = call->route->traits;

    /* A browser sends no token with a preflight. */
    if (!access_admit_page(&service->access, exchange) || exchange->method == HTTP_OPTIONS)
        return REFUSED_BODY_BYTES;
    if (!(traits & ROUTE_PUBLIC) && !access_admit_client(&service->access, exchange, &call->client))
        return REFUSED_BODY_BYTES;
    if (!check_route(call) || !check_node(call) || !check_memory(call))
        return REFUSED_BODY_BYTES;
    return traits & ROUTE_UPLOAD ? service->limits.game_bytes : service->limits.body_bytes;
}

static void count_answer(struct call *call)
{
    struct traffic *traffic = &call->service->traffic;

    traffic->answers[call->route - routes][call->status / 100]++;
    histogram_add(&traffic->times, uv_hrtime() - call->start);
}

static void clear(struct call *call)
{
    request_close(&call->request);
    pieces_release(&call->pieces);
    body_release(call);
    free(call->progress);
    memset(&call->service, 0, sizeof *call - offsetof(struct call, service));
}

bool call_is_cut_off(const struct call *call)
{
    return call->service->http.draining && http_is_abandoned(&call->exchange);
}

void call_detach(struct call *call)
{
    call->status = 200;
    count_answer(call);
    clear(call);
}

static void write_refusal(struct call *call)
{
    struct exchange *exchange = &call->exchange;
    const struct route *route = call->route;
    char during[LOCATION_SIZE] = "a request for no route";

    if (route->path)
        snprintf(during, sizeof during, "%s %s", llhttp_method_name(route->method), route->path);
    error_log(during, &exchange->problem);
    exchange->answer.size = 0;
    http_write_problem(&exchange->answer, &exchange->problem);
    call->status = problem_status(&exchange->problem);
    call->content_type = "application/problem+json";
    call->location[0] = '\0';
    if (call->status == 503)
        http_add_header(exchange, "Retry-After", "1");
    if (call->status == 503 && route->handle == stream_events)
        stream_put_off(call);
}

static void send_answer(struct call *call)
{
    struct exchange *exchange = &call->exchange;

    /* Only a request that has changed nothing can still be refused. */
    if (exchange->method == HTTP_GET)
        http_claim_room(exchange, exchange->answer.size, &exchange->problem);
    if (exchange->problem.kind)
        write_refusal(call);
    if (*call->location)
        http_add_header(exchange, "Location", call->location);
    if (call->status != 204 && (!call->content_type || exchange->problem.kind))
        text_add(&exchange->answer, "\n");
    int status = call->status;
    const char *content_type = call->content_type ? call->content_type : "application/json";

    count_answer(call);
    clear(call);
    http_send(exchange, status, content_type);
}

static void on_commit(struct store_task *commit, const struct problem *failure)
{
    struct call *call = CONTAINER_OF(commit, struct call, commit);

    if (failure)
        call->exchange.problem = *failure;
    send_answer(call);
}

static void conclude(struct call *call)
{
    claim_settle(call);
    request_close(&call->request);
    if (!call->must_commit || call->exchange.problem.kind) {
        send_answer(call);
        return;
    }
    call->commit.done = on_commit;
    store_write(&call->service->store, &call->commit);
}

void call_resume(struct call *call)
{
    enum reply reply = body_read(call);

    if (reply == REPLY_OK)
        reply = claim_key(call);
    if (reply == REPLY_OK)
        reply = call->status ? (enum reply)call->status : call->route->handle(call);
    if (reply == REPLY_WAITING || reply == REPLY_STREAMING)
        return;
    call->status = (int)reply;
    conclude(call);
}

static void on_woken(struct waiter *waiter)
{
    call_resume(CONTAINER_OF(waiter, struct call, waiter));
}

static void handle(void *context, struct exchange *exchange)
{
    struct call *call = (struct call *)exchange;

    call->service = context;
    call->start = uv_hrtime();
    call->waiter.resume = on_woken;
    if (!call->route)
        call->route = find_route(call, (llhttp_method_t)-1);
    if (exchange->problem.kind) {
        send_answer(call);
    } else if (exchange->method == HTTP_OPTIONS) {
        access_answer_preflight(exchange);
        call->status = 204;
        send_answer(call);
    } else {
        call_resume(call);
    }
}

static void after_read(void *context)
{
    store_keep_up(&((struct service *)context)->store);
}

const struct http_service routes_service = { sizeof(struct call), admit, handle, after_read };
