/*
 * Idempotency-Key. The first answer is stored in the commit that holds what it created. Of several
 * requests with one key, one at a time has the claim and looks the key up.
 */
#include "server/base/digest.h"
#include "server/routes/call.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum { KEY_LENGTH = 255, CLIENT_DIGITS = 16 };

struct claim {
    struct store_task task;
    char key[CLIENT_DIGITS + KEY_LENGTH + 1]; /* One client's keys are not another's. */
    struct call *call;
    struct waiter *rivals;
    UT_hash_handle hh;

    uint64_t digest; /* Of the request. */
    bool is_taken;   /* By another request. */

    /* The answer that was found, or that is to be stored. */
    int status;
    char location[LOCATION_SIZE];
    struct writer body;
};

static uint64_t digest_of(const struct call *call)
{
    const char *path = call->exchange.path;

    return XXH3_64bits_withSeed(path, strlen(path), digest_json(call->body.json));
}

static void run_lookup(struct store_task *task, struct database *database)
{
    struct claim *claim = (struct claim *)task;

    EACH_ROW(row, database, "SELECT digest, status, location, body FROM answers WHERE key = ?",
             SQL_VALUES(SQL_TEXT(claim->key))) {
        claim->is_taken = claim->digest != (uint64_t)sqlite3_column_int64(row, 0);
        claim->status = sqlite3_column_int(row, 1);
        snprintf(claim->location, sizeof claim->location, "%s", sql_text(row, 2));
        sql_append(row, 3, &claim->body);
        if (!claim->status)
            pieces_read(&claim->call->pieces, claim->key, database);
        else if (claim->status / 100 != 2)
            problem_raise(&database->problem, PROBLEM_INTERNAL, "the stored answer is damaged");
    }
}

static void finish_lookup(struct store_task *task, const struct problem *failure)
{
    struct claim *claim = (struct claim *)task;
    struct call *call = claim->call;

    if (failure) {
        call->exchange.problem = *failure;
    } else if (claim->is_taken) {
        problem_raise(&call->exchange.problem, PROBLEM_INVALID,
                      "this Idempotency-Key was used for a different request");
    } else if (claim->status) {
        call->status = claim->status;
        memcpy(call->location, claim->location, LOCATION_SIZE);
        write_raw(&call->exchange.answer, claim->body.bytes, claim->body.size);
    }
    call_resume(call);
}

static void start_lookup(struct call *call, const char *key)
{
    struct service *service = call->service;
    struct claim *claim = memory_new(1, sizeof *claim);
    struct claim *rival = NULL;

    snprintf(claim->key, sizeof claim->key, "%016" PRIx64 "%s", call->client, key);
    HASH_FIND_STR(service->claims, claim->key, rival);
    if (rival) {
        wait_in(&rival->rivals, &call->waiter);
        free(claim);
        return;
    }
    claim->task = (struct store_task){ .run = run_lookup, .done = finish_lookup };
    claim->call = call;
    claim->digest = digest_of(call);
    call->claim = claim;
    HASH_ADD_STR(service->claims, key, claim);
    store_read(&service->store, &claim->task);
}

enum reply claim_key(struct call *call)
{
    struct exchange *exchange = &call->exchange;

    if (call->claim)
        return exchange->problem.kind ? REPLY_FAILED : REPLY_OK;
    const char *key =
        call->route->traits & ROUTE_IDEMPOTENT ? http_header(exchange, "Idempotency-Key") : NULL;

    if (!key)
        return REPLY_OK;
    if (!*key || strlen(key) > KEY_LENGTH)
        return REFUSE(&exchange->problem, PROBLEM_MALFORMED,
                      "Idempotency-Key must have 1 to %d characters", KEY_LENGTH);
    start_lookup(call, key);
    return REPLY_WAITING;
}

static void run_storing(struct store_task *task, struct database *database)
{
    const struct claim *claim = (struct claim *)task;

    sql_run(database, "REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?)",
            SQL_VALUES(SQL_TEXT(claim->key), SQL_INT(time(NULL)), SQL_INT(claim->digest),
                       SQL_INT(claim->status), SQL_TEXT(claim->location),
                       SQL_WRITER(&claim->body)));
}

const char *claim_store_key(const struct claim *claim, struct database *database)
{
    sql_run(database, "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, 0, '', '')",
            SQL_VALUES(SQL_TEXT(claim->key), SQL_INT(time(NULL)), SQL_INT(claim->digest)));
    return claim->key;
}

static void free_claim(struct store_task *task, const struct problem *failure)
{
    (void)failure;
    text_release(&((struct claim *)task)->body);
    free(task);
}

void claim_settle(struct call *call)
{
    struct claim *claim = call->claim;
    const struct writer *answer = &call->exchange.answer;

    if (!claim)
        return;
    HASH_DELETE(hh, call->service->claims, claim);
    defer_all(&call->service->deferred, &claim->rivals);
    if (claim->status || call->pieces.list || call->exchange.problem.kind) {
        free_claim(&claim->task, NULL);
        return;
    }
    claim->task = (struct store_task){ .run = run_storing, .done = free_claim };
    claim->status = call->status;
    memcpy(claim->location, call->location, LOCATION_SIZE);
    write_raw(&claim->body, answer->bytes, answer->size);
    store_write(&call->service->store, &claim->task);
    call->must_commit = true;
}
