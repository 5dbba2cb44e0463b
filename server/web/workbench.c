#include "server/web/workbench.h"

#include "server/base/errors.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>
#include <xxhash.h>

enum { SLUG_LENGTH = 32, SETTLE_MS = 200, SETTLE_TRIES = 10 };

void workbench_close(struct workbench *workbench)
{
    struct project *project = NULL;
    struct project *next = NULL;

    LL_FOREACH_SAFE(workbench->projects, project, next)
        free(project);
}

struct project *project_find(const struct workbench *workbench, const char *name)
{
    struct project *project = workbench->projects;

    while (project && strcmp(project->name, name) != 0)
        project = project->next;
    return project;
}

bool project_locate(struct project *project, const char *path, struct problem *problem)
{
    char slug[SLUG_LENGTH + 1] = "";
    size_t length = 0;

    if (!folder_locate(project->folder, path, problem))
        return false;
    for (const char *at = folder_name(project->folder); *at && length < SLUG_LENGTH; at++) {
        if (isalnum((unsigned char)*at))
            slug[length++] = (char)tolower((unsigned char)*at);
    }
    snprintf(project->name, sizeof project->name, "%s-%08x", length ? slug : "game",
             XXH32(project->folder, strlen(project->folder), 0));
    return true;
}

/* The editor writes its files one after another, and half a save is no game. */
static uint64_t await_quiet(const char *folder, uint64_t revision)
{
    for (int tries = 0; tries < SETTLE_TRIES; tries++) {
        uint64_t before = revision;

        uv_sleep(SETTLE_MS);
        revision = folder_revision(folder);
        if (revision == before)
            break;
    }
    return revision;
}

void project_read(struct project_reading *reading, struct game_versions *versions)
{
    struct project *project = &reading->project;
    uint64_t revision = folder_revision(project->folder);

    reading->changed = revision != project->seen || !project->served;
    if (!reading->changed)
        return;
    project->seen = project->served ? await_quiet(project->folder, revision) : revision;
    project->problem = (struct problem){ 0 };
    json_t *source = catalog_read_folder(project->folder, &project->problem);

    reading->version = source ? version_load(versions, source, &project->problem) : NULL;
    error_hide_folder(&project->problem, project->folder);
}

static void keep_as(struct catalog *catalog, const struct listing *listing, const char *suffix)
{
    char name[2 * GAME_NAME_SIZE];

    snprintf(name, sizeof name, "%s.%s", listing->name, suffix);
    catalog_put(catalog, name, version_hold(listing->version));
}

const struct project *project_serve(struct workbench *workbench, struct catalog *catalog,
                                    struct project_reading *reading)
{
    struct project *project = project_find(workbench, reading->project.name);

    if (!project) {
        project = memory_copy(&reading->project, sizeof *project);
        LL_PREPEND(workbench->projects, project);
    }
    if (!reading->changed)
        return project;
    project->seen = reading->project.seen;
    project->problem = reading->project.problem;
    if (!reading->version)
        return project;
    const struct listing *old = catalog_find(catalog, project->name);

    if (old && old->version != reading->version)
        keep_as(catalog, old, "before");
    struct listing *listing = catalog_put(catalog, project->name, reading->version);

    listing->folder = project->folder;
    if (!old)
        keep_as(catalog, listing, "opened");
    project->served = project->seen;
    return project;
}
