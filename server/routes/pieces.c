#include "server/routes/pieces.h"

#include "server/routes/call.h"

#include <stdlib.h>
#include <utlist.h>

struct piece {
    struct store_task task;
    struct call *call;
    size_t first, end; /* Its entries. */
    struct writer results;
    struct problem *failure; /* Of its commit. */
    struct piece *prev, *next;
};

static struct piece *add(struct pieces *pieces, size_t first, size_t end, struct writer results)
{
    struct piece *piece = memory_new(1, sizeof *piece);

    *piece = (struct piece){ .first = first, .end = end, .results = results };
    DL_APPEND(pieces->list, piece);
    pieces->entries = end;
    pieces->bytes += results.size;
    return piece;
}

void pieces_read(struct pieces *pieces, const char *key, struct database *database)
{
    EACH_ROW(row, database, "SELECT first, count, results FROM pieces WHERE key = ? ORDER BY first",
             SQL_VALUES(SQL_TEXT(key))) {
        size_t first = (size_t)sqlite3_column_int64(row, 0);
        struct writer results = { 0 };

        sql_append(row, 2, &results);
        add(pieces, first, first + (size_t)sqlite3_column_int64(row, 1), results);
    }
}

static void run_storing(struct store_task *task, struct database *database)
{
    const struct piece *piece = (struct piece *)task;
    const char *key = claim_store_key(piece->call->claim, database);

    sql_run(database, "REPLACE INTO pieces VALUES (?, ?, ?, ?)",
            SQL_VALUES(SQL_TEXT(key), SQL_INT(piece->first), SQL_INT(piece->end - piece->first),
                       SQL_WRITER(&piece->results)));
}

static void finish_storing(struct store_task *task, const struct problem *failure)
{
    struct piece *piece = (struct piece *)task;
    struct pieces *pieces = &piece->call->pieces;

    if (failure) {
        piece->failure = memory_copy(failure, sizeof *failure);
        pieces->failed = true;
    }
    if (!--pieces->pending && pieces->awaited)
        call_resume(piece->call);
}

void pieces_cut(struct call *call, size_t next)
{
    struct pieces *pieces = &call->pieces;

    if (next <= pieces->entries)
        return;
    struct piece *piece = add(pieces, pieces->entries, next, call->exchange.answer);

    call->exchange.answer = (struct writer){ 0 };
    if (!call->must_commit && !call->claim)
        return;
    call->must_commit = false;
    piece->call = call;
    piece->task =
        (struct store_task){ .run = call->claim ? run_storing : NULL, .done = finish_storing };
    pieces->pending++;
    store_write(&call->service->store, &piece->task);
}

/* For the entries from `first` up to `end`. Without a `failure` they were never tried. */
static void write_failures(struct writer *answer, size_t first, size_t end,
                           const struct problem *failure)
{
    static const struct problem untried = { .kind = PROBLEM_STORAGE,
                                            .detail = "not done, as storage failed" };

    for (size_t i = first; i < end; i++) {
        write_open(answer, '{');
        http_write_problem(write_key(answer, "problem"), failure ? failure : &untried);
        write_close(answer, '}');
    }
}

/* The failure that stands for the whole batch, or NULL if some piece was kept. */
static const struct problem *common_failure(const struct pieces *pieces)
{
    const struct problem *failure = NULL;

    for (const struct piece *piece = pieces->list; piece; piece = piece->next) {
        if (!piece->failure)
            return NULL;
        if (!failure || piece->failure->kind == PROBLEM_UNCERTAIN)
            failure = piece->failure;
    }
    return failure;
}

bool pieces_join(struct call *call, size_t count)
{
    const struct problem *failure = common_failure(&call->pieces);
    struct writer *answer = &call->exchange.answer;
    size_t written = 0;

    if (failure) {
        call->exchange.problem = *failure;
        return false;
    }
    writer_reserve(answer, call->pieces.bytes);
    for (struct piece *piece = call->pieces.list; piece; piece = piece->next) {
        write_failures(answer, written, SMALLER(piece->first, count), NULL);
        if (piece->failure)
            write_failures(answer, piece->first, piece->end, piece->failure);
        else
            write_verbatim(answer, piece->results.bytes, piece->results.size);
        text_release(&piece->results);
        written = piece->end;
    }
    write_failures(answer, written, count, NULL);
    return true;
}

void pieces_release(struct pieces *pieces)
{
    struct piece *piece = NULL;
    struct piece *next = NULL;

    DL_FOREACH_SAFE(pieces->list, piece, next) {
        text_release(&piece->results);
        free(piece->failure);
        free(piece);
    }
}
