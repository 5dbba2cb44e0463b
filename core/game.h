/* What the games of all rulesets have in common: named rows, and notices about them. */
#ifndef CORE_GAME_H
#define CORE_GAME_H

#include "core/fray.h"
#include "core/memory.h"

/* The tables that tools know. A ruleset leaves some empty and may add its own from TABLE_OWN. */
enum table_kind {
    TABLE_NONE,
    TABLE_HEROES,
    TABLE_ENEMIES,
    TABLE_TROOPS, /* What a party can be set against. */
    TABLE_SKILLS,
    TABLE_ITEMS,
    TABLE_STATES,
    TABLE_OWN,
    TABLE_LIMIT = 16,
};

struct table {
    const char *label;  /* The ruleset's own word, such as "actors"; NULL if there is no table. */
    const char **names; /* By id; NULL where there is no row. */
    int32_t count;      /* One more than the highest id. */
    bool keyed;         /* Users know a row by its name and never see its id. */
};

struct row {
    int32_t table; /* enum table_kind */
    int32_t id;
};

enum notice_level {
    NOTICE_INFO,
    NOTICE_UNMODELLED, /* The real game may differ from fray here. */
    NOTICE_MISTAKE,    /* The game does not do what its author meant, in fray as in the engine. */
};

struct notice {
    const char *code; /* Stable, in snake_case. */
    const char *message;
    enum notice_level level;
    struct row row;  /* TABLE_NONE if it is about the whole game. */
    bool everywhere; /* It bears on every battle, whether or not the battle meets it. */
    bool latent;     /* It is true only of a battle that meets it, so a check leaves it out. */
};

/* The first member of each ruleset's game, which lives in its own arena. */
struct fray_game {
    const struct ruleset *rules;
    struct arena arena;
    const char *title;
    int max_level; /* 0 where levels do not make a party stronger. */
    struct table tables[TABLE_LIMIT];
    struct notice *notices;
    uint32_t notice_count;
};

/* A zeroed game of `size` bytes. Release it with fray_game_free(). */
NEVER_NULL void *game_new(const struct ruleset *rules, size_t size);

/* Copies the message; the code must be a literal. Returns the index for battle_note(). */
uint32_t game_add_notice(struct fray_game *game, struct notice notice);

/* NULL if there is no such row. */
const char *game_name(const struct fray_game *game, struct row row);

#endif
