/*
 * What a private workbench remembers between runs. Its database has two tables for that beside the
 * server's. These functions run on the store's thread, or before the loop does.
 */
#ifndef SERVER_WEB_RECORDS_H
#define SERVER_WEB_RECORDS_H

#include "server/web/workbench.h"

/* Makes the tables, and deletes the jobs that no list of results names. */
bool records_open(struct database *database);

void records_add_project(struct database *database, const struct project *project,
                         const char *title);
/* Takes it off the list. Its results are there again if it is opened again. */
void records_hide_project(struct database *database, const char *name);
/* Fills in the folder of the project with that name. */
bool records_find_project(struct database *database, struct project *project);
/* Writes a list, with the latest first. */
void records_list_projects(struct database *database, struct writer *out);

/* `note` is JSON, and the pages' own business. */
void records_keep_result(struct database *database, const char *project, const char *job,
                         const struct writer *note);
void records_drop_result(struct database *database, const char *project, const char *job);
/* Writes a list of the notes. */
void records_list_results(struct database *database, const char *project, struct writer *out);

#endif
