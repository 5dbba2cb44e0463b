/* What `fray open` adds to a server: the designer's projects, and the results kept for each. */
#ifndef SERVER_WEB_WORKBENCH_H
#define SERVER_WEB_WORKBENCH_H

#include "server/base/secrets.h"
#include "server/games/catalog.h"
#include "server/web/folders.h"

struct project {
    char name[GAME_NAME_SIZE]; /* It follows from the folder, so links outlast a restart. */
    char folder[PATH_MAX];
    uint64_t seen;          /* The revision of the files when they were last read... */
    struct problem problem; /* ...why they could not be loaded then... */
    uint64_t served;        /* ...and the revision that the catalog has. */
    struct project *next;
};

struct workbench {
    const char *home; /* Its own folder. */
    char token[TOKEN_SIZE];
    struct project *projects; /* Those that have been opened since the start. */
};

/* The reading of a project, apart from the loop. */
struct project_reading {
    struct project project;
    bool changed;
    struct game_version *version; /* Held; NULL unless it changed and could be loaded. */
};

void workbench_close(struct workbench *workbench);

struct project *project_find(const struct workbench *workbench, const char *name);

/* Both block. The first fills in the name and the folder; the second loads what has changed. */
bool project_locate(struct project *project, const char *path, struct problem *problem);
void project_read(struct project_reading *reading, struct game_versions *versions);

/*
 * Serves what was read. The version that it replaces stays as NAME.before, and the first one as
 * NAME.opened, to compare with.
 */
const struct project *project_serve(struct workbench *workbench, struct catalog *catalog,
                                    struct project_reading *reading);

#endif
