#include "server/routes/call.h"

#include <inttypes.h>
#include <stdlib.h>
#include <utlist.h>

#define STREAM_TYPE "text/event-stream"

enum { CHUNK_SIZE = 16 * 1024, QUIET_SECONDS = 15 };

/* What tells one snapshot from the next. */
struct moment {
    int64_t event, seq, slots;
};

struct stream {
    struct streams *all;
    struct session_request request;
    struct waiter watcher;
    struct history_cursor cursor;
    int64_t after;       /* The last event that the client has. */
    struct moment shown; /* By the last snapshot. */
    int quiet_seconds;
    struct stream *prev, *next;
};

static void write_frame(struct writer *writer, const struct history_cursor *event)
{
    const char *type = event->json + strlen(EVENT_START);

    text_add(writer, "id: ");
    write_int(writer, event->id);
    text_add(writer, "\nevent: ");
    write_raw(writer, type, strcspn(type, "\""));
    text_add(writer, "\ndata: ");
    write_raw(writer, event->json, event->size);
    text_add(writer, "\n\n");
}

static void write_gap(struct writer *writer, int64_t first, int64_t last)
{
    write_format(writer,
                 "id: %" PRId64 "\nevent: gap\ndata: {\"type\":\"gap\",\"first\":%" PRId64
                 ",\"last\":%" PRId64 "}\n\n",
                 last, first, last);
}

/* Returns whether that was all. */
static bool write_events(struct stream *stream, struct writer *writer)
{
    int64_t published = stream->request.session->published[stream->request.viewpoint];
    struct history_cursor *cursor = &stream->cursor;

    while (writer->size < CHUNK_SIZE) {
        if (cursor->id >= published || !history_next(cursor))
            return true;
        if (cursor->id > published) {
            /* It has jumped over forgotten events, to one that is not stored yet. */
            *cursor = history_seek(cursor->history, cursor->viewpoint, stream->after);
            return true;
        }
        if (cursor->id > stream->after + 1)
            write_gap(writer, stream->after + 1, cursor->id - 1);
        if (cursor->id > stream->after)
            write_frame(writer, cursor);
        stream->after = LARGER(stream->after, cursor->id);
    }
    return false;
}

static bool is_settled(const struct session *session)
{
    return !session->saves && !session->withheld;
}

/* For a client that asked for `fields`, after each run of events and when the request changes. */
static void write_snapshot(struct stream *stream, struct writer *writer)
{
    const struct session *session = stream->request.session;
    const struct fray_battle *battle = session->record.battle;
    int viewpoint = stream->request.viewpoint;

    if (!stream->request.fields || !is_settled(session))
        return;
    struct moment now = {
        .event = stream->cursor.id,
        .seq = session->record.facts.players[viewpoint].seq,
        .slots = viewpoint == SPECTATOR
                     ? battle->awaited != 0
                     : (int64_t)session->record.backend->slots(battle, viewpoint),
    };

    if (memcmp(&now, &stream->shown, sizeof now) == 0)
        return;
    stream->shown = now;
    text_add(writer, "event: snapshot\ndata: {");
    request_write_members(&stream->request, writer, INT64_MAX);
    text_add(writer, "}\n\n");
}

static void feed(struct stream *stream)
{
    struct exchange *exchange = &stream->request.call->exchange;
    struct session *session = stream->request.session;
    bool caught_up = session_is_gone(session);

    session_save_events(session);
    while (!caught_up && http_stream_ready(exchange)) {
        caught_up = write_events(stream, &exchange->answer);
        if (caught_up)
            write_snapshot(stream, &exchange->answer);
        if (exchange->answer.size)
            stream->quiet_seconds = 0;
        http_stream_write(exchange);
    }
    if (session_is_gone(session) ||
        (caught_up && session->record.facts.ended && is_settled(session)))
        http_stream_end(exchange);
    else
        wait_in(&session->watchers, &stream->watcher);
}

static void on_change(struct waiter *watcher)
{
    feed(CONTAINER_OF(watcher, struct stream, watcher));
}

static void on_drained(struct exchange *exchange)
{
    feed(((struct call *)exchange)->progress);
}

static void on_closed(struct exchange *exchange)
{
    struct stream *stream = ((struct call *)exchange)->progress;

    wait_cancel(&stream->watcher);
    session_release(stream->request.session);
    DL_DELETE(stream->all->list, stream);
    stream->all->count--;
    free(stream);
}

void streams_keep_alive(struct streams *streams)
{
    for (struct stream *stream = streams->list; stream; stream = stream->next) {
        struct exchange *exchange = &stream->request.call->exchange;

        if (++stream->quiet_seconds < QUIET_SECONDS || !http_stream_ready(exchange))
            continue;
        stream->quiet_seconds = 0;
        text_add(&exchange->answer, ":\n\n");
        http_stream_write(exchange);
    }
}

static void open_stream(struct call *call, int64_t after)
{
    struct history *history = &call->request.session->record.history;
    struct stream *stream = memory_new(1, sizeof *stream);

    *stream = (struct stream){
        .all = &call->service->streams,
        .request = call->request,
        .watcher.resume = on_change,
        .cursor = history_seek(history, call->request.viewpoint, after),
        .after = after,
        .shown.event = -1,
    };
    session_hold(stream->request.session);
    DL_APPEND(stream->all->list, stream);
    stream->all->count++;
    call_detach(call);
    call->progress = stream;
    call->exchange.on_drained = on_drained;
    call->exchange.on_closed = on_closed;
    http_add_header(&call->exchange, "X-Accel-Buffering", "no"); /* Or nginx holds events back. */
    http_stream(&call->exchange, STREAM_TYPE);
    feed(stream);
}

/* An EventSource gives up for good at any status but 200. */
void stream_put_off(struct call *call)
{
    struct exchange *exchange = &call->exchange;
    const char *agent = http_header(exchange, "User-Agent");
    const char *accepted = http_header(exchange, "Accept");

    if (!agent || !strstr(agent, "Mozilla/") || !accepted || strcmp(accepted, STREAM_TYPE) != 0)
        return;
    exchange->answer.size = 0;
    write_format(&exchange->answer, ": %s\nretry: 1000\n", exchange->problem.detail);
    call->status = 200;
    call->content_type = STREAM_TYPE;
}

enum reply stream_events(struct call *call)
{
    struct session_request *request = call_request(call);
    int64_t after = call_read_after(call, "Last-Event-ID", 0);
    enum reply opened = after < 0 ? REPLY_FAILED : request_open(request);

    if (opened != REPLY_OK)
        return opened;
    const struct record *record = &request->session->record;

    /* This is what stops a browser's EventSource from connecting again. */
    if ((record->facts.ended && after >= record->history.counts[request->viewpoint]) ||
        http_is_abandoned(&call->exchange))
        return REPLY_NO_CONTENT;
    if (call->service->streams.count >= call->service->limits.streams)
        return REFUSE(request->problem, PROBLEM_BUSY,
                      "the server has as many streams as it allows");
    open_stream(call, after);
    return REPLY_STREAMING;
}
