/* The rules, as the files of this folder offer them to each other. A sink may be NULL. */
#ifndef CORE_PHASE_PLAY_H
#define CORE_PHASE_PLAY_H

#include "core/phase/battle.h"

enum phase_event {
    EVENT_PHASE = EVENT_OWN,
    EVENT_ACTION_BEGIN,
    EVENT_ACTION_END,
    EVENT_CHECK_BEGIN,
    EVENT_CHECK_END,
    EVENT_COMPANION,
    EVENT_PAY,
    EVENT_TP,
    EVENT_CHARGE,
    EVENT_BONUS_ACTIONS,
    EVENT_RESIST,
    EVENT_CHARM,
    EVENT_PASS,
    EVENT_RELAY,
    EVENT_ROTATE,
    EVENT_SWAP,
    EVENT_FLEE_FAILED,
    EVENT_POSITION,
    EVENT_FALLING,
    EVENT_GUARD,
    EVENT_TAUNT,
    EVENT_STEAL,
    EVENT_DROP,
    EVENT_LAUNCH,
    EVENT_ENTER,
    EVENT_FLED,
    EVENT_LOOT,
    EVENT_DEATH_EVENT,
    EVENT_SECOND_SWEEP,
    EVENT_RANK_UP,
};

#define phase_emit(b, sink, ...) battle_emit(&(b)->base, sink, __VA_ARGS__)

/* Routines. */

#define X(constant, word) \
    enum phase_stage phase_stage_##word(struct phase_battle *b, struct sink *sink);
PHASE_STAGES(X)
#undef X

static inline enum phase_stage phase_wait(struct phase_battle *b, int ms, enum phase_stage next)
{
    b->base.time += ms;
    return next;
}

static inline enum phase_stage phase_call(struct phase_battle *b, enum phase_stage routine,
                                          enum phase_stage resume)
{
    b->callers[b->depth++] = resume;
    return routine;
}

static inline enum phase_stage phase_return(struct phase_battle *b)
{
    enum phase_stage resume = b->callers[--b->depth];

    b->callers[b->depth] = 0;
    return resume;
}

static inline struct phase_actor *phase_user(struct phase_battle *b)
{
    return &b->actors[b->action.user];
}

static inline void phase_note_limit(struct phase_battle *b, enum phase_limit limit)
{
    battle_note(&b->base, phase_game_of(b)->limit_notices[limit]);
}

/* Chance (G2). */

static inline int phase_roll(struct phase_battle *b, int min, int max)
{
    return min == max ? min : min + (int)rng_below(&b->base.rng, (uint32_t)(max - min + 1));
}

static inline bool phase_chance(struct phase_battle *b, int percent)
{
    return percent >= 100 || (percent > 0 && phase_roll(b, 0, 99) < percent);
}

/* chance.c */

/* The grade of the running script, drawn if this is its first use. */
enum phase_grade phase_grade(struct phase_battle *b);
enum phase_grade phase_take_block(struct phase_battle *b);
/* Makes a new aim (P8) the script's target. Both return its targets. */
uint32_t phase_aim(struct phase_battle *b);
uint32_t phase_targets(struct phase_battle *b);
/* Makes another living enemy the target, or nobody if there is none. */
void phase_aim_at_ally(struct phase_battle *b, bool weakest);

/* predicate.c */

/* Whether a test of the running script holds. */
bool phase_holds(struct phase_battle *b, int32_t test);
/* The same for a test about an actor outside its script. `other` may be NULL. */
bool phase_holds_for(struct phase_battle *b, int32_t test, const struct phase_actor *actor,
                     const struct phase_actor *other);
int phase_tested_modifiers(struct phase_battle *b, const struct phase_actor *hero,
                           enum phase_stat stat, const struct phase_actor *other);
/* Works out again each maximum HP that depends on a test. */
void phase_stretch(struct phase_battle *b);

/* With the modifiers that hold now. `other`, which may be NULL, is the target of their tests. */
static inline int phase_stat(struct phase_battle *b, const struct phase_actor *actor,
                             enum phase_stat stat, const struct phase_actor *other)
{
    if (SELDOM(actor->tested >> stat & 1))
        return actor->stats[stat] + phase_tested_modifiers(b, actor, stat, other);
    return actor->stats[stat];
}

/* actor.c */

/* Who and what an event is put down to. Zeroed, nothing is. */
struct phase_cause {
    struct who source;
    struct row row;
};

/* Keeps `living` true to G5, after a change to an actor's HP or to whether it is eaten. */
static inline void phase_update_living(struct phase_battle *b, const struct phase_actor *actor)
{
    uint32_t bit = phase_bit(b, actor);

    b->living = actor->hp && !phase_has(actor, IS_EATEN) ? b->living | bit : b->living & ~bit;
}

static inline void phase_set_hp(struct phase_battle *b, struct phase_actor *actor, int hp)
{
    actor->hp = hp;
    phase_update_living(b, actor);
}

void phase_add_hp(struct phase_battle *b, struct phase_actor *actor, int amount,
                  struct phase_cause cause, struct sink *sink);
void phase_add_tp(struct phase_battle *b, int amount, struct sink *sink);
void phase_move_to(struct phase_battle *b, struct phase_actor *enemy, enum phase_position position,
                   struct sink *sink);
void phase_start_falling(struct phase_battle *b, struct phase_actor *enemy, struct sink *sink);
void phase_revive_hero(struct phase_battle *b, struct phase_actor *hero, int hp, struct sink *sink);
void phase_release(struct phase_battle *b, const struct phase_actor *eater, struct sink *sink);
/* Puts the enemy with that id into a slot (S3). `how` is for the event. */
struct phase_actor *phase_enter(struct phase_battle *b, int id, int slot, const char *how,
                                struct sink *sink);
void phase_apply_arena(struct phase_battle *b, struct sink *sink);
/* Returns the item that was at that place in the bag. */
int phase_take_from_bag(struct phase_goods *goods, int place);
/* The place of an id in a list, such as the bag, or -1. */
int phase_find(const int16_t *ids, int count, int id);
void phase_drop_item(struct phase_battle *b, struct phase_actor *enemy, struct sink *sink);

/* condition.c */

/* A try at a status (C3). `user` may be NULL, and `attacker` too. */
struct phase_status {
    enum phase_condition condition;
    int rounds; /* 0 for the usual number. */
    struct phase_actor *user, *attacker;
    bool from_item;
};

void phase_apply(struct phase_battle *b, struct phase_actor *actor, enum phase_condition condition,
                 int rounds, struct sink *sink);
/* As phase_apply(), with what a status's user changes about the rounds. */
void phase_inflict(struct phase_battle *b, struct phase_actor *target,
                   const struct phase_status *status, struct sink *sink);
void phase_try_status(struct phase_battle *b, struct phase_actor *target,
                      const struct phase_status *status, struct sink *sink);
void phase_remove(struct phase_battle *b, struct phase_actor *actor, uint32_t conditions,
                  struct sink *sink);
void phase_cleanse(struct phase_battle *b, struct phase_actor *actor, struct sink *sink);
/* Ticks and ages its conditions (T5). True if any tick applied. */
bool phase_tick(struct phase_battle *b, struct phase_actor *actor, struct sink *sink);

/* damage.c */

struct phase_hit {
    struct phase_actor *attacker; /* May be NULL. */
    struct phase_cause cause;
    int base;
    uint32_t tags;
    enum phase_grade block;
    struct phase_status status;
    struct phase_scales scales;
};

/* Section D. Returns the damage. */
int phase_hit(struct phase_battle *b, struct phase_actor *target, const struct phase_hit *hit,
              struct sink *sink);

/* steps.c */

/* Starts a script with no move yet (A2). */
void phase_script_begin(struct phase_battle *b, int user);
void phase_script_load(struct phase_battle *b, struct row move);
/* Loads one of the user's moves (E4). False if none applies. */
bool phase_script_pick(struct phase_battle *b, struct phase_repertoire moves, struct sink *sink);
/* Runs steps until one waits. True once there are no more. */
bool phase_script_run(struct phase_battle *b, struct sink *sink);

/* effects.c */

/* Runs a step that neither waits nor steers. */
void phase_run_effect(struct phase_battle *b, const struct phase_step *step, struct sink *sink);

/* action.c */

/* Tries a charm (M1), and goes on at `next` with or without it. */
enum phase_stage phase_try_charm(struct phase_battle *b, enum phase_charm charm,
                                 enum phase_stage next);
/* Calls an enemy's or a companion's action. */
enum phase_stage phase_call_action(struct phase_battle *b, int user, bool reaction,
                                   enum phase_stage resume);
void phase_announce_action(struct phase_battle *b, const char *kind, struct sink *sink);

/* ending.c */

/* Counts an action or a death event. False, with the battle ended, if the round is endless. */
bool phase_count_work(struct phase_battle *b, const struct phase_actor *actor, struct sink *sink);
/* Drops all routines. The stage that it returns ends the battle. */
enum phase_stage phase_lose(struct phase_battle *b);
enum phase_stage phase_end(struct phase_battle *b, enum fray_outcome outcome, struct sink *sink);

/* carry.c */

void phase_carry(const struct fray_battle *ended, const struct interlude *interlude,
                 const struct fray_setup *next, uint64_t seed, struct fray_battle *battle,
                 struct sink *sink);

#endif
