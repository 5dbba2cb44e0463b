/* The routes of battles and parties. */
#include "server/routes/call.h"

#include <stdio.h>
#include <stdlib.h>

enum { ID_DIGITS = 18 };

struct session_request *call_request(struct call *call)
{
    struct exchange *exchange = &call->exchange;

    if (!call->request.call) {
        const char *token = http_header(exchange, "Seat-Token");

        call->request = (struct session_request){
            .call = call,
            .problem = &exchange->problem,
            .id = call->arguments[0],
            .token = token ? token : http_query(exchange, "seat_token"),
            .fields = http_query(exchange, "fields"),
            .for_party = call->route->traits & ROUTE_PARTY,
        };
    }
    return &call->request;
}

int64_t call_read_after(struct call *call, const char *header, int64_t otherwise)
{
    const char *resumed = header ? http_header(&call->exchange, header) : NULL;
    const char *text = resumed && *resumed ? resumed : http_query(&call->exchange, "after");

    if (!text)
        return otherwise;
    size_t length = strspn(text, "0123456789");

    if (length && length <= ID_DIGITS && !text[length])
        return strtoll(text, NULL, 10);
    problem_raise(&call->exchange.problem, PROBLEM_MALFORMED,
                  "%s must be the number of an event, not \"%.60s\"",
                  text == resumed ? header : "after", text);
    return -1;
}

static int locate(struct call *call, int status)
{
    const struct session_request *request = &call->request;

    if (status)
        snprintf(call->location, sizeof call->location, "/v1/%s/%s",
                 request->for_party ? "parties" : "battles", request->session->record.id);
    return status;
}

int create_session(struct call *call)
{
    return locate(call, request_create(call_request(call), &call->body));
}

int fork_session(struct call *call)
{
    return locate(call, request_fork(call_request(call), &call->body));
}

int command_session(struct call *call)
{
    if (!read_object(&call->body, WORDS(COMMAND_FIELDS)))
        return 0;
    return request_command(call_request(call), &call->body);
}

int show_session(struct call *call)
{
    struct session_request *request = call_request(call);

    if (!request_open(request))
        return 0;
    int64_t told = request->session->record.facts.players[request->viewpoint].told;
    int64_t after = call_read_after(call, NULL, told);

    if (after < 0)
        return 0;
    request_write_state(request, after);
    return 200;
}

int delete_session(struct call *call)
{
    struct session_request *request = call_request(call);

    if (!request_open(request) || !request_check_owner(request, "delete it"))
        return 0;
    if (request->for_party && *request->session->record.facts.link)
        return problem_raise(request->problem, PROBLEM_CONFLICT,
                             "the party is in a battle; finish or delete that first");
    session_delete(request->session);
    return 204;
}

int export_log(struct call *call)
{
    struct session_request *request = call_request(call);

    if (!request_open_idle(request) || !request_check_owner(request, "read its log"))
        return 0;
    const struct record *record = &request->session->record;

    if (record->facts.secret && !record->battle->outcome)
        return problem_raise(request->problem, PROBLEM_FORBIDDEN,
                             "the log holds the seed, which is secret until the battle ends");
    write_raw(&call->exchange.answer, record->log.bytes, record->log.size);
    log_end(&call->exchange.answer, record->battle, request->session->wait == FRAY_WAIT_TIME);
    return 200;
}

int list_party_options(struct call *call)
{
    struct session_request *request = call_request(call);

    if (!request_open_idle(request))
        return 0;
    const struct record *record = &request->session->record;

    record->version->codec->parties->write_options(&call->exchange.answer, record->battle);
    return 200;
}
