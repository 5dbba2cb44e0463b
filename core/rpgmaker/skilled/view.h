/* A battle as the player sees it at one decision, and its means to think about it. */
#ifndef CORE_RPGMAKER_SKILLED_VIEW_H
#define CORE_RPGMAKER_SKILLED_VIEW_H

#include "core/rpgmaker/battle/battle.h"
#include "core/rpgmaker/skilled/cache.h"

enum { RM_VIEW_LIMIT = RM_FRONT_LIMIT + RM_TROOP_LIMIT };

/* What the keys of the cache are about, apart from estimates. */
enum rm_topic {
    RM_TOPIC_KIT = 1,
    RM_TOPIC_POWERS,
    RM_TOPIC_FAVOURITES,
    RM_TOPIC_FORM,
    RM_TOPIC_SHIFT,
    RM_TOPIC_THREAT,
    RM_TOPIC_USUAL_THREAT,
};

/* Some states and buffs: a bit for each, which states may have to share. */
struct rm_marks {
    uint64_t states, params;
};

#define RM_ALL_MARKS ((struct rm_marks){ UINT64_MAX, UINT64_MAX })

struct rm_view {
    const struct rm_battle *battle;
    struct rm_memory *memory;
    struct rm_cache *cache;
    struct rm_cache *facts;   /* For the baseline, which is too dear to lose when `cache` fills. */
    struct rm_battle *rested; /* See rm_rest(). */
    struct rm_battle *spare;  /* Where formulas run that may draw or change things. */
    bool has_copy;            /* The spare is a copy of `battle`. */
    double setback;           /* The HP that the member who is choosing will lose before it acts. */
    uint64_t fight_key;       /* Who fights, apart from all that comes and goes in a fight. */
    uint64_t party_key;       /* The states and buffs of all members. */
    /* These two go by rm_number(). */
    struct rm_marks marks[RM_VIEW_LIMIT]; /* What each battler has. */
    uint64_t altered;                     /* Those whose damage, done or taken, it may change. */
};

size_t rm_view_memory_size(const struct rm_battle *battle);
/* `memory` is zeroed before its first use, and then serves any battle of that game and size. */
void rm_view_open(struct rm_view *view, const struct rm_battle *battle, void *memory);

/* Numbers the members of both sides. */
static inline uint64_t rm_number(const struct rm_battler *who)
{
    return (uint64_t)who->index + (uint64_t)who->is_actor * RM_TROOP_LIMIT;
}

static inline struct rm_battler *rm_numbered(const struct rm_battle *battle, uint64_t number)
{
    return rm_member(battle, number < RM_TROOP_LIMIT ? &battle->troop : &battle->party,
                     number % RM_TROOP_LIMIT);
}

static inline uint64_t rm_state_bit(int32_t state)
{
    return UINT64_C(1) << (uint32_t)state % 64;
}

static inline bool rm_overlap(struct rm_marks one, struct rm_marks other)
{
    return (one.states & other.states) | (one.params & other.params);
}

static inline uint64_t rm_fight_key(const struct rm_view *view, enum rm_topic topic,
                                    const struct rm_battler *who)
{
    return rm_mix(view->fight_key, (uint64_t)topic * RM_VIEW_LIMIT + rm_number(who));
}

/* Takes the `kept` of a battler's states and buffs into a key. */
uint64_t rm_mix_states(uint64_t key, const struct rm_battler *who, struct rm_marks kept);

static inline struct rm_battle *rm_spare(struct rm_view *view)
{
    view->has_copy = false;
    return view->spare;
}

/*
 * Sets up the rested battle: the same two sides, unhurt and without states, and nothing else. What
 * is worked out there holds for a whole fight. Whoever changes it must put it back, or spoil it.
 */
void rm_rest(struct rm_view *view);
void rm_spoil_rested(struct rm_view *view);

static inline struct rm_battler *rm_rested(const struct rm_view *view, const struct rm_battler *who)
{
    return rm_member(view->rested, rm_friends(view->rested, who), (size_t)who->index);
}

/* Leaves a battler of the rested battle with just the `kept` of a model's states and buffs. */
void rm_copy_states(struct rm_view *view, struct rm_battler *who, const struct rm_battler *model,
                    struct rm_marks kept);

#endif
