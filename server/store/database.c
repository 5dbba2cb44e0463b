#include "server/store/database.h"

#include "proto/files.h"
#include "server/platform/platform.h"

#include <stdlib.h>
#include <utlist.h>
#include <uv.h>

enum { APPLICATION_ID = 0x66726179 };      /* "fray" */
enum { LARGEST_CHECKED_FILE = 256 << 20 }; /* A larger one would delay the start by seconds. */

/* A write that changes nothing. In the log, it takes the place of whatever failed before it. */
#define STAMP "PRAGMA application_id = 0x66726179"

/*
 * Entry n takes a file from version n to n + 1. Never edit one that has been released. Times are
 * Unix seconds. Rows of `sessions` and `journal` are numbered as they come, so that the writes of
 * one commit fall on few pages.
 */
static const char *const migrations[DATABASE_VERSION] = {
    "PRAGMA application_id = 0x66726179;"
    "CREATE TABLE games (version TEXT PRIMARY KEY, source TEXT NOT NULL);"
    "CREATE TABLE uploads (name TEXT PRIMARY KEY, version TEXT NOT NULL);"
    "CREATE TABLE sessions (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,"
    " version TEXT NOT NULL, running INTEGER NOT NULL, ended INTEGER,"
    " facts TEXT NOT NULL, snapshot TEXT NOT NULL);"
    "CREATE INDEX sessions_by_version ON sessions (version);"
    "CREATE INDEX sessions_running ON sessions (number) WHERE running;"
    "CREATE INDEX sessions_ended ON sessions (ended) WHERE ended IS NOT NULL;"
    "CREATE TABLE journal (entry INTEGER PRIMARY KEY, session INTEGER NOT NULL,"
    " events TEXT NOT NULL, log TEXT NOT NULL);"
    "CREATE INDEX journal_by_session ON journal (session);"
    "CREATE TABLE answers (key TEXT PRIMARY KEY, made INTEGER NOT NULL, digest INTEGER NOT NULL,"
    " status INTEGER NOT NULL, location TEXT NOT NULL, body TEXT NOT NULL);"
    "CREATE INDEX answers_by_age ON answers (made);"
    "CREATE TABLE jobs (id TEXT PRIMARY KEY, ended INTEGER NOT NULL, body TEXT NOT NULL);"
    "CREATE INDEX jobs_by_age ON jobs (ended);"
    "PRAGMA user_version = 1;",

    /* The `answers` of a batch have the status 0, and their bodies in `pieces`. */
    "CREATE TABLE pieces (key TEXT NOT NULL, first INTEGER NOT NULL, count INTEGER NOT NULL,"
    " results TEXT NOT NULL, PRIMARY KEY (key, first));"
    "CREATE TRIGGER forget_pieces AFTER DELETE ON answers"
    " BEGIN DELETE FROM pieces WHERE key = old.key; END;"
    "ALTER TABLE uploads ADD COLUMN over_folder INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE upgrades (version INTEGER PRIMARY KEY, made INTEGER NOT NULL);"
    "INSERT INTO upgrades VALUES (2, unixepoch());"
    "PRAGMA user_version = 2;",
};

struct statement {
    const char *sql;
    sqlite3_stmt *prepared;
    struct statement *next;
};

static bool check(struct database *database, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return true;
    if (result == SQLITE_BUSY)
        return problem_raise(&database->problem, PROBLEM_STORAGE,
                             "the database is in use, probably by another fray serve");
    return problem_raise(&database->problem, PROBLEM_STORAGE, "storage failed: %s",
                         sqlite3_errmsg(database->sqlite));
}

static bool run_script(struct database *database, const char *script)
{
    return !database->problem.kind &&
           check(database, sqlite3_exec(database->sqlite, script, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(struct database *database, const char *sql)
{
    struct statement *known = NULL;
    struct statement fresh = { .sql = sql, .next = database->statements };

    LL_SEARCH_SCALAR(database->statements, known, sql, sql);
    if (known)
        return known->prepared;
    if (check(database, sqlite3_prepare_v3(database->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                           &fresh.prepared, NULL)))
        database->statements = memory_copy(&fresh, sizeof fresh);
    return fresh.prepared;
}

static int bind_value(sqlite3_stmt *statement, int place, const struct sql_value *value)
{
    if (value->type == SQLITE_INTEGER)
        return sqlite3_bind_int64(statement, place, value->number);
    if (value->type == SQLITE_NULL)
        return sqlite3_bind_null(statement, place);
    return sqlite3_bind_text64(statement, place, value->bytes ? value->bytes : "",
                               (sqlite3_uint64)value->number, SQLITE_STATIC, SQLITE_UTF8);
}

sqlite3_stmt *sql_start(struct database *database, const char *sql, const struct sql_value *values)
{
    sqlite3_stmt *statement = database->problem.kind ? NULL : prepare(database, sql);

    for (int i = 0; statement && values && values[i].type; i++)
        check(database, bind_value(statement, i + 1, &values[i]));
    return statement;
}

bool sql_next(struct database *database, sqlite3_stmt *row)
{
    int result = database->problem.kind ? SQLITE_DONE : sqlite3_step(row);

    if (result == SQLITE_ROW)
        return true;
    check(database, result);
    sqlite3_reset(row);
    return false;
}

int64_t sql_run(struct database *database, const char *sql, const struct sql_value *values)
{
    int64_t number = 0;

    EACH_ROW(row, database, sql, values)
        number = sqlite3_column_int64(row, 0);
    return number;
}

const char *sql_text(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);

    return text ? (const char *)text : "";
}

void sql_append(sqlite3_stmt *row, int column, struct writer *writer)
{
    const char *text = sql_text(row, column);

    write_raw(writer, text, (size_t)sqlite3_column_bytes(row, column));
}

json_t *sql_json(sqlite3_stmt *row, int column, struct problem *problem)
{
    const char *text = sql_text(row, column);

    return parse_json(text, (size_t)sqlite3_column_bytes(row, column), JSON_ALLOW_NUL, NULL,
                      problem);
}

void database_begin(struct database *database)
{
    if (database->damage.kind)
        database->problem = database->damage;
    sql_run(database, "BEGIN", NULL);
    if (database->in_doubt)
        run_script(database, STAMP);
}

/* Unless it was a write that failed, the whole transaction may be in the log, if unsynced. */
static bool may_be_logged(const struct database *database)
{
    int error = sqlite3_extended_errcode(database->sqlite);

    return error != SQLITE_FULL && error != SQLITE_IOERR_WRITE;
}

static void explain_failure(struct database *database, bool is_certain)
{
    struct problem cause = database->problem;

    database->problem.kind = PROBLEM_NONE;
    problem_raise(&database->problem, is_certain ? cause.kind : PROBLEM_UNCERTAIN, "%s; %s",
                  cause.detail,
                  is_certain ? "nothing was changed"
                             : "the change may yet appear after a crash, so send it again with "
                               "the same seq or Idempotency-Key");
}

bool database_commit(struct database *database)
{
    bool is_whole = !database->problem.kind;

    sql_run(database, "COMMIT", NULL);
    if (!database->problem.kind) {
        database->in_doubt = false;
        return true;
    }
    bool is_logged = is_whole && may_be_logged(database);

    /* SQLite may have rolled back already. The checkpoint lets the log's room be used again. */
    sqlite3_exec(database->sqlite, "ROLLBACK", NULL, NULL, NULL);
    if (!database->damage.kind)
        sqlite3_wal_checkpoint(database->sqlite, NULL);
    if (is_logged)
        database->in_doubt = sqlite3_exec(database->sqlite, STAMP, NULL, NULL, NULL) != SQLITE_OK;
    explain_failure(database, !is_logged || !database->in_doubt);
    return false;
}

/* It will hold seeds and tokens, so it is for its owner only. SQLite's log copies the mode. */
static bool create_privately(struct database *database, const char *path)
{
    int error = platform_create_private_file(path);

    return !error || problem_raise(&database->problem, PROBLEM_STORAGE, "%s", strerror(error));
}

/* Only reads, so that a file which is refused stays untouched. */
static bool read_version(struct database *database, int64_t *version)
{
    bool ours = sql_run(database, "PRAGMA application_id", NULL) == APPLICATION_ID;

    *version = sql_run(database, "PRAGMA user_version", NULL);
    if (*version < 0 ||
        (!ours && (*version || sql_run(database, "SELECT count(*) FROM sqlite_schema", NULL))))
        problem_raise(&database->problem, PROBLEM_STORAGE, "this is not a database of fray's");
    else if (*version > DATABASE_VERSION)
        problem_raise(&database->problem, PROBLEM_STORAGE,
                      "a newer fray wrote this database, in format %jd; this one reads up to %d",
                      (intmax_t)*version, DATABASE_VERSION);
    return !database->problem.kind;
}

static void note_damage(struct database *database, const char *damage)
{
    problem_raise(&database->damage, PROBLEM_STORAGE,
                  "the database is damaged (%.200s); restore a backup, or "
                  "rescue what is left with the .recover command of sqlite3",
                  damage);
}

/* -1 if there is no such file. */
static int64_t file_size(const char *path)
{
    uv_fs_t request;
    int64_t size = uv_fs_stat(NULL, &request, path, NULL) ? -1 : (int64_t)request.statbuf.st_size;

    uv_fs_req_cleanup(&request);
    return size;
}

/* SQLite reads what is missing of a page as zeros, and then may just not find a row. */
static void look_for_damage(struct database *database)
{
    const char *path = sqlite3_db_filename(database->sqlite, "main");
    int64_t size =
        sql_run(database, "PRAGMA page_size", NULL) * sql_run(database, "PRAGMA page_count", NULL);
    int64_t stored = file_size(path);

    /* After a crash, the last pages may be only in the log. */
    if (stored >= 0 && stored < size && file_size(sqlite3_filename_wal(path)) <= 0)
        note_damage(database, "its end is cut off");
    if (size > LARGEST_CHECKED_FILE || database->damage.kind)
        return;
    EACH_ROW(row, database, "PRAGMA integrity_check(1)", NULL) {
        if (strcmp(sql_text(row, 0), "ok") != 0)
            note_damage(database, sql_text(row, 0));
    }
}

/* A server that was killed may have left a commit unsynced, which this one is about to show. */
static void sync_log(struct database *database)
{
    int result = sqlite3_wal_checkpoint(database->sqlite, NULL);

    if (result != SQLITE_OK && may_be_logged(database))
        check(database, result);
}

/* To write would risk more damage, and to upgrade is to write. */
static bool open_for_reading(struct database *database, int64_t version)
{
    database->problem.kind = PROBLEM_NONE;
    if (version == DATABASE_VERSION)
        return run_script(database, "PRAGMA query_only = ON");
    database->problem = database->damage;
    return false;
}

bool database_open(struct database *database, const char *path)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    bool in_memory = strcmp(path, IN_MEMORY) == 0;
    int64_t version = 0;

    if (!in_memory && !create_privately(database, path))
        return false;
    if (!check(database, sqlite3_open_v2(path, &database->sqlite, flags, NULL)))
        return false;
    /* Rows of a few KiB leave much of a small page empty, but a large one costs more to write. */
    run_script(database, in_memory ? "PRAGMA page_size = 32768" : "PRAGMA page_size = 8192");
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!run_script(database, "PRAGMA locking_mode = EXCLUSIVE") ||
        !read_version(database, &version))
        return false;
    if (!in_memory)
        look_for_damage(database);
    if (database->damage.kind)
        return open_for_reading(database, version);
    if (database->problem.kind)
        return false;
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    run_script(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                         "PRAGMA fullfsync = ON;" /* On macOS, fsync() stops short of the disk. */
                         "PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY;"
                         "PRAGMA cache_size = -8192; PRAGMA wal_autocheckpoint = 2000;"
                         "PRAGMA journal_size_limit = 33554432");
    sync_log(database);
    run_script(database, "BEGIN EXCLUSIVE");
    for (; version < DATABASE_VERSION; version++)
        run_script(database, migrations[version]);
    return database_commit(database);
}

void database_close(struct database *database)
{
    struct statement *statement = NULL;
    struct statement *next = NULL;

    LL_FOREACH_SAFE(database->statements, statement, next) {
        sqlite3_finalize(statement->prepared);
        free(statement);
    }
    sqlite3_close(database->sqlite);
}
