/* The games that are served, by name. It belongs to the loop. */
#ifndef SERVER_GAMES_CATALOG_H
#define SERVER_GAMES_CATALOG_H

#include "proto/story.h"
#include "server/games/version.h"

enum { GAME_NAME_SIZE = 65 };

struct listing {
    char name[GAME_NAME_SIZE];
    const char *folder; /* From the command line; NULL for an upload. */
    bool uploaded;      /* Also where an upload has replaced a folder's game. */
    struct game_version *version;
    struct story *story; /* NULL until it is asked for. */
    struct listing *prev, *next;
};

struct catalog {
    struct game_versions versions;
    struct listing *listings;
    size_t count;
    size_t expected; /* Games that are being loaded. */
};

/* `workers` is how many processes may run the games' scripts at once. */
void catalog_open(struct catalog *catalog, size_t workers);
void catalog_close(struct catalog *catalog);

/* For the start, before the loop runs. `folder` is borrowed. */
bool catalog_add_folder(struct catalog *catalog, const char *name, const char *folder,
                        struct problem *problem);
/* Of a folder and an upload with one name, that which came later is served. */
void catalog_add_uploads(struct catalog *catalog, struct database *database);

/* As source_read(), with the game's scripts. Any thread may call it. */
json_t *catalog_read_folder(const char *folder, struct problem *problem);

bool catalog_check_name(const char *name, struct problem *problem);
struct listing *catalog_find(const struct catalog *catalog, const char *name);
/* The game that a field names, or NULL with a problem. */
struct listing *catalog_read(const struct catalog *catalog, const struct node *name);
/* Adds or replaces, and takes over the caller's hold on the version. */
struct listing *catalog_put(struct catalog *catalog, const char *name,
                            struct game_version *version);
void catalog_remove(struct catalog *catalog, struct listing *listing);
/* A hold on the story of its present version. The caller must hold that version too. */
struct story *catalog_story(struct listing *listing);

/* On the store's thread: an upload is remembered for the next start. */
void catalog_store_upload(const char *name, const struct game_version *version, bool over_folder,
                          struct database *database);
void catalog_forget_upload(const char *name, struct database *database);

#endif
