/* What `fray check` has to say about a game that loads. */
#include "proto/phase/phase.h"

#include <stdlib.h>

/* What the game as a whole has. */
struct review {
    struct phase_game *game;
    bool *enemy_used, *skill_used;
    uint32_t party_reach; /* The positions that the party can hit. */
    bool has_bodies;
};

static int32_t row_count(const struct review *review, int32_t table)
{
    return review->game->base.tables[table].count;
}

static uint32_t ops_of(const struct phase_game *game, const struct phase_move *move)
{
    uint32_t ops = 0;

    for (int32_t i = move->steps; i < move->steps_end; i++)
        ops |= BIT(game->steps[i].op);
    return ops;
}

static bool is_enemys(const struct phase_move *move)
{
    return move->owner.table == TABLE_ENEMIES;
}

static bool raises_a_body(const struct phase_move *move, const struct phase_step *step)
{
    return step->op == OP_REVIVE &&
           (step->to == TO_ENEMIES || (is_enemys(move) && step->to != TO_HEROES));
}

static void survey_move(struct review *review, const struct phase_move *move)
{
    if (!is_enemys(move) && (ops_of(review->game, move) & BIT(OP_HIT)))
        review->party_reach |= move->reach;
    for (int32_t i = move->steps; i < move->steps_end; i++) {
        const struct phase_step *step = &review->game->steps[i];

        if (step->op == OP_SUMMON)
            review->enemy_used[step->which] = true;
    }
}

static void survey_kit(struct review *review, const struct phase_kit *kit)
{
    for (int32_t i = 0; i < kit->skill_count; i++)
        review->skill_used[kit->skills[i]] = true;
}

static void survey_plan(struct review *review, const struct phase_plan *plan)
{
    for (int32_t i = 0; i < plan->enemy_count; i++)
        review->enemy_used[plan->enemies[i]] = true;
    for (int32_t i = 0; i < plan->member_count; i++)
        survey_kit(review, &plan->members[i].kit);
}

static void survey(struct review *review)
{
    const struct phase_game *game = review->game;

    for (int32_t id = 0; id < row_count(review, TABLE_SKILLS); id++)
        survey_move(review, &game->moves[id]);
    for (int32_t id = 0; id < row_count(review, TABLE_ITEMS); id++)
        survey_move(review, &game->items[id]);
    for (int32_t id = 0; id < row_count(review, TABLE_HEROES); id++)
        survey_kit(review, &game->heroes[id].kit);
    for (int32_t id = 0; id < row_count(review, TABLE_TROOPS); id++)
        survey_plan(review, &game->encounters[id]);
    survey_plan(review, &game->start);
    for (int32_t id = 0; id < row_count(review, TABLE_ENEMIES); id++)
        review->has_bodies |= game->enemies[id].stats[TRAIT_LEAVES_BODY] > 0;
}

static bool aims_at_ally(const struct review *review, const struct phase_move *move)
{
    for (int32_t i = move->steps; i < move->steps_end; i++) {
        if (review->game->steps[i].to > TO_AIM)
            return true;
    }
    return false;
}

/* Whether a step's recipients are surely heroes. In a party's move, an `aim` may have come first.
 */
static bool goes_to_heroes(const struct review *review, const struct phase_move *move,
                           const struct phase_step *step)
{
    if (step->to == TO_SELF)
        return !is_enemys(move);
    if (step->to == TO_TARGET)
        return is_enemys(move) ? !aims_at_ally(review, move) : move->scope >= SCOPE_HERO;
    return step->to == TO_HEROES || step->to == TO_AIM;
}

/* Why a step does nothing, or NULL. */
static const char *futility(const struct review *review, const struct phase_move *move,
                            const struct phase_step *step)
{
    if (step->op == OP_MOVE || step->op == OP_GUARD || step->op == OP_PIN || step->delayed) {
        if (goes_to_heroes(review, move, step))
            return "it is aimed at heroes and works only on enemies";
    }
    if ((step->op == OP_EAT || step->op == OP_LAUNCH) && !goes_to_heroes(review, move, step) &&
        (step->to != TO_TARGET || !is_enemys(move)))
        return "it is aimed at enemies and works only on heroes";
    if (step->op == OP_GUARD && step->to == TO_SELF && !review->game->enemies[move->owner.id].guard)
        return "the enemy's guard is 0";
    if (step->op == OP_TAUNT && (is_enemys(move) || move->owner.table == TABLE_COMPANIONS))
        return "only a hero can draw attacks";
    if (raises_a_body(move, step) && !review->has_bodies)
        return "no enemy has the trait leaves_body";
    return NULL;
}

static bool is_a_favour(const struct phase_step *step)
{
    return (step->op == OP_HEAL || step->op == OP_CHARGE || step->op == OP_BONUS_ACTIONS) &&
           step->amount.factor.add >= 0 && step->amount.factor.percent >= 0;
}

/* Reports the first doubtful step of a move. */
static void review_steps(const struct review *review, const struct phase_move *move, struct row row)
{
    for (int32_t i = move->steps; i < move->steps_end; i++) {
        const struct phase_step *step = &review->game->steps[i];
        const char *reason = step->op < OP_GRADED ? futility(review, move, step) : NULL;

        if (reason)
            game_file_notice(&review->game->base, row, NOTICE_MISTAKE, "idle_step",
                             "its %s step does nothing: %s", phase_op_words[step->op], reason);
        else if (is_enemys(move) && step->to == TO_TARGET && is_a_favour(step) &&
                 !aims_at_ally(review, move))
            game_file_notice(
                &review->game->base, row, NOTICE_MISTAKE, "helps_the_party",
                "its %s step goes to a hero, the enemy's target; did you mean \"to\": \"self\"?",
                phase_op_words[step->op]);
        else if (step->op == OP_INFLICT && step->which == IS_FLIPPED &&
                 goes_to_heroes(review, move, step))
            game_file_notice(
                &review->game->base, row, NOTICE_MISTAKE, "hero_flipped",
                "it flips a hero, and only enemies get up: the hero stays stopped until cured");
        else
            continue;
        return;
    }
}

static void review_variables(const struct review *review, const struct phase_variables *variables,
                             struct row row)
{
    EACH_BIT(i, (BIT(variables->count) - 1) & ~variables->written)
        game_file_notice(&review->game->base, row, NOTICE_MISTAKE, "variable_never_set",
                         "the variable \"%s\" is tested but never set, so it is always 0",
                         variables->names[i]);
}

static void review_skill(const struct review *review, struct row row)
{
    const struct phase_move *skill = &review->game->moves[row.id];
    int32_t max_tp = review->game->start.goods.max_tp;

    if (!review->skill_used[row.id])
        game_file_notice(&review->game->base, row, NOTICE_INFO, "unused_skill",
                         "no hero has it, unless a set-up teaches it");
    else if (skill->tp > max_tp)
        game_file_notice(&review->game->base, row, NOTICE_INFO, "unaffordable_skill",
                         "it costs %d TP, and the party starts with a maximum of %d", skill->tp,
                         max_tp);
}

static void review_enemy(const struct review *review, struct row row)
{
    const struct phase_game *game = review->game;
    const struct phase_enemy *enemy = &game->enemies[row.id];
    uint32_t positions = BIT(enemy->position == AT_RANDOM ? AT_GROUND : enemy->position);
    uint32_t ops = 0;

    for (int32_t i = 0; i < enemy->moves.count; i++)
        ops |= ops_of(game, &game->moves[enemy->moves.first + i]);
    bool may_leave = enemy->stats[TRAIT_DEPENDENT] || (ops & (BIT(OP_FLEE) | BIT(OP_SACRIFICE)));

    if (!review->enemy_used[row.id])
        game_file_notice(&review->game->base, row, NOTICE_INFO, "unused_enemy",
                         "it is in no encounter and nothing summons it");
    if (enemy->min_hp && !may_leave)
        game_file_notice(&review->game->base, row, NOTICE_MISTAKE, "unbeatable_enemy",
                         "hits leave it at least %d HP, and it neither leaves nor is dependent",
                         enemy->min_hp);
    if (!(positions & review->party_reach) && !may_leave && !(ops & (BIT(OP_MOVE) | BIT(OP_MARK))))
        game_file_notice(&review->game->base, row, NOTICE_MISTAKE, "unreachable_enemy",
                         "it stays at the position %s, which no hit of the party reaches",
                         phase_position_words[enemy->position]);
    review_variables(review, &enemy->variables, row);
}

static void review_encounter(const struct review *review, struct row row)
{
    const struct phase_plan *plan = &review->game->encounters[row.id];

    for (int32_t i = 0; i < plan->enemy_count && i < PHASE_SLOTS; i++) {
        if (!review->game->enemies[plan->enemies[i]].stats[TRAIT_DEPENDENT])
            return;
    }
    game_file_notice(
        &review->game->base, row, NOTICE_MISTAKE, "only_dependents",
        "\"%s\" and all beside it are dependent, so they fall at the first death check",
        review->game->base.tables[TABLE_ENEMIES].names[plan->enemies[0]]);
}

static uint32_t add_limit(struct phase_game *game, const char *code, int limit, const char *what)
{
    uint32_t notice = game_file_notice(&game->base, (struct row){ 0 }, NOTICE_INFO, code,
                                       "the battle reached its limit of %d %s", limit, what);

    game->base.notices[notice].latent = true;
    return notice;
}

static void add_limits(struct phase_game *game)
{
    uint32_t *notices = game->limit_notices;

    notices[LIMIT_ENEMIES] =
        add_limit(game, "enemy_limit", PHASE_TROOP_LIMIT, "enemies, and a summons did nothing");
    notices[LIMIT_DEFEATED] = add_limit(game, "defeated_limit", PHASE_TROOP_LIMIT,
                                        "entries in the defeated list, which stops there");
    notices[LIMIT_RESERVE] =
        add_limit(game, "reserve_limit", PHASE_RESERVE_LIMIT,
                  "bodies in the reserve, so a later one could not be revived");
    notices[LIMIT_PROJECTILES] = add_limit(game, "projectile_limit", PHASE_PROJECTILE_LIMIT,
                                           "projectiles in the air, and a launch did nothing");
}

void phase_review(struct phase_game *game)
{
    struct review review = { .game = game };

    review.enemy_used = memory_new((size_t)row_count(&review, TABLE_ENEMIES), sizeof(bool));
    review.skill_used = memory_new((size_t)game->skill_count, sizeof(bool));
    survey(&review);
    for (int32_t id = 0; id < row_count(&review, TABLE_SKILLS); id++)
        review_steps(&review, &game->moves[id], (struct row){ TABLE_SKILLS, id });
    for (int32_t id = 0; id < row_count(&review, TABLE_ITEMS); id++)
        review_steps(&review, &game->items[id], (struct row){ TABLE_ITEMS, id });
    for (int32_t id = 0; id < game->skill_count; id++)
        review_skill(&review, (struct row){ TABLE_SKILLS, id });
    for (int32_t id = 0; id < row_count(&review, TABLE_ENEMIES); id++)
        review_enemy(&review, (struct row){ TABLE_ENEMIES, id });
    for (int32_t id = 0; id < row_count(&review, TABLE_TROOPS); id++)
        review_encounter(&review, (struct row){ TABLE_TROOPS, id });
    review_variables(&review, &game->party_variables, (struct row){ 0 });
    add_limits(game);
    free(review.enemy_used);
    free(review.skill_used);
}
