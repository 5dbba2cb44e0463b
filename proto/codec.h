/*
 * A ruleset's JSON side: its game files, set-ups, commands, states and snapshots.
 *
 * A *source* is a game as one JSON value, {"ruleset": NAME, "files": {FILE: CONTENT, ...}}. It is
 * what a folder is read into, a client uploads, storage keeps and a what-if edits. A loaded game
 * keeps no pointer into it.
 */
#ifndef PROTO_CODEC_H
#define PROTO_CODEC_H

#include "core/ruleset.h"
#include "proto/reader.h"
#include "proto/view.h"

/* The fields of any set-up that the caller reads, and that a ruleset must let pass. */
#define SETUP_COMMON_FIELDS "game", "seed", "pace", "party_id", "backend"

/* The member of a source that holds the game's own scripts, if it comes with them. */
#define SCRIPTS_KEY "scripts"

enum { REASON_SIZE = 512 };

struct setup_context {
    bool real_time;  /* The pace is above 0. */
    bool is_party;   /* It sets up a party between battles; see struct party_codec. */
    bool is_studied; /* A study plays it, so it pays to work out more in advance. */
    bool carried;    /* It is one fight of a campaign; see ruleset.carry. */
    const struct fray_battle *party; /* The stored party that fights, or NULL. */
    struct setup_memo *memo;         /* Optional, if the rest follows from the set-up's fields. */
};

/* A short name for a place in a row, for what-ifs: "hp" for "params.0" in TABLE_ENEMIES. */
struct alias {
    enum table_kind table;
    const char *name, *path;
};

/*
 * A party between battles is a struct fray_battle without a troop: it is stepped, commanded, shown,
 * forked and stored with the same functions. It ends in FRAY_DEFEAT when the game is over.
 */
struct party_codec {
    struct fray_setup *(*read_setup)(const struct fray_game *game, const struct node *setup);
    /* False, with a problem, while it cannot start a battle, as during a choice. */
    bool (*can_fight)(const struct fray_battle *party, struct problem *problem);
    /* Takes over the wounds, loot and levels from an ended battle that the party fought. */
    void (*absorb)(struct fray_battle *party, const struct fray_battle *battle);
    /* A new reference to a set-up that makes the party as it is now. */
    json_t *(*describe)(const struct fray_battle *party);
    /* Writes, as one value, what each member may use and wear. */
    void (*write_options)(struct writer *writer, const struct fray_battle *party);
};

/* A function that fails raises a problem and returns NULL or false. */
struct codec {
    const struct ruleset *rules;

    /* Whether the folder looks meant for this ruleset, even if it is broken. Several may. */
    bool (*claims)(const char *folder);
    /* The "files" of a source, as a new reference. */
    json_t *(*read_folder)(const char *folder, struct problem *problem);
    /* Optional: false for those "files" that have no say in a native battle, such as maps. */
    bool (*decides_battles)(const char *file);
    /* Also finds the game's notices. Safe on any JSON. */
    struct fray_game *(*load)(json_t *files, struct problem *problem);

    /* Honours "ban": {"skills": [ROW...], "items": [ROW...]}, and "max_turns" if it has turns. */
    struct fray_setup *(*read_setup)(const struct fray_game *game, const struct node *setup,
                                     const struct setup_context *context);
    /*
     * Submits the "commands" of a request from a seat of a battle that has not ended; the caller
     * then steps. A refusal changes nothing and emits nothing.
     */
    bool (*command)(struct fray_battle *battle, int seat, const struct node *commands,
                    struct sink *sink);
    /* Writes what a client would send for a command, into an open list. */
    void (*write_command)(struct writer *writer, const struct fray_battle *battle, int seat,
                          const struct fray_command *command);
    /* Optional: writes, as one value, the odds of a command that an awaited battle offers. */
    bool (*write_odds)(struct writer *writer, const struct fray_battle *battle,
                       const struct node *command);
    /* Writes its own members, "request" and "rewards" among them, into an open object. */
    void (*write_state)(struct writer *writer, const struct fray_battle *battle,
                        const struct view *view);
    const char *const *state_fields; /* The names of those members, ending in NULL. */

    /* Writes all but the struct fray_battle as members of an open object; see snapshot.h. */
    void (*save)(struct writer *writer, const struct fray_battle *battle);
    /* Allocates a battle, sets its `game` and `size`, and reads those members back. */
    struct fray_battle *(*restore)(const struct fray_game *game, const struct node *saved);
    /*
     * Once the struct fray_battle is read too: whether the rules can safely go on from there, for
     * any numbers at all. It also works out what depends on numbers that must be checked first.
     */
    bool (*check_snapshot)(struct fray_battle *battle, const struct node *saved);

    /*
     * Edits a set-up, which may be empty, so that it is playable against a row of TABLE_TROOPS
     * (-1: as it is) at a level (0: as it is).
     */
    void (*aim_setup)(const struct fray_game *game, json_t *setup, int32_t troop, int level);
    /* The JSON of a row inside `files`, borrowed, or NULL. */
    json_t *(*find_row)(const struct fray_game *game, json_t *files, struct row row);
    /* Optional, where a set-up cannot list its enemies: makes a list the last row of the troops. */
    void (*add_troop)(const struct fray_game *game, json_t *files, const struct node *enemies);
    /* Optional: a new list of the names of what the member at a place in the party wears. */
    json_t *(*list_equipment)(const struct fray_setup *setup, int place);
    /* Optional: a new list of sentences on what the rules took out of the set-up read from `json`.
     */
    json_t *(*list_dropped)(const struct fray_setup *setup, json_t *json);
    /* Optional: why no battle of the set-up can use a row, as a predicate; NULL if one may. */
    const char *(*why_idle)(const struct fray_setup *setup, struct row row, bool carried);
    /* Optional: the field by which a member of a set-up's party names its hero. */
    const char *member_field;
    /* Optional: the text field of a row that holds tags, and a new text with a tag's value set. */
    const char *tag_field;
    json_t *(*set_tag)(const char *text, const char *tag, const struct node *value);
    const struct alias *aliases; /* Optional; ends with a NULL name. */
    /* Optional: a policy with settings, such as `rules`, that lives in `arena`. */
    const struct policy *(*read_policy)(const struct fray_game *game, const char *name,
                                        const struct node *settings, struct arena *arena);
    const struct balance_codec *balance; /* Optional. */
    const struct story_codec *story;     /* Optional. */
    const struct party_codec *parties;   /* Optional. */

    /* The rest is for rulesets whose games have scripts of their own. */

    /*
     * What a policy answers to the request in a report of the scripts back end: a new list of
     * commands, each among the report's own options. Safe on any JSON. `player` needs no scratch.
     */
    json_t *(*choose)(const struct fray_setup *setup, const json_t *report,
                      const struct policy *policy, struct player *player);
    /*
     * Why the native rules are not known to be the game's own, as a clause in `text`; NULL if they
     * are, or if the game has no scripts. A set-up, which may be NULL, narrows it to one fight.
     */
    const char *(*why_scripts)(const struct fray_game *game, const struct fray_setup *setup,
                               char text[REASON_SIZE]);
    /* The notice of a script that a native battle could not follow exactly, or NULL. */
    const struct notice *(*skipped_script)(const struct fray_battle *battle);
};

const struct codec *codec_of(const struct fray_game *game);

/* Whether the native rules may not be the game's own. A set-up, or NULL, narrows it to one fight.
 */
bool game_is_in_doubt(const struct fray_game *game, const struct fray_setup *setup);

/* Whether the folder looks meant to hold a game, even a broken one. */
bool source_is_in(const char *folder);
/* A new reference to the source of the game in a folder. */
json_t *source_read(const char *folder, struct problem *problem);
struct fray_game *source_load(json_t *source, struct problem *problem);
/* Both in one. */
struct fray_game *game_open(const char *folder, struct problem *problem);

/* A whole battle as one JSON value that later releases can read, given the same source. */
void battle_save(struct writer *writer, const struct fray_battle *battle);
struct fray_battle *battle_restore(const struct fray_game *game, json_t *saved,
                                   struct problem *problem);

#endif
