#include "server/session/history.h"

#include "proto/view.h"
#include "server/platform/platform.h"

enum { LINE_END_SIZE = 2, FIRST_FRESH = 24, MOST_FRESH = 500, SEARCH_WINDOW = 256 };

static bool sees(int viewpoint, char digit)
{
    int hidden_from = digit - '0';

    return viewpoint == SPECTATOR ? !hidden_from : !(hidden_from >> viewpoint & 1);
}

static void forget(struct history *history, size_t size)
{
    struct writer *lines = &history->lines;

    lines->size -= size;
    if (lines->size)
        memmove(lines->bytes, lines->bytes + size, lines->size);
    history->saved = 0;
    history->shortened = true;
    history->cuts++;
}

static void keep_within_limit(struct history *history)
{
    struct writer *lines = &history->lines;

    if (lines->size <= history->limit)
        return;
    size_t kept = history->limit / 2 + 1;
    const char *cut = (char *)memchr(lines->bytes + lines->size - kept, '\n', kept) + 1;

    forget(history, (size_t)(cut - lines->bytes));
}

static char digit_of(const struct event *event)
{
    return (char)('0' + event->hidden_from % (1U << SEAT_LIMIT));
}

void history_settle(struct history *history)
{
    const struct event *events = (const void *)history->fresh.bytes;

    for (size_t i = 0; i < history->fresh.size / sizeof *events; i++) {
        write_event(&history->lines, history->game, &events[i]);
        write_raw(&history->lines, (char[]){ digit_of(&events[i]), '\n' }, LINE_END_SIZE);
    }
    text_release(&history->fresh);
    keep_within_limit(history);
}

static void add_fresh(struct history *history, const void *events, size_t size)
{
    if (!history->fresh.size)
        writer_reserve(&history->fresh, FIRST_FRESH * sizeof(struct event));
    write_raw(&history->fresh, events, size);
    if (history->fresh.size > MOST_FRESH * sizeof(struct event))
        history_settle(history);
}

static void take(struct sink *sink, const struct fray_battle *battle, const struct event *event)
{
    struct history *history = (struct history *)sink;

    history->game = battle->game;
    for (int viewpoint = 0; viewpoint < VIEWPOINTS; viewpoint++)
        history->counts[viewpoint] += sees(viewpoint, digit_of(event));
    add_fresh(history, event, sizeof *event);
}

void history_open(struct history *history, size_t limit)
{
    *history = (struct history){ .sink.take = take, .limit = limit };
}

void history_close(struct history *history)
{
    text_release(&history->lines);
    text_release(&history->fresh);
}

void history_append(struct history *history, const struct history *more)
{
    if (more->lines.size || more->shortened)
        history_settle(history);
    if (more->shortened)
        forget(history, history->lines.size);
    if (more->lines.size)
        write_raw(&history->lines, more->lines.bytes, more->lines.size);
    for (int viewpoint = 0; viewpoint < VIEWPOINTS; viewpoint++)
        history->counts[viewpoint] += more->counts[viewpoint];
    if (more->fresh.size) {
        history->game = more->game;
        add_fresh(history, more->fresh.bytes, more->fresh.size);
    }
}

bool history_is_sound(const struct history *history)
{
    const size_t start = strlen(EVENT_START);

    for (size_t at = 0, size = 0; at < history->lines.size; at += size + 1) {
        const char *line = history->lines.bytes + at;
        const char *end = memchr(line, '\n', history->lines.size - at);

        size = end ? (size_t)(end - line) : 0;
        if (size <= start || memcmp(line, EVENT_START, start) != 0 ||
            !memchr(line + start, '"', size - start) || end[-1] < '0' ||
            end[-1] >= '0' + (1 << SEAT_LIMIT))
            return false;
    }
    return true;
}

/* A window at a time, since ThreadSanitizer checks all the bytes that a search is given. */
static size_t line_start(const char *lines, size_t end)
{
    while (end) {
        size_t from = end > SEARCH_WINDOW ? end - SEARCH_WINDOW : 0;
        const char *before = platform_find_last(lines + from, '\n', end - from);

        if (before)
            return (size_t)(before + 1 - lines);
        end = from;
    }
    return 0;
}

/* From the end, as nearly every reader wants the latest few. */
struct history_cursor history_seek(struct history *history, int viewpoint, int64_t after)
{
    history_settle(history);
    const char *lines = history->lines.bytes;
    size_t offset = history->lines.size;
    int64_t id = history->counts[viewpoint];

    while (offset && id > after) {
        id -= sees(viewpoint, lines[offset - LINE_END_SIZE]);
        offset = line_start(lines, offset - 1);
    }
    return (struct history_cursor){ history, viewpoint, offset, history->cuts, .id = id };
}

bool history_next(struct history_cursor *cursor)
{
    const struct writer *lines = &cursor->history->lines;

    history_settle(cursor->history);
    if (cursor->cuts != cursor->history->cuts)
        *cursor = history_seek(cursor->history, cursor->viewpoint, cursor->id);
    while (cursor->offset < lines->size) {
        const char *line = lines->bytes + cursor->offset;
        const char *end = (char *)memchr(line, '\n', lines->size - cursor->offset) + 1;

        cursor->offset = (size_t)(end - lines->bytes);
        if (sees(cursor->viewpoint, end[-LINE_END_SIZE])) {
            cursor->id++;
            cursor->json = line;
            cursor->size = (size_t)(end - line) - LINE_END_SIZE;
            return true;
        }
    }
    return false;
}

int64_t history_write(struct writer *writer, struct history *history, int viewpoint, int64_t after)
{
    struct history_cursor cursor = history_seek(history, viewpoint, after);
    int64_t lost = cursor.id > after ? cursor.id - LARGER(after, 0) : 0;

    write_open(writer, '[');
    while (history_next(&cursor))
        write_verbatim(writer, cursor.json, cursor.size);
    write_close(writer, ']');
    return lost;
}
