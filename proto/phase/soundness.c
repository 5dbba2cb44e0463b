/*
 * Whether a restored battle is one that the rules can go on with. They trust their state, and a
 * snapshot may come from a file or a damaged database.
 */
#include "proto/phase/phase.h"
#include "proto/snapshot.h"

enum { PERCENT_LIMIT = 1000, RANK_LIMIT = 10000 };

static bool is_row(const struct phase_battle *b, int32_t table, int32_t id)
{
    return game_name(b->base.game, (struct row){ table, id });
}

static bool is_in(uint32_t set, int32_t actor)
{
    return within(actor, 0, ACTOR_COUNT - 1) && set & BIT(actor);
}

static uint32_t companions(const struct phase_battle *b)
{
    return (BIT(b->companion_count) - 1) << FIRST_COMPANION;
}

static bool are_rows(const struct phase_battle *b, int32_t table, const int16_t *ids, int32_t count,
                     int32_t limit)
{
    for (int32_t i = 0; i < count && i < limit; i++) {
        if (!is_row(b, table, ids[i]))
            return false;
    }
    return within(count, 0, limit);
}

static bool has_sound_counts(const struct phase_battle *b)
{
    return within(b->hero_count, 1, PHASE_HERO_LIMIT) &&
           within(b->companion_count, 0, PHASE_COMPANION_LIMIT) &&
           within(b->companions_done, 0, b->companion_count) &&
           within(b->troop_count, 0, PHASE_TROOP_LIMIT) &&
           within(b->queue_end, 0, b->troop_count) && within(b->queue_next, 0, b->queue_end) &&
           within(b->block_count, 0, PHASE_BLOCK_LIMIT) && within(b->depth, 0, PHASE_CALL_LIMIT) &&
           within(b->check.vacated_count, 0, PHASE_SLOTS) && b->round >= 0 &&
           b->script.steps_run >= 0;
}

static bool has_sound_goods(const struct phase_battle *b)
{
    const struct phase_goods *goods = &b->goods;

    return within(goods->bag_capacity, 0, PHASE_BAG_LIMIT) &&
           are_rows(b, TABLE_ITEMS, goods->bag, goods->bag_count, PHASE_BAG_LIMIT) &&
           within(goods->rank, 0, RANK_LIMIT) && within(b->terms.exp_percent, 0, PERCENT_LIMIT) &&
           goods->max_tp >= 0;
}

static bool is_sound_actor(const struct phase_battle *b, const struct phase_actor *actor)
{
    return actor->hp >= 0 && actor->max_hp >= 0 && actor->money >= 0 &&
           actor->delayed < BIT(CONDITION_COUNT) &&
           (!actor->holds || is_row(b, TABLE_ITEMS, actor->item));
}

static bool is_sound_enemy(const struct phase_battle *b, const struct phase_actor *enemy)
{
    return phase_is_enemy(enemy) && within(enemy->who.index, 0, b->troop_count - 1) &&
           is_sound_actor(b, enemy);
}

static bool is_vacant(const struct phase_actor *actor)
{
    return !actor->who.side && !actor->hp && !actor->conditions && !actor->holds && !actor->delayed;
}

static bool has_sound_troop(const struct phase_battle *b)
{
    bool sound = are_rows(b, TABLE_ENEMIES, b->defeated, b->defeated_count, PHASE_TROOP_LIMIT) &&
                 b->row <= EVERY_SLOT &&
                 !((b->pinned | b->falling | b->reacting | b->fled) & ~b->row);

    for (int32_t id = 0; id < b->troop_count; id++)
        sound &= is_row(b, TABLE_ENEMIES, b->troop[id].kind);
    for (int slot = 0; slot < PHASE_SLOTS; slot++)
        sound &=
            is_in(b->row, slot) ? is_sound_enemy(b, &b->actors[slot]) : is_vacant(&b->actors[slot]);
    for (int32_t i = 0; i < b->reserve_count; i++)
        sound &= is_sound_enemy(b, &b->reserve[i]);
    return sound;
}

static bool has_sound_party(const struct phase_battle *b)
{
    uint32_t placed = 0;
    bool sound = b->heroes == (BIT(b->hero_count) - 1) << FIRST_HERO && !(b->dead & ~b->heroes) &&
                 (b->taunter == NOBODY || is_in(b->heroes, b->taunter));

    for (int32_t i = 0; i < b->hero_count; i++) {
        const struct phase_actor *hero = &b->actors[FIRST_HERO + i];
        const struct phase_kit *kit = &b->kits[i];

        sound &= phase_is_hero(hero) && hero->who.index == i && is_sound_actor(b, hero) &&
                 are_rows(b, TABLE_SKILLS, kit->skills, kit->skill_count, PHASE_SKILL_LIMIT) &&
                 are_rows(b, TABLE_MEDALS, kit->medals, kit->medal_count, PHASE_MEDAL_LIMIT);
        for (int32_t j = 0; sound && j < kit->skill_count; j++)
            sound = kit->skills[j] < phase_game_of(b)->skill_count;
        if (within(b->formation[i], 0, b->hero_count - 1))
            placed |= BIT(FIRST_HERO + b->formation[i]);
    }
    EACH_BIT(i, companions(b))
        sound &= is_vacant(&b->actors[i]) && is_row(b, TABLE_COMPANIONS, b->actors[i].who.id);
    return sound && placed == b->heroes;
}

static bool knows_the_living(const struct phase_battle *b)
{
    uint32_t living = 0;

    EACH_BIT(i, b->heroes | b->row)
        living |= (uint32_t)(b->actors[i].hp && !phase_has(&b->actors[i], IS_EATEN)) << i;
    return b->living == living;
}

static bool is_named(const struct phase_battle *b, struct who who)
{
    if (who.side == SIDE_PARTY)
        return is_row(b, TABLE_HEROES, who.id);
    return !who.side || (who.side == SIDE_TROOP && is_row(b, TABLE_ENEMIES, who.id));
}

static bool has_sound_projectiles(const struct phase_battle *b)
{
    bool sound = true;

    for (const struct phase_projectile *at = b->projectiles;
         at < b->projectiles + b->projectile_count; at++)
        sound &= is_named(b, at->launcher) && within(at->place, 0, b->hero_count - 1) &&
                 within(at->status, NO_STATUS, CONDITION_COUNT - 1);
    for (int32_t i = 0; i < b->block_count; i++)
        sound &= b->blocks[i] < GRADE_COUNT;
    return sound;
}

static bool opens_list(const struct phase_game *game, const struct phase_step *step, int32_t list)
{
    for (int32_t grade = 0; step->op == OP_GRADED && grade < GRADE_COUNT; grade++) {
        if (opens_list(game, &game->steps[step->body + grade], list))
            return true;
    }
    return (step->op == OP_REPEAT || step->op == OP_BRANCH) &&
           (step->body == list || step->otherwise == list);
}

/* The outermost cursor is in the move's own list, and each other in a list of the step before. */
static bool has_sound_cursors(const struct phase_battle *b)
{
    const struct phase_game *game = phase_game_of(b);
    const struct phase_step *opener = NULL;

    for (int32_t i = 0; i < b->script.depth; i++) {
        int32_t next = b->script.cursors[i].next;
        const struct phase_step *end = &game->steps[next];

        while (end->op != OP_END)
            end++;
        if (i ? !opener || !opens_list(game, opener, end->body)
              : end->body != phase_move_of(game, b->script.move)->steps)
            return false;
        opener = next > end->body ? &game->steps[next - 1] : NULL;
    }
    return true;
}

/* Some steps are only for enemies, and variables belong to a kind of enemy. */
static bool may_run_script(const struct phase_battle *b)
{
    const struct phase_script *script = &b->script;

    if (!is_in(b->heroes | b->row | companions(b), script->user))
        return false;
    if (!script->depth)
        return true;
    if (!script->move.table)
        return false;
    struct row owner = phase_move_of(phase_game_of(b), script->move)->owner;
    const struct phase_actor *user = &b->actors[script->user];

    return has_sound_cursors(b) &&
           (phase_is_enemy(user) ? owner.table == TABLE_ENEMIES && owner.id == user->who.id &&
                                       script->grade != GRADE_UNDRAWN
                                 : owner.table != TABLE_ENEMIES);
}

static bool has_item(const struct phase_battle *b)
{
    for (int32_t i = 0; i < b->goods.bag_count; i++) {
        if (b->goods.bag[i] == b->action.id)
            return b->script.move.table == TABLE_ITEMS;
    }
    return false;
}

static bool can_carry_out_command(const struct phase_battle *b)
{
    const struct phase_action *action = &b->action;

    if (action->verb == VERB_RELAY || action->verb == VERB_SWAP)
        return is_in(b->heroes, action->target);
    if (action->verb == VERB_ITEM && !has_item(b))
        return false;
    if (action->verb != VERB_ATTACK && action->verb != VERB_SKILL && action->verb != VERB_ITEM)
        return true;
    return b->script.move.table &&
           (action->target == NOBODY || is_in(b->heroes | b->row, action->target)) &&
           within(action->cost.amount, 0,
                  action->cost.in_hp ? b->actors[action->user].hp - 1 : b->goods.tp);
}

/* The slots that a death check has emptied and not filled again are empty, and listed once. */
static bool has_sound_vacancies(const struct phase_battle *b)
{
    const struct phase_check *check = &b->check;
    bool fills = b->stage == STAGE_REINFORCE;
    uint32_t taken = b->row;

    if (!within(check->next, 0, fills ? check->vacated_count : PHASE_SLOTS))
        return false;
    for (int32_t i = 0; i < check->vacated_count; i++) {
        if (!is_in(EVERY_SLOT, check->vacated[i]))
            return false;
        if (fills && i < check->next)
            continue;
        if (is_in(taken, check->vacated[i]))
            return false;
        taken |= BIT(check->vacated[i]);
    }
    return true;
}

static bool is_between(enum phase_stage stage, enum phase_stage first, enum phase_stage last)
{
    return stage >= first && stage <= last;
}

static bool can_resume_command(const struct phase_battle *b, enum phase_stage stage)
{
    if (!is_in(b->heroes, b->action.user) || b->action.team & ~b->heroes)
        return false;
    switch (stage) {
    case STAGE_COMMAND:
        return b->script.user == b->action.user && may_run_script(b) && can_carry_out_command(b);
    case STAGE_USE_ITEM:
        return has_item(b) && may_run_script(b);
    case STAGE_RELAY:
        return is_in(b->heroes, b->action.target);
    case STAGE_HERO_STEPS:
    case STAGE_AFTER_HERO_STEPS:
        return b->script.move.table && may_run_script(b);
    default:
        return true;
    }
}

/* Whether a stage has what it takes for granted. */
static bool can_resume(const struct phase_battle *b, enum phase_stage stage)
{
    if (is_between(stage, STAGE_COMMAND, STAGE_HERO_END))
        return can_resume_command(b, stage);
    if (is_between(stage, STAGE_ENEMY_ACTION, STAGE_ENEMY_END))
        return is_in(b->row, b->action.user) && b->script.user == b->action.user &&
               b->script.grade != GRADE_UNDRAWN;
    switch (stage) {
    case STAGE_OPEN:
        return !b->row;
    case STAGE_PROJECTILES:
        return within(b->next, 0, b->projectile_count);
    case STAGE_HERO_UPKEEP:
        return within(b->next, FIRST_HERO, FIRST_HERO + b->hero_count);
    case STAGE_DIGESTED:
    case STAGE_AUTO_REVIVE:
        return is_in(b->heroes, b->next);
    case STAGE_ENEMY_UPKEEP:
        return within(b->next, 0, PHASE_SLOTS);
    case STAGE_COMPANION:
        return is_in(companions(b), b->script.user) &&
               is_row(b, TABLE_COMPANIONS, b->action.who.id);
    case STAGE_STEPS:
        return may_run_script(b);
    case STAGE_CHARM:
        return b->charm != CHARM_ATTACK || is_in(b->heroes, b->action.user);
    case STAGE_AFTER_DEATH_EVENT:
        return is_in(b->row, b->check.next);
    default:
        return stage != STAGE_OVER;
    }
}

#define AT(stage) (UINT64_C(1) << STAGE_##stage)

/* Where the routine of a stage may go on when it returns. The outermost routine has nowhere. */
static uint64_t callers_of(enum phase_stage stage)
{
    if (is_between(stage, STAGE_COMMAND, STAGE_ENEMY_END) || stage == STAGE_ACTION_END)
        return AT(HERO_PHASE) | AT(ENEMY_PHASE);
    if (is_between(stage, STAGE_AFTERMATH, STAGE_LAND))
        return AT(ACTION_END) | AT(AFTER_FIRST_STRIKE);
    if (stage == STAGE_STEPS)
        return AT(AFTER_HERO_STEPS) | AT(AFTER_ITEM) | AT(AFTER_ENEMY_STEPS) | AT(AFTERMATH) |
               AT(AFTER_DEATH_EVENT);
    if (is_between(stage, STAGE_CHARM, STAGE_CHARM_END))
        return AT(HERO_STEPS) | AT(HERO_END) | AT(GET_UP) | AT(ENEMY_END) | AT(REWARDS);
    if (is_between(stage, STAGE_CHECK, STAGE_REINFORCE))
        return AT(LAND) | AT(AFTER_PROJECTILES) | AT(AUTO_REVIVE);
    return stage == STAGE_ESCAPE ? AT(HERO_PHASE) : 0;
}

static bool has_sound_routines(const struct phase_battle *b)
{
    enum phase_stage stage = b->stage;
    bool checks = is_between(stage, STAGE_CHECK, STAGE_REINFORCE);

    for (int32_t depth = b->depth; depth > 0; depth--) {
        if (!can_resume(b, stage) || !(callers_of(stage) >> b->callers[depth - 1] & 1))
            return false;
        stage = b->callers[depth - 1];
        checks |= stage == STAGE_AFTER_DEATH_EVENT;
    }
    return can_resume(b, stage) && !callers_of(stage) && (checks || !b->check.vacated_count) &&
           has_sound_vacancies(b);
}

static bool awaits_rightly(const struct phase_battle *b)
{
    bool anyone_is_free = false;

    EACH_BIT(i, b->heroes)
        anyone_is_free |= phase_is_free(&b->actors[i]);
    return b->base.seats == 1 &&
           (!b->base.awaited || (b->stage == STAGE_HERO_PHASE && anyone_is_free));
}

/* Four zeros give nothing but 0, and an enemy draws until it has a living victim. */
static bool is_seeded(const struct rng *rng)
{
    return rng->words[0] | rng->words[1] | rng->words[2] | rng->words[3];
}

bool phase_check_snapshot(struct fray_battle *battle, const struct node *saved)
{
    struct phase_battle *b = (struct phase_battle *)battle;

    if (!snapshot_require(saved, has_sound_counts(b), "counts") ||
        !snapshot_require(saved, has_sound_goods(b), "goods") ||
        !snapshot_require(saved, has_sound_party(b), "party") ||
        !snapshot_require(saved, has_sound_troop(b), "troop") ||
        !snapshot_require(saved, knows_the_living(b), "set of the living") ||
        !snapshot_require(saved, has_sound_projectiles(b), "projectiles or blocks") ||
        !snapshot_require(saved,
                          is_named(b, b->action.who) && b->script.targets < BIT(ACTOR_COUNT) &&
                              b->action.team < BIT(ACTOR_COUNT),
                          "action") ||
        !snapshot_require(saved, battle->outcome || has_sound_routines(b), "stage") ||
        !snapshot_require(saved, awaits_rightly(b), "request") ||
        !snapshot_require(saved, is_seeded(&battle->rng), "generator"))
        return false;
    phase_find_tested_stats(b);
    return true;
}
