/* The outermost routine: the opening (section S) and then round after round (section T). */
#include "core/phase/play.h"

#include <string.h>

enum { IDLE_LIMIT = 5 };

static void enter_part(struct phase_battle *b, enum phase_part part, struct sink *sink)
{
    b->part = part;
    phase_emit(b, sink, .type = EVENT_PHASE, .detail = phase_part_words[part]);
}

static int full_actions(const struct phase_battle *b, const struct phase_actor *actor)
{
    return phase_is_hero(actor) ? 1 : phase_game_of(b)->enemies[actor->who.id].actions;
}

static enum phase_stage begin_round(struct phase_battle *b, struct sink *sink)
{
    if (b->round >= b->terms.max_turns)
        return phase_end(b, FRAY_TIMEOUT, sink);
    b->work = b->companions_done = 0;
    b->hero_was_free = false;
    phase_emit(b, sink, .type = EVENT_TURN, .amount = b->round + 1);
    enter_part(b, PART_HEROES, sink);
    return STAGE_HERO_PHASE;
}

/* S2, S4 and S5 */
enum phase_stage phase_stage_open(struct phase_battle *b, struct sink *sink)
{
    struct phase_actor *front = &b->actors[FIRST_HERO + b->formation[0]];

    for (int slot = 0; slot < PHASE_SLOTS && b->queue_next < b->queue_end; slot++)
        phase_enter(b, b->queue_next++, slot, "start", sink);
    phase_apply_arena(b, sink);
    EACH_BIT(i, phase_living_heroes(b))
        b->actors[i].actions = phase_stat(b, &b->actors[i], TRAIT_HEAD_START, NULL) ? 2 : 1;
    if (!phase_living_heroes(b))
        return phase_lose(b);
    if (b->terms.opening == OPENING_HEROES && front->hp)
        front->actions = 2;
    if (b->terms.opening != OPENING_ENEMIES)
        return begin_round(b, sink);
    b->first_strike = true;
    enter_part(b, PART_ENEMIES, sink);
    return phase_wait(b, 150, STAGE_ENEMY_PHASE);
}

enum phase_stage phase_stage_after_first_strike(struct phase_battle *b, struct sink *sink)
{
    b->first_strike = false;
    EACH_BIT(slot, b->row) {
        b->actors[slot].exhaustion = 0;
        b->actors[slot].actions = full_actions(b, &b->actors[slot]);
    }
    return begin_round(b, sink);
}

static enum phase_stage begin_upkeep(struct phase_battle *b)
{
    b->next = FIRST_HERO;
    return STAGE_HERO_UPKEEP;
}

/* T4 */
static enum phase_stage end_round(struct phase_battle *b, struct sink *sink)
{
    enter_part(b, PART_ROUND_END, sink);
    if (!b->projectile_count || !(b->living & b->row) || !phase_living_heroes(b))
        return begin_upkeep(b);
    b->next = b->projectile_count;
    return STAGE_PROJECTILES;
}

/* T2. Takes the first pending reaction that can happen. */
static int next_to_react(struct phase_battle *b)
{
    EACH_BIT(slot, b->reacting) {
        b->reacting &= ~BIT(slot);
        if (b->actors[slot].hp && !(b->actors[slot].conditions & STOPPERS))
            return (int)slot;
    }
    return NOBODY;
}

/* T1 */
enum phase_stage phase_stage_hero_phase(struct phase_battle *b, struct sink *sink)
{
    if (!b->row)
        return end_round(b, sink);
    int reacting = next_to_react(b);

    if (reacting != NOBODY)
        return phase_call_action(b, reacting, true, STAGE_HERO_PHASE);
    EACH_BIT(i, b->heroes) {
        if (phase_is_free(&b->actors[i])) {
            b->hero_was_free = true;
            b->base.awaited = 1;
            return STAGE_HERO_PHASE;
        }
    }
    if (b->companions_done < b->companion_count)
        return phase_call_action(b, FIRST_COMPANION + b->companions_done++, false,
                                 STAGE_HERO_PHASE);
    enter_part(b, PART_ENEMIES, sink);
    return STAGE_ENEMY_PHASE;
}

/* T3 */
enum phase_stage phase_stage_enemy_phase(struct phase_battle *b, struct sink *sink)
{
    if (!phase_living_heroes(b))
        return phase_lose(b);
    EACH_BIT(slot, b->row) {
        struct phase_actor *enemy = &b->actors[slot];

        if (!enemy->hp || !enemy->actions)
            continue;
        if (enemy->stats[TRAIT_UNSTOPPABLE] || !(enemy->conditions & STOPPERS & ~BIT(IS_FLIPPED)))
            return phase_call_action(b, (int)slot, false, STAGE_ENEMY_PHASE);
        enemy->actions = 0;
    }
    return end_round(b, sink);
}

static void land_projectile(struct phase_battle *b, int index, struct sink *sink)
{
    struct phase_projectile *at = &b->projectiles[index];
    struct phase_actor *hero = &b->actors[FIRST_HERO + b->formation[at->place]];
    struct phase_hit hit = {
        .cause = { at->launcher, at->move },
        .base = at->base,
        .tags = at->tags,
        .status.condition = at->status,
    };

    b->projectile_count--;
    memmove(at, at + 1, (size_t)(b->projectile_count - index) * sizeof *at);
    memset(&b->projectiles[b->projectile_count], 0, sizeof *at);
    if (!(b->living & phase_bit(b, hero)))
        return;
    hit.block = b->script.grade = phase_take_block(b);
    phase_hit(b, hero, &hit, sink);
}

/* T6 */
enum phase_stage phase_stage_projectiles(struct phase_battle *b, struct sink *sink)
{
    while (b->next > 0) {
        if (--b->projectiles[--b->next].counter > 0)
            continue;
        land_projectile(b, b->next, sink);
        b->landed = true;
        return phase_wait(b, 600, STAGE_PROJECTILES);
    }
    return b->landed ? phase_call(b, STAGE_CHECK, STAGE_AFTER_PROJECTILES) : begin_upkeep(b);
}

enum phase_stage phase_stage_after_projectiles(struct phase_battle *b, struct sink *sink)
{
    (void)sink;
    b->landed = false;
    return phase_wait(b, 500, begin_upkeep(b));
}

/* T5. True if it takes time. */
static bool upkeep(struct phase_battle *b, struct phase_actor *actor, struct sink *sink)
{
    bool ticked = actor->conditions && phase_tick(b, actor, sink);

    actor->was_frozen = phase_has(actor, IS_FREEZE);
    actor->exhaustion = 0;
    if (b->first_strike)
        return ticked;
    if (b->dead & phase_bit(b, actor)) {
        actor->actions = 0;
        actor->down++;
    } else {
        actor->actions = full_actions(b, actor) + actor->bonus_actions;
        actor->bonus_actions = 0;
    }
    return ticked;
}

/* T4.2 and T4.3 */
enum phase_stage phase_stage_hero_upkeep(struct phase_battle *b, struct sink *sink)
{
    for (; b->next < FIRST_HERO + b->hero_count; b->next++) {
        struct phase_actor *hero = &b->actors[b->next];

        if (upkeep(b, hero, sink))
            return phase_wait(b, 750, hero->hp ? STAGE_AUTO_REVIVE : STAGE_DIGESTED);
        if (b->dead & BIT(b->next))
            return STAGE_AUTO_REVIVE;
    }
    if (!phase_living_heroes(b))
        return phase_lose(b);
    if (!b->row)
        return phase_wait(b, 1000, STAGE_VICTORY);
    b->next = 0;
    return STAGE_ENEMY_UPKEEP;
}

/* C5: no other tick can take the last HP. */
enum phase_stage phase_stage_digested(struct phase_battle *b, struct sink *sink)
{
    (void)sink;
    return phase_call(b, STAGE_CHECK, STAGE_AUTO_REVIVE);
}

/* K2 */
enum phase_stage phase_stage_auto_revive(struct phase_battle *b, struct sink *sink)
{
    struct phase_actor *hero = &b->actors[b->next++];

    if (!(b->dead & phase_bit(b, hero)) || b->first_strike || !phase_living_heroes(b))
        return STAGE_HERO_UPKEEP;
    int copies = phase_stat(b, hero, TRAIT_AUTO_REVIVE, NULL);

    if (!copies || hero->down < 3 - copies)
        return STAGE_HERO_UPKEEP;
    phase_revive_hero(b, hero, 2, sink);
    hero->actions = 1;
    return phase_wait(b, 500, STAGE_HERO_UPKEEP);
}

/* T4.5. True if anyone was cleansed. */
static bool relieve_idle_party(struct phase_battle *b, struct sink *sink)
{
    bool cleansed = false;

    if (b->hero_was_free || ++b->idle_rounds < IDLE_LIMIT)
        return false;
    b->idle_rounds = 0;
    EACH_BIT(i, b->heroes) {
        if (b->actors[i].hp && phase_is_stopped(&b->actors[i])) {
            phase_cleanse(b, &b->actors[i], sink);
            cleansed = true;
        }
    }
    return cleansed;
}

/* T4.4 */
enum phase_stage phase_stage_enemy_upkeep(struct phase_battle *b, struct sink *sink)
{
    while (b->next < PHASE_SLOTS) {
        int slot = b->next++;

        if ((b->row & BIT(slot)) && upkeep(b, &b->actors[slot], sink))
            return phase_wait(b, 750, STAGE_ENEMY_UPKEEP);
    }
    b->round += !b->first_strike;
    b->base.turn = b->round;
    return phase_wait(b, relieve_idle_party(b, sink) ? 500 : 0, STAGE_CLOSE_ROUND);
}

/* T4.6 */
enum phase_stage phase_stage_close_round(struct phase_battle *b, struct sink *sink)
{
    b->taunter = NOBODY;
    EACH_BIT(i, b->heroes)
        b->actors[i].relayed = false;
    b->charm_cooldown = phase_max(0, b->charm_cooldown - 1);
    if (b->first_strike)
        return phase_call(b, STAGE_AFTERMATH, STAGE_AFTER_FIRST_STRIKE);
    return begin_round(b, sink);
}
