#include "server/web/records.h"

#include <stdio.h>
#include <time.h>

bool records_open(struct database *database)
{
    static const char *const statements[] = {
        "BEGIN",
        "CREATE TABLE IF NOT EXISTS projects (name TEXT PRIMARY KEY, folder TEXT NOT NULL,"
        " title TEXT NOT NULL, opened INTEGER)",
        "CREATE TABLE IF NOT EXISTS results (job TEXT PRIMARY KEY, project TEXT NOT NULL,"
        " note TEXT NOT NULL)",
        "DELETE FROM jobs WHERE id NOT IN (SELECT job FROM results)",
    };

    for (size_t i = 0; i < COUNT_OF(statements); i++)
        sql_run(database, statements[i], NULL);
    return database_commit(database);
}

void records_add_project(struct database *database, const struct project *project,
                         const char *title)
{
    sql_run(database, "REPLACE INTO projects VALUES (?, ?, ?, ?)",
            SQL_VALUES(SQL_TEXT(project->name), SQL_TEXT(project->folder), SQL_TEXT(title),
                       SQL_INT(time(NULL))));
}

void records_hide_project(struct database *database, const char *name)
{
    sql_run(database, "UPDATE projects SET opened = NULL WHERE name = ?",
            SQL_VALUES(SQL_TEXT(name)));
}

bool records_find_project(struct database *database, struct project *project)
{
    EACH_ROW(row, database, "SELECT folder FROM projects WHERE name = ?",
             SQL_VALUES(SQL_TEXT(project->name)))
        snprintf(project->folder, sizeof project->folder, "%s", sql_text(row, 0));
    return *project->folder;
}

void records_list_projects(struct database *database, struct writer *out)
{
    write_open(out, '[');
    EACH_ROW(
        row, database,
        "SELECT name, title, folder FROM projects WHERE opened ORDER BY opened DESC, rowid DESC",
        NULL) {
        write_open(out, '{');
        for (int column = 0; column < sqlite3_column_count(row); column++)
            write_text(write_key(out, sqlite3_column_name(row, column)), sql_text(row, column));
        write_close(out, '}');
    }
    write_close(out, ']');
}

void records_keep_result(struct database *database, const char *project, const char *job,
                         const struct writer *note)
{
    sql_run(database, "REPLACE INTO results VALUES (?, ?, ?)",
            SQL_VALUES(SQL_TEXT(job), SQL_TEXT(project), SQL_WRITER(note)));
}

void records_drop_result(struct database *database, const char *project, const char *job)
{
    sql_run(database, "DELETE FROM results WHERE job = ? AND project = ?",
            SQL_VALUES(SQL_TEXT(job), SQL_TEXT(project)));
}

void records_list_results(struct database *database, const char *project, struct writer *out)
{
    write_open(out, '[');
    EACH_ROW(row, database, "SELECT note FROM results WHERE project = ?",
             SQL_VALUES(SQL_TEXT(project)))
        write_verbatim(out, sql_text(row, 0), strlen(sql_text(row, 0)));
    write_close(out, ']');
}
