/*
 * Which maps bear on one troop, judged by their bytes. Parsing all of a large game's maps takes ten
 * times as long as loading its database. In doubt a map is kept, so no fight is missed.
 */
#include "proto/rpgmaker/story/maps.h"
#include "proto/rpgmaker/story/story.h"
#include "proto/rpgmaker/story/world.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define BATTLE_CODE "301"
#define ENCOUNTER_KEY "\"troopId\""

struct sieve {
    int32_t troop;
    bool needs_all; /* Any map may set the variable of a battle, or call its common event. */
};

/* Moves past a text and the whole number after it. Returns -1 if they are not there. */
static long read_after(const char **at, const char *text)
{
    char *end = NULL;

    if (strncmp(*at, text, strlen(text)) != 0)
        return -1;
    const char *digits = *at + strlen(text);
    long number = strtol(digits, &end, 10);

    *at = end;
    return end > digits && *end && strchr(",}", *end) ? number : -1;
}

static bool has_encounter(const char *text, int32_t troop)
{
    for (const char *at = text; (at = strstr(at, ENCOUNTER_KEY)) != NULL;) {
        long id = read_after(&at, ENCOUNTER_KEY ":");

        if (id < 0 || id == troop)
            return true;
    }
    return false;
}

static bool is_value_of_code(const char *text, const char *at)
{
    const size_t size = strlen("\"code");

    while (at > text && strchr(BLANKS ":\"", at[-1]))
        at--;
    return (size_t)(at - text) >= size && memcmp(at - size, "\"code", size) == 0;
}

/* For the rest of a line of Battle Processing. */
static bool may_fight(struct sieve *sieve, const char *at)
{
    bool is_plain = read_after(&at, ",\"indent\":") >= 0;
    long kind = is_plain ? read_after(&at, ",\"parameters\":[") : -1;
    long id = kind == 0 ? read_after(&at, ",") : -1;

    sieve->needs_all |= kind < 0 || kind == 1;
    return kind == 0 && (id < 0 || id == sieve->troop);
}

static bool has_battle(struct sieve *sieve, const char *text)
{
    bool found = false;

    for (const char *at = text; (at = strstr(at, BATTLE_CODE)) != NULL; at++) {
        if (is_value_of_code(text, at))
            found |= may_fight(sieve, at + strlen(BATTLE_CODE));
    }
    return found;
}

static bool bears_on_troop(void *context, const char *text)
{
    struct sieve *sieve = context;

    return has_battle(sieve, text) || has_encounter(text, sieve->troop) ||
           strstr(text, RM_SETUP_CALL);
}

static bool is_fought_in_common_event(const struct rm_game *game, int32_t troop)
{
    for (int32_t id = 0; id < game->base.tables[RM_COMMON_EVENTS].count; id++) {
        const struct rm_event *event = &game->common_events[id];

        for (int32_t line = 0; line < event->count; line++) {
            struct rm_fight fight = rm_fight_of(&event->commands[line]);

            if (fight.kind == RM_TROOP_IN_VARIABLE ||
                (fight.kind == RM_NAMED_TROOP && fight.id == troop))
                return true;
        }
    }
    return false;
}

json_t *rm_sift_maps(const struct fray_game *game, const char *folder, int32_t troop)
{
    struct sieve sieve = { troop, is_fought_in_common_event((const struct rm_game *)game, troop) };
    json_t *maps = sieve.needs_all
                       ? NULL
                       : rm_read_some_maps(folder, bears_on_troop, &sieve, &(struct problem){ 0 });

    if (!sieve.needs_all)
        return maps;
    json_decref(maps);
    return NULL;
}
