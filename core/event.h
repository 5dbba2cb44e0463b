/* What happens in a battle, in one shape for all rulesets, so that one writer and one tally serve.
 */
#ifndef CORE_EVENT_H
#define CORE_EVENT_H

#include "core/game.h"

enum side { SIDE_NONE, SIDE_PARTY, SIDE_TROOP };

/* A combatant. Zeroed, it is nobody. */
struct who {
    int16_t side;  /* enum side */
    int32_t index; /* The number by which a state and a command name it. */
    int32_t id;    /* Its row in TABLE_HEROES or TABLE_ENEMIES, by side. */
};

/* The events that tools understand. A ruleset adds its own from EVENT_OWN. */
enum event_type {
    EVENT_TURN,      /* Turn number `amount` begins. */
    EVENT_ACTION,    /* `source` uses `row`, a skill or an item. */
    EVENT_HIT,       /* `target` loses `amount` HP, to `source` and `row` where there are such. */
    EVENT_HEAL,      /* `target` gains `amount` HP, likewise. */
    EVENT_MISS,      /* `source` misses `target` with `row`. */
    EVENT_STATE,     /* `target` gets the state `row`. */
    EVENT_STATE_END, /* `target` loses the state `row`. */
    EVENT_DEATH,     /* `target` dies. */
    EVENT_REVIVE,    /* `target` comes back. */
    EVENT_SPEND,     /* One of the item `row` is used up. */
    EVENT_REWARD,    /* The party gets `amount` of `row`, or of `detail`: "exp" or "gold". */
    EVENT_END,       /* `detail` is the outcome. */
    EVENT_OWN,
};

struct event {
    int64_t time;         /* In ms of battle time; filled in by battle_emit(). */
    int32_t type;         /* enum event_type */
    uint32_t hidden_from; /* Bit n is set if seat n may not see it. */
    struct who source, target;
    struct row row;
    double amount;
    const char *detail; /* Such as "critical"; NULL, a literal, or text that the game owns. */
};

/* How a type of event is told. */
struct event_kind {
    const char *name;
    const char *amount; /* The name of the field for `amount`; NULL if it has none. */
    /* For a readable log, with {source}, {target}, {row}, {amount}, {detail}; NULL to keep quiet.
     */
    const char *sentence;
};

const struct event_kind *event_kind(const struct ruleset *rules, int32_t type);

/* Where events go. Embed it in what collects them. The event is gone after the call. */
struct sink {
    void (*take)(struct sink *sink, const struct fray_battle *battle, const struct event *event);
    /* Optional: hears each command that a policy gives, before it takes effect. */
    void (*hear)(struct sink *sink, const struct fray_battle *battle, int seat,
                 const struct fray_command *command);
};

/* Tells a sink that listens for them the commands that the battle is about to take. */
static inline void battle_announce(const struct fray_battle *battle, int seat,
                                   const struct fray_command *commands, size_t count,
                                   struct sink *sink)
{
    for (size_t i = 0; SELDOM(sink) && sink->hear && i < count; i++)
        sink->hear(sink, battle, seat, &commands[i]);
}

#endif
