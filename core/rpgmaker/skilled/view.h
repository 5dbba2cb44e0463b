/* A battle as the player sees it at one decision, and its means to think about it. */
#ifndef CORE_RPGMAKER_SKILLED_VIEW_H
#define CORE_RPGMAKER_SKILLED_VIEW_H

#include "core/rpgmaker/battle/battle.h"
#include "core/rpgmaker/skilled/cache.h"

/* The first word of each kind of key. */
enum rm_topic {
    RM_TOPIC_KIT = 1,
    RM_TOPIC_POWERS,
    RM_TOPIC_SHIFT,
    RM_TOPIC_THREAT,
    RM_TOPIC_USUAL_THREAT,
};

struct rm_view {
    const struct rm_battle *battle;
    struct rm_memory *memory;
    struct rm_cache *cache;
    struct rm_battle *rested; /* See rm_rest(). */
    struct rm_battle *spare;  /* Where formulas run that may draw or change things. */
    bool has_copy;            /* The spare is a copy of `battle`. */
    uint64_t fight_key;       /* Who fights, apart from all that comes and goes in a fight. */
    uint64_t party_key;       /* That, and every member's states and buffs. */
    /* By `is_actor` and index: the fight, and one battler's states and buffs. */
    uint64_t keys[2][RM_TROOP_LIMIT];
    bool is_altered[2][RM_TROOP_LIMIT]; /* It has some. */
};

size_t rm_view_memory_size(const struct rm_battle *battle);
/* `memory` is zeroed before its first use, and then serves any battle of that game and size. */
void rm_view_open(struct rm_view *view, const struct rm_battle *battle, void *memory);

static inline uint64_t rm_battler_key(const struct rm_view *view, const struct rm_battler *who)
{
    return view->keys[who->is_actor][who->index];
}

static inline uint64_t rm_fight_key(const struct rm_view *view, enum rm_topic topic,
                                    const struct rm_battler *who)
{
    return rm_mix(view->fight_key,
                  (uint64_t)topic << 16 | (uint64_t)who->is_actor << 8 | (uint64_t)who->index);
}

static inline struct rm_battle *rm_spare(struct rm_view *view)
{
    view->has_copy = false;
    return view->spare;
}

/*
 * Sets up the rested battle: the same two sides, all unhurt, and nothing else. Only `exception`, if
 * there is one, has its states and buffs. So what is worked out there holds for a whole fight.
 */
void rm_rest(struct rm_view *view, const struct rm_battler *exception);
/* For whoever has changed the rested battle. */
void rm_spoil_rested(struct rm_view *view);

static inline struct rm_battler *rm_rested(const struct rm_view *view, const struct rm_battler *who)
{
    return rm_member(view->rested, rm_friends(view->rested, who), (size_t)who->index);
}

#endif
