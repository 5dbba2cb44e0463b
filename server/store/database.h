/* The SQLite file: its schema, its version, and statements. One thread uses it at a time. */
#ifndef SERVER_STORE_DATABASE_H
#define SERVER_STORE_DATABASE_H

#include "proto/problem.h"
#include "proto/writer.h"

#include <sqlite3.h>

#define IN_MEMORY ":memory:" /* The path of a database without a file. */

enum { DATABASE_VERSION = 2 };

struct database {
    sqlite3 *sqlite;
    /* After a failure, statements do nothing until this is cleared. */
    struct problem problem;
    struct problem damage; /* Found when it was opened. It is then only read. */
    bool in_doubt; /* The log may hold a commit that failed, which a crash would bring back. */
    struct statement *statements; /* Those prepared so far. */
};

/* Opens or makes the file, and keeps other programs out of it. Close it even after a failure. */
bool database_open(struct database *database, const char *path);
void database_close(struct database *database);

void database_begin(struct database *database);
/*
 * Ends the transaction: keeps it unless a statement failed. Returns whether it was kept. If not, it
 * is gone for good unless the problem is PROBLEM_UNCERTAIN, and then after the next one is kept.
 */
bool database_commit(struct database *database);

/* The value of a parameter. Text is borrowed until the statement has run. */
struct sql_value {
    int type; /* SQLite's; 0 ends a list. */
    int64_t number;
    const char *bytes;
};

#define SQL_INT(value) ((struct sql_value){ SQLITE_INTEGER, (int64_t)(value), NULL })
#define SQL_NULL ((struct sql_value){ SQLITE_NULL, 0, NULL })
#define SQL_BYTES(bytes, size) ((struct sql_value){ SQLITE_TEXT, (int64_t)(size), bytes })
#define SQL_TEXT(text) SQL_BYTES(text, strlen(text))
#define SQL_WRITER(writer) SQL_BYTES((writer)->bytes, (writer)->size)
#define SQL_VALUES(...) ((const struct sql_value[]){ __VA_ARGS__, { 0 } })

/*
 * Returns the number in the first column of the last row, or 0. `sql` is a literal, which is
 * prepared once. `values` may be NULL.
 */
int64_t sql_run(struct database *database, const char *sql, const struct sql_value *values);

/* Declares `row` and visits each row of a query. The loop must run to its end. */
#define EACH_ROW(row, database, sql, values) \
    for (sqlite3_stmt *row = sql_start(database, sql, values); sql_next(database, row);)

sqlite3_stmt *sql_start(struct database *database, const char *sql, const struct sql_value *values);
bool sql_next(struct database *database, sqlite3_stmt *row);

/* "" for NULL. Valid until the next row. */
const char *sql_text(sqlite3_stmt *row, int column);
void sql_append(sqlite3_stmt *row, int column, struct writer *writer);
json_t *sql_json(sqlite3_stmt *row, int column, struct problem *problem); /* A new reference. */

#endif
