/*
 * The state of an RPG Maker battle, or of a party between battles: one block, laid out as
 *
 *     struct rm_battle | switches | lanes | caches | enemies | actors | spares | calls | dictionary
 *
 * Its parts refer to each other by offset. Only the front, up to the last actor in use, and the
 * dictionary's entries are ever read before they are written, so a simulation resets only those.
 */
#ifndef CORE_RPGMAKER_BATTLE_BATTLE_H
#define CORE_RPGMAKER_BATTLE_BATTLE_H

#include "core/rpgmaker/battle/battler_data.h"
#include "core/rpgmaker/data/numbers.h"

enum {
    RM_NAME_SIZE = 80,
    RM_BAN_LIMIT = 16,
    RM_RESERVED_LIMIT = 96, /* Common events that wait to run. */
    RM_QUEUE_LIMIT = 2 * (RM_FRONT_LIMIT + RM_TROOP_LIMIT),
    RM_HANG_WORK = 1000000, /* With neither a decision nor a new turn, this much is a hang. */
};

/* These numbers are stored, so new ones go at the end. */
enum rm_fault {
    RM_NO_FAULT,
    RM_FAULT_HANG,
    RM_FAULT_TRANSFER,
    RM_FAULT_CALL_DEPTH,
    RM_FAULT_NO_EVENT,
    RM_FAULT_NO_ACTION,
    RM_FAULT_NO_ENEMY,
    RM_FAULT_NO_CLASS,
    RM_FAULT_NO_SKILL,
    RM_FAULT_NO_SLOT,
    RM_FAULT_NOT_A_NUMBER,
    RM_FAULT_STATE_LOOP,
    RM_FAULT_SCRIPT,
    RM_FAULT_SCRIPT_LOOP,
    RM_FAULT_NO_ROOM,
    RM_FAULT_NO_DROP,
    RM_FAULTS,
};

enum rm_event_type {
    RM_EVENT_MP = EVENT_OWN,
    RM_EVENT_TP,
    RM_EVENT_BUFF,
    RM_EVENT_COUNTER,
    RM_EVENT_REFLECT,
    RM_EVENT_SUBSTITUTE,
    RM_EVENT_FLEE,
    RM_EVENT_ESCAPE_FAILED,
    RM_EVENT_APPEAR,
    RM_EVENT_TRANSFORM,
    RM_EVENT_LEVEL,
    RM_EVENT_LEARN,
    RM_EVENT_JOIN,
    RM_EVENT_LEAVE,
    RM_EVENT_OPENING,
    RM_EVENT_TYPES,
};

/* Those who take part: the troop, the party's battle members, or the whole party on the map. */
struct rm_side {
    uint64_t alive; /* A bit for each member. */
    int32_t count;
    rm_ref members[RM_PARTY_LIMIT];
    uint64_t places; /* Of the party only: a bit for each member's place in the whole party. */
    /* The indexes of the living once more, as a list to draw a target from. */
    uint32_t living_count;
    bool has_uneven_rates; /* Some target rate is not 1. */
    double total_rate;
    uint8_t living[RM_PARTY_LIMIT];
};

/* Offsets in bytes, and capacities. */
struct rm_layout {
    uint32_t actions, removed, sources, equips, skills, name; /* From a battler. */
    uint32_t enemy_size, actor_size, call_size;
    uint32_t lanes, enemies, actors, calls, dictionary;      /* From the battle, like the next. */
    uint32_t actors_matchups, enemies_matchups, kept_skills; /* 0 unless it is a study's. */
    uint32_t actor_capacity, enemy_capacity, entry_capacity;
};

enum rm_phase {
    RM_PHASE_SETUP,
    RM_PHASE_START,
    RM_PHASE_INPUT,
    RM_PHASE_TURN,
    RM_PHASE_ACTION,
    RM_PHASE_TURN_END,
    RM_PHASE_ABORTING,
    RM_PHASE_BATTLE_END,
    RM_PHASE_MAP,
};

enum rm_request { RM_NO_REQUEST, RM_REQUEST_COMMANDS, RM_REQUEST_CHOICE, RM_REQUEST_MENU };
enum rm_advantage { RM_EVEN, RM_PREEMPTIVE, RM_SURPRISE, RM_ROLLED };

/* What must be seen to between two frames. These numbers are stored. */
enum rm_alert {
    RM_ALERT_FAULT = 1 << 0,
    RM_ALERT_DEATHS = 1 << 1,  /* Some death is not announced yet. */
    RM_ALERT_CHOICE = 1 << 2,  /* An event has shown one. */
    RM_ALERT_LEAVING = 1 << 3, /* The battle's scene is over. */
    RM_ALERT_TIMEOUT = 1 << 4,
    RM_ALERT_INPUT = 1 << 5, /* Members may be waiting for commands. */
};

/* The action in progress: where its routine resumes. */
struct rm_running_action {
    struct rm_action action;
    rm_ref user; /* It outlasts the battle's `subject`, for script to read. */
    rm_ref reflector;
    uint8_t target_count, next_target;
    uint32_t repeats, repeats_done;
    rm_ref targets[RM_FRONT_LIMIT + RM_TROOP_LIMIT];
};

/* An event in progress. */
struct rm_call {
    int32_t common_event; /* 0 for a page of the troop. */
    int32_t page, next;
    int16_t branches[]; /* What was last decided at each indent. */
};

/* MZ's record of the last action, which events can read. */
enum rm_last {
    RM_LAST_SKILL,
    RM_LAST_ITEM,
    RM_LAST_ACTOR,
    RM_LAST_ENEMY,
    RM_LAST_TARGET_ACTOR,
    RM_LAST_TARGET_ENEMY,
    RM_LAST_COUNT,
};

/* Options that replace those which the rules would give a member. */
struct rm_menu {
    const struct fray_option *options;
    size_t count; /* At least one. */
};

struct rm_battle {
    struct fray_battle base;
    struct sink *sink; /* Only during a call from outside. */
    struct rm_layout layout;
    bool mz, timed; /* Copies of the game's engine and system, which every rule asks for. */

    uint8_t phase, request, advantage, alerts;
    bool in_battle, can_escape, can_lose, escaped, all_auto;
    bool forced_turn;  /* MV: an action was forced in this turn. */
    bool message_open; /* Within one frame of an event. */
    bool has_pages;    /* The troop's `has_events`. */
    uint8_t result;    /* The enum fray_outcome that it is heading for. */
    uint8_t state_depth;
    uint8_t flags_seen;  /* Those that any battler has had so far; nobody has any other. */
    bool has_odd_speeds; /* Some term of a speed may not be a small whole number. */
    uint32_t last_stamp;
    int32_t troop_id, max_turns;
    int32_t enemy_turns; /* The most turns that any enemy's gauge has counted. */
    double escape_ratio;
    uint32_t frame; /* Those that took battle time. */
    /* In event commands and steps of script: what it has done, and where that becomes a hang. */
    uint64_t work, deadline;

    rm_ref subject, forced;
    uint8_t queue_next, queue_count;
    rm_ref queue[RM_QUEUE_LIMIT];
    struct rm_running_action running;
    uint8_t slot_count;
    uint8_t slots[SLOT_LIMIT];   /* The member that each command of the request is for. */
    const struct rm_menu *menus; /* By member, while a mirror's first request is open; else NULL. */

    struct rm_side party, troop;
    int32_t roster_count; /* The whole party, in formation order. */
    rm_ref roster[RM_PARTY_LIMIT];
    uint32_t actor_count, entry_count;
    double gold;
    uint32_t steps, battles, wins, escapes;
    int32_t last[RM_LAST_COUNT];

    uint8_t call_count, reserved_count, ban_count;
    bool watches_pages; /* False while each page waits for a switch, or for the turn to end. */
    bool has_called;    /* The outermost call's branches are initialised. */
    struct rm_page_watch page_watch;
    uint16_t reserved[RM_RESERVED_LIMIT];
    uint64_t pages_done[RM_PAGE_LIMIT / 64];
    uint64_t pages_of_turn[RM_PAGE_LIMIT / 64]; /* Those that this turn's number allows. */
    uint32_t bans[RM_BAN_LIMIT];                /* Dictionary keys. */

    struct rm_track track;

    uint64_t switches[];
};

static inline const struct rm_game *rm_game(const struct rm_battle *battle)
{
    return (const struct rm_game *)battle->base.game;
}

/* Like strchr(), these give a mutable pointer, so that readers and writers can share them. */
static inline void *rm_at(const void *base, size_t offset)
{
    return (char *)base + offset;
}

static inline struct rm_battler *rm_battler(const struct rm_battle *battle, rm_ref ref)
{
    return rm_at(battle, ref);
}

static inline struct rm_battler *rm_member(const struct rm_battle *battle,
                                           const struct rm_side *side, size_t index)
{
    return rm_battler(battle, side->members[index]);
}

/* NULL for an index that the side does not have. */
static inline struct rm_battler *rm_find_member(const struct rm_battle *battle,
                                                const struct rm_side *side, int32_t index)
{
    return index >= 0 && index < side->count ? rm_member(battle, side, (size_t)index) : NULL;
}

/* The actors in the order in which they were made. */
static inline struct rm_battler *rm_actor_at(const struct rm_battle *battle, size_t number)
{
    return rm_at(battle, battle->layout.actors + number * battle->layout.actor_size);
}

static inline size_t rm_actor_number(const struct rm_battle *battle, rm_ref actor)
{
    return (actor - battle->layout.actors) / battle->layout.actor_size;
}

/* Declares `who` and visits the members of a side, which must not change meanwhile. */
#define RM_EACH_MEMBER(who, battle, side) RM_EACH_REF(who, battle, (side)->members, (side)->count)
#define RM_EACH_IN_ROSTER(who, battle) \
    RM_EACH_REF(who, battle, (battle)->roster, (battle)->roster_count)
#define RM_EACH_REF(who, battle, refs, count)                                                      \
    for (const rm_ref *who##_at = (refs), *who##_end = who##_at + (count), *who##_once = who##_at; \
         who##_once; who##_once = NULL)                                                            \
        for (struct rm_battler * who;                                                              \
             who##_at < who##_end && ((who) = rm_battler(battle, *who##_at), true); who##_at++)

/* Call it after writing HP, MP, TP or the turns of a state or a buff, unless a refresh follows. */
static inline void rm_unsettle(struct rm_battler *who)
{
    who->is_settled = who->is_quiet = false;
}

/* Outdates every matchup by it and on it. */
static inline void rm_restamp(struct rm_battle *battle, struct rm_battler *who)
{
    who->stamp = ++battle->last_stamp;
}

/* Call it after any change to what its gauges do. */
static inline void rm_forget_pace(struct rm_battle *battle, const struct rm_battler *who)
{
    battle->track.watched |= who->pace.lane;
}

static inline struct rm_side *rm_friends(const struct rm_battle *battle,
                                         const struct rm_battler *who)
{
    return rm_at(who->is_actor ? &battle->party : &battle->troop, 0);
}

static inline struct rm_side *rm_opponents(const struct rm_battle *battle,
                                           const struct rm_battler *who)
{
    return rm_at(who->is_actor ? &battle->troop : &battle->party, 0);
}

static inline struct rm_action *rm_actions(const struct rm_battle *battle,
                                           const struct rm_battler *who)
{
    return rm_at(who, battle->layout.actions);
}

/* The states that its result counts as removed. */
static inline uint16_t *rm_removed(const struct rm_battle *battle, const struct rm_battler *who)
{
    return rm_at(who, battle->layout.removed);
}

/* Its own traits, its class's and its equipment's, where there are any. */
static inline const struct rm_traits **rm_sources(const struct rm_battle *battle,
                                                  const struct rm_battler *who)
{
    return rm_at(who, battle->layout.sources);
}

/* The dictionary key of what is in each slot, or 0. */
static inline uint32_t *rm_equips(const struct rm_battle *battle, const struct rm_battler *actor)
{
    return rm_at(actor, battle->layout.equips);
}

/* A bit for each skill. */
static inline uint64_t *rm_learned(const struct rm_battle *battle, const struct rm_battler *actor)
{
    return rm_at(actor, battle->layout.skills);
}

/* For an actor who has matchups. */
static inline uint16_t *rm_kept_ids(const struct rm_battle *battle, const struct rm_battler *actor)
{
    return (uint16_t *)rm_at(battle, battle->layout.kept_skills) +
           (size_t)actor->index * RM_KEPT_SKILLS;
}

static inline struct rm_lane *rm_lanes(const struct rm_battle *battle)
{
    return rm_at(battle, battle->layout.lanes);
}

static inline struct rm_call *rm_call(const struct rm_battle *battle, size_t depth)
{
    return rm_at(battle, battle->layout.calls + depth * battle->layout.call_size);
}

static inline double rm_random(struct rm_battle *battle)
{
    return rng_unit(&battle->base.rng);
}

static inline double rm_random_int(struct rm_battle *battle, double bound)
{
    return rm_floor(bound * rm_random(battle));
}

static inline struct who rm_who(const struct rm_battler *who)
{
    return (struct who){ who->is_actor ? SIDE_PARTY : SIDE_TROOP, who->place, who->id };
}

#define rm_emit(battle, ...) battle_emit(&(battle)->base, (battle)->sink, __VA_ARGS__)

/*
 * Marks that the real game would stop here. C cannot unwind, so the caller goes on with something
 * harmless, and the battle ends in FRAY_ERROR at the end of the frame. The first fault is kept.
 */
void rm_fault(struct rm_battle *battle, enum rm_fault fault, int32_t table, int32_t id);

/* Counts work that a game's data controls. Returns false, with a fault, once it is a hang. */
static inline bool rm_spend_work(struct rm_battle *battle, uint64_t work)
{
    battle->work += work;
    if (USUALLY(battle->work <= battle->deadline))
        return true;
    rm_fault(battle, RM_FAULT_HANG, TABLE_TROOPS * (battle->troop_id != 0), battle->troop_id);
    return false;
}

static inline void rm_note_progress(struct rm_battle *battle)
{
    battle->deadline = battle->work + RM_HANG_WORK;
}

/* MZ holds a forced action back while either side is wiped out. */
static inline bool rm_is_action_forced(const struct rm_battle *battle)
{
    return SELDOM(battle->forced) && (!battle->mz || (battle->party.alive && battle->troop.alive));
}

static inline void rm_watch_pages(struct rm_battle *battle)
{
    battle->watches_pages = battle->has_pages;
    battle->page_watch.enemy = 0;
}

static inline void rm_abort(struct rm_battle *battle)
{
    if (battle->in_battle)
        battle->phase = RM_PHASE_ABORTING;
}

/* Leaves the scene at once, whoever is alive. */
static inline void rm_end_game(struct rm_battle *battle)
{
    battle->can_lose = false;
    battle->result = FRAY_DEFEAT;
    battle->alerts |= RM_ALERT_LEAVING;
}

void rm_reserve_event(struct rm_battle *battle, int32_t common_event);

void rm_enqueue(struct rm_battle *battle, const struct rm_battler *who);
/* Makes a battler whose action was forced act next. */
void rm_force_battler(struct rm_battle *battle, struct rm_battler *who);

#endif
