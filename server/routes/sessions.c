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

static enum reply locate(struct call *call, enum reply reply)
{
    const struct session_request *request = &call->request;

    if (reply == REPLY_CREATED)
        snprintf(call->location, sizeof call->location, "/v1/%s/%s",
                 request->for_party ? "parties" : "battles", request->session->record.id);
    return reply;
}

enum reply create_session(struct call *call)
{
    return locate(call, request_create(call_request(call), &call->body));
}

enum reply fork_session(struct call *call)
{
    return locate(call, request_fork(call_request(call), &call->body));
}

enum reply command_session(struct call *call)
{
    if (!read_object(&call->body, WORDS(COMMAND_FIELDS)))
        return REPLY_FAILED;
    return request_command(call_request(call), &call->body);
}

enum reply show_session(struct call *call)
{
    struct session_request *request = call_request(call);
    enum reply opened = request_open(request);

    if (opened != REPLY_OK)
        return opened;
    int64_t told = request->session->record.facts.players[request->viewpoint].told;
    int64_t after = call_read_after(call, NULL, told);

    if (after < 0)
        return REPLY_FAILED;
    request_write_state(request, after);
    return REPLY_OK;
}

enum reply request_delete(struct session_request *request)
{
    request->deletes = true;
    enum reply opened = request_open(request);

    if (opened != REPLY_OK)
        return opened;
    bool is_sound = request->session->phase != SESSION_DAMAGED;

    if (is_sound && !request_check_owner(request, "delete it"))
        return REPLY_FAILED;
    if (is_sound && request->for_party && *request->session->record.facts.link)
        return REFUSE(request->problem, PROBLEM_CONFLICT,
                      "the party is in a battle; finish or delete that first");
    session_delete(request->session);
    return REPLY_NO_CONTENT;
}

enum reply delete_session(struct call *call)
{
    return request_delete(call_request(call));
}

enum reply export_log(struct call *call)
{
    struct session_request *request = call_request(call);
    enum reply opened = request_open_as_owner(request, "read its log");

    if (opened != REPLY_OK)
        return opened;
    const struct record *record = &request->session->record;

    if (record->facts.secret && !record->battle->outcome)
        return REFUSE(request->problem, PROBLEM_FORBIDDEN,
                      "the log holds the seed, which is secret until the battle ends");
    write_raw(&call->exchange.answer, record->log.bytes, record->log.size);
    log_end(&call->exchange.answer, record->battle, request->session->wait == FRAY_WAIT_TIME);
    return REPLY_OK;
}

enum reply list_party_options(struct call *call)
{
    struct session_request *request = call_request(call);
    enum reply opened = request_open_idle(request);

    if (opened != REPLY_OK)
        return opened;
    const struct record *record = &request->session->record;

    record->backend->write_party_options(&call->exchange.answer, record->battle);
    return REPLY_OK;
}
