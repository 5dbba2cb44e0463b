/* What a battler's states, class and equipment add up to. */
#ifndef CORE_RPGMAKER_BATTLERS_TRAITS_H
#define CORE_RPGMAKER_BATTLERS_TRAITS_H

#include "core/rpgmaker/battle/battle.h"

/* NULL if the game has no such skill. */
static inline const struct rm_usable *rm_skill(const struct rm_battle *battle, int32_t id)
{
    return rm_exists(rm_game(battle), TABLE_SKILLS, id) ? &rm_game(battle)->skills[id] : NULL;
}

/* Visits the traits of one kind in the engine's order: states, the row itself, class, equipment. */
struct rm_walk {
    const struct rm_trait *at, *end;
    size_t state, source;
};

static inline bool rm_walk_into(const struct rm_traits *traits, enum rm_trait_kind kind,
                                struct rm_walk *walk)
{
    if (!(traits->digest.kinds >> kind & 1))
        return false;
    walk->at = traits->list + traits->start[kind];
    walk->end = traits->list + traits->start[kind + 1];
    return true;
}

static inline bool rm_walk_on(const struct rm_battle *battle, const struct rm_battler *who,
                              enum rm_trait_kind kind, struct rm_walk *walk)
{
    while (walk->state < who->state_count) {
        if (rm_walk_into(&rm_game(battle)->states[who->states[walk->state++].id].traits, kind,
                         walk))
            return true;
    }
    while (walk->source < who->source_count) {
        if (rm_walk_into(rm_sources(battle, who)[walk->source++], kind, walk))
            return true;
    }
    return false;
}

static inline bool rm_has_kind(const struct rm_battler *who, enum rm_trait_kind kind)
{
    return who->digest.kinds >> kind & 1;
}

/* Declares `trait`, whose member `at` points at each one. The battler must not change meanwhile. */
#define RM_EACH_TRAIT(trait, battle, who, kind)                               \
    for (struct rm_walk trait = { 0 };                                        \
         (trait).at != (trait).end ||                                         \
         (rm_has_kind(who, kind) && rm_walk_on(battle, who, kind, &(trait))); \
         (trait).at++)

/* Over the traits of a kind with that id. */
bool rm_has_trait(const struct rm_battle *battle, const struct rm_battler *who,
                  enum rm_trait_kind kind, int32_t id);
double rm_trait_product(const struct rm_battle *battle, const struct rm_battler *who,
                        enum rm_trait_kind kind, int32_t id);
double rm_trait_sum(const struct rm_battle *battle, const struct rm_battler *who,
                    enum rm_trait_kind kind, int32_t id);
/* Over all traits of a kind. */
double rm_trait_total(const struct rm_battle *battle, const struct rm_battler *who,
                      enum rm_trait_kind kind);
int32_t rm_highest_trait_id(const struct rm_battle *battle, const struct rm_battler *who,
                            enum rm_trait_kind kind, int32_t otherwise);

static inline bool rm_has_flag(const struct rm_battler *who, enum rm_flag flag)
{
    return who->digest.flags >> flag & 1;
}

static inline double rm_element_rate(const struct rm_battle *battle, const struct rm_battler *who,
                                     int32_t element)
{
    if (!(who->digest.rated_elements & rm_id_bit(element)))
        return 1;
    return rm_trait_product(battle, who, RM_TRAIT_ELEMENT_RATE, element);
}

/* The target's highest rate for an element of the user's normal attack, which must have one. */
double rm_attack_element_rate(const struct rm_battle *battle, const struct rm_battler *user,
                              const struct rm_battler *target);

static inline double rm_state_rate(const struct rm_battle *battle, const struct rm_battler *who,
                                   int32_t state)
{
    if (!(who->digest.rated_states & rm_id_bit(state)))
        return 1;
    return rm_trait_product(battle, who, RM_TRAIT_STATE_RATE, state);
}

static inline bool rm_resists(const struct rm_battle *battle, const struct rm_battler *who,
                              int32_t state)
{
    return (who->digest.resisted_states & rm_id_bit(state)) &&
           rm_has_trait(battle, who, RM_TRAIT_STATE_RESIST, state);
}

static inline double rm_gauge_speed(double agility)
{
    return sqrt(agility) + 1;
}

/* A parameter before traits and buffs: from the class or the enemy, and from growth and gear. */
double rm_param_base(const struct rm_battle *battle, const struct rm_battler *who, int32_t param);
double rm_param_plus(const struct rm_battle *battle, const struct rm_battler *who, int32_t param);

enum { RM_ALL_PARAMS = (1 << RM_PARAMS) - 1, RM_ALL_STATS = (1 << RM_STATS) - 1 };

/* Call one of these after changing what the derived members come from. None of them refreshes. */
void rm_derive_stats(struct rm_battle *battle, struct rm_battler *who, uint32_t stats);
/* `changed` covers the states that came or went, if any did. Hiding counts too. */
void rm_derive_from_states(struct rm_battle *battle, struct rm_battler *who,
                           const struct rm_digest *changed);
void rm_derive_all(struct rm_battle *battle, struct rm_battler *who);

void rm_merge_digest(struct rm_digest *into, const struct rm_digest *from);

#endif
