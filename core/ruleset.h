/*
 * The interface between a ruleset and everything else. Sessions, storage, policies and reports see
 * a battle only through this file.
 */
#ifndef CORE_RULESET_H
#define CORE_RULESET_H

#include "core/event.h"
#include "core/game.h"
#include "core/rng.h"

enum {
    SEAT_LIMIT = 2,
    SLOT_LIMIT = 128,  /* Commands in one request. */
    NOTICE_LIMIT = 24, /* Notices that one battle lists; it says so if it met more. */
    OUTCOME_COUNT = FRAY_TIE + 1,
};

/* The first member of each ruleset's set-up: one allocation, immutable, good for any seed. */
struct fray_setup {
    const struct fray_game *game;
    size_t battle_size;
};

/*
 * The first member of each ruleset's battle: `size` bytes of plain data with no pointer into
 * itself, so that a byte copy forks it.
 */
struct fray_battle {
    const struct fray_game *game;
    size_t size;
    struct rng rng;
    int64_t time; /* In ms: when the next routine is due. A decision takes no battle time. */
    int32_t turn;
    enum fray_outcome outcome;
    uint8_t awaited; /* Bit n is set while a command from seat n would be taken. */
    uint8_t seats;   /* Bit n is set if seat n is played from outside. */
    bool is_party;   /* Between battles, where no policy can play it. */
    /*
     * Time goes on while a seat is awaited, in rules that have such a mode. A command then counts
     * from `time`, so stepping to the horizon `time` - 1 and submitting it again replays it.
     */
    bool real_time;
    /* Nobody will look at its units once it has ended, so the rules may leave them unrewarded. */
    bool only_tallied;
    /* Each command will be its slot's first option, so the rules may give it without asking. */
    bool takes_first_options;
    double exp, gold; /* The rewards of a victory. */
    /* For FRAY_ERROR: an index into the ruleset's `faults`, and the row to blame, if any. */
    int32_t fault;
    struct row fault_row;
    bool more_notices;
    uint8_t notice_count;
    uint32_t notices[NOTICE_LIMIT]; /* Indexes into the game's. */
};

/* A combatant as tools see it. */
struct unit {
    struct who who;
    double hp, max_hp;
    double mp, max_mp; /* Whatever pays for skills: MP, TP or stamina. */
    double tp;         /* A second such gauge, where there is one. */
    int level;
    bool alive;
    bool present; /* False for a reserve, or an enemy that is hidden or gone. */
};

struct holding {
    int32_t item;
    double count;
};

/* What one policy has to itself during one battle. */
struct player {
    struct rng rng;  /* Never the battle's, so that a bot's choices leave the game's rolls alone. */
    uint64_t *fired; /* NULL, or one counter for each of the policy's `lines`. */
    void *scratch;   /* The policy's `scratch_size` bytes: zeroed at first, and then kept. */
    bool has_moved;  /* In this battle. */
    size_t fights_ahead; /* In a campaign, how many fights the party must last after this one. */
};

/* What a policy thinks of one command. Values compare only within a slot; higher is better. */
struct appraisal {
    struct fray_command command;
    double value;
};

/* A way to play. Immutable; a policy with settings embeds this as its first member. */
struct policy {
    const char *name;
    /* Optional: called once when the policy takes over the rest of a battle, before its next step.
     */
    void (*begin)(const struct policy *policy, struct fray_battle *battle);
    /* Submits something legal for an awaited seat. */
    void (*act)(const struct policy *policy, struct player *player, struct fray_battle *battle,
                int seat, struct sink *sink);
    /*
     * Optional: values a slot's options, one for each target, given what it would do in the other
     * slots. Changes nothing. Returns how many it wrote, which is 0 where it has no opinion.
     */
    size_t (*appraise)(const struct policy *policy, struct player *player,
                       const struct fray_battle *battle, int seat, size_t slot,
                       struct appraisal *appraisals, size_t room);
    /* Optional: how much scratch memory it needs for a battle such as this one. */
    size_t (*scratch_size)(const struct policy *policy, const struct fray_battle *battle);
    bool looks_ahead;         /* A move takes it milliseconds rather than microseconds. */
    const char *const *lines; /* The rules whose firing it counts. */
    size_t line_count;
};

/* What a party does between two fights of a campaign. */
struct interlude {
    int steps;         /* How far it walks. */
    double heal_below; /* It heals, and revives, members under this share of their HP. */
    bool use_skills, use_items;
};

/* Wherever a function takes a sink, it may be NULL. */
struct ruleset {
    const char *name;
    int seat_count;
    bool only_draws; /* It never reads its generator's words, so they may run ahead of its draws. */

    /* Fills `setup->battle_size` bytes, whatever they held, with a battle not yet stepped. */
    void (*start)(const struct fray_setup *setup, uint64_t seed, struct fray_battle *battle);
    /* As fray_battle_step(). Harmless on a battle that has nothing to do. */
    enum fray_wait (*step)(struct fray_battle *battle, int64_t horizon, struct sink *sink);

    /* As in fray.h. A slot of an awaited seat always has an option. Step after submitting. */
    size_t (*slots)(const struct fray_battle *battle, int seat);
    size_t (*options)(const struct fray_battle *battle, int seat, size_t slot,
                      struct fray_option *options, size_t room);
    bool (*submit)(struct fray_battle *battle, int seat, const struct fray_command *commands,
                   size_t count, struct sink *sink);
    /* The same without its checks, for commands that are known to be legal. */
    bool (*submit_options)(struct fray_battle *battle, int seat,
                           const struct fray_command *commands, size_t count, struct sink *sink);

    /* The unit at `place`, counted from 0, on a side. False past the last one. */
    bool (*unit)(const struct fray_battle *battle, enum side side, int place, struct unit *unit);
    /* Writes the first `room` ids in TABLE_STATES that hold for that unit; returns how many. */
    size_t (*states)(const struct fray_battle *battle, enum side side, int place, int32_t *ids,
                     size_t room);

    /* Optional: a shortcut for submitting each slot's first option. False where it has none. */
    bool (*submit_first)(struct fray_battle *battle, int seat, struct sink *sink);
    /* Optional: how many of a row of TABLE_ITEMS the party holds. */
    double (*stock)(const struct fray_battle *battle, int32_t item);
    /* With `stock`: writes each item that the party holds, by id, and returns how many. */
    size_t (*bag)(const struct fray_battle *battle, struct holding *holdings);
    /*
     * Optional: like `start`, but with the party that came out of `ended`, after the interlude.
     * Both set-ups were read for carrying. A party that dies on the way gives an ended battle.
     */
    void (*carry)(const struct fray_battle *ended, const struct interlude *interlude,
                  const struct fray_setup *next, uint64_t seed, struct fray_battle *battle,
                  struct sink *sink);
    /* Optional: erases from a fork what `seat` may not know, apart from the generator. */
    void (*conceal)(struct fray_battle *battle, int seat);
    /* Optional: ends the battle against a seat that has gone silent. */
    void (*forfeit)(struct fray_battle *battle, int seat, struct sink *sink);

    /* Its own policies, ending in NULL, the strongest first; or NULL. */
    const struct policy *const *policies;
    const struct event_kind *own_events;
    int32_t own_event_count;
    const char *const *faults; /* Why the real game would crash or hang, as sentences. */
    int32_t fault_count;
};

extern const char *const outcome_words[OUTCOME_COUNT + 1];

static inline const char *outcome_name(enum fray_outcome outcome)
{
    return outcome_words[outcome];
}

/* Fills in the common part of a zeroed battle, with seat 0 played from outside. */
void battle_init(struct fray_battle *battle, const struct fray_setup *setup, uint64_t seed);

/* Records that the battle met one of its game's notices. */
void battle_note(struct fray_battle *battle, uint32_t notice);

/* Sets the outcome, closes every request and emits EVENT_END. */
void battle_end(struct fray_battle *battle, enum fray_outcome outcome, struct sink *sink);

/* A macro, so that without a sink the event is not even built. Takes designated initialisers. */
#define battle_emit(battle, sink, ...)                                                          \
    do {                                                                                        \
        if (SELDOM(sink))                                                                       \
            (sink)->take(sink, battle, &(struct event){ .time = (battle)->time, __VA_ARGS__ }); \
    } while (0)

/* Declares `bit` and visits the index of each set bit of a uint64_t, lowest first. */
#define EACH_BIT(bit, mask)                                            \
    for (uint64_t bit##_left = (mask), bit = 0;                        \
         bit##_left && (bit = (uint64_t)lowest_bit(bit##_left), true); \
         bit##_left &= bit##_left - 1)

#endif
