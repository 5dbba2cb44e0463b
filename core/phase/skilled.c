/*
 * It tries each command on a copy of the battle, with rolls of its own, and takes the one that
 * leaves the best position. It looks no further than that one action. All is worth so many of the
 * party's HP.
 */
#include "core/phase/skilled.h"

#include "core/phase/command.h"
#include "core/phase/play.h"

#include <math.h>
#include <string.h>

#define VICTORY_WORTH 1000.0
#define LIFE_WORTH 6.0
/* Of a point of a hero's HP: that which the next round could take, and the rest. */
#define NEEDED_HP_WORTH 1.6
#define SPARE_HP_WORTH 0.3
/* In a fight by itself, and with many to come. */
#define TP_PRICE 0.25
#define KEPT_TP_PRICE 0.9
#define ITEM_PRICE 2.0
#define KEPT_ITEM_PRICE 4.0
/* No condition counts for more rounds than this. */
#define HORIZON 3

/* What stays the same while one decision's commands are compared. */
struct prices {
    double threat;       /* The damage that the enemies do in a round. */
    double damage_worth; /* Of a point of an enemy's HP. */
    double action_worth;
    double tp_price, item_price;
};

/* Every branch and grade counts for a part, as if each were as likely. */
static double damage_of(const struct phase_battle *b, const struct phase_actor *enemy,
                        const struct phase_move *move)
{
    const struct phase_step *steps = phase_game_of(b)->steps;
    double damage = 0;
    double ways = 1;

    for (const struct phase_step *at = steps + move->steps; at < steps + move->steps_end; at++) {
        const struct phase_amount *amount = &at->amount;

        ways += at->op == OP_GRADED ? 1 : at->op == OP_BRANCH && at->otherwise ? 0.5 : 0;
        if ((at->op != OP_HIT && at->op != OP_LAUNCH) || at->to == TO_SELF || at->to == TO_ENEMIES)
            continue;
        int base = amount->of == OF_NOTHING
                       ? amount->factor.add
                       : phase_multiply(&amount->factor, phase_max(enemy->stats[STAT_ATTACK], 2));

        damage += phase_clamp(base + enemy->stats[STAT_DAMAGE], 1, 99) *
                  (at->to == TO_HEROES ? b->hero_count : 1);
    }
    return damage / ways;
}

static double threat_of(const struct phase_battle *b, const struct phase_actor *enemy)
{
    const struct phase_game *game = phase_game_of(b);
    const struct phase_enemy *kind = &game->enemies[enemy->who.id];
    double damage = 0;
    double weights = 0;

    for (int32_t i = 0; i < kind->moves.count; i++) {
        const struct phase_move *move = &game->moves[kind->moves.first + i];

        damage += move->weight * damage_of(b, enemy, move);
        weights += move->weight;
    }
    return 0.5 + (weights > 0 ? kind->actions * damage / weights : 0);
}

static struct prices weigh_up(const struct phase_battle *b, size_t fights_ahead)
{
    double thrift = fmin((double)fights_ahead / 4, 1);
    struct prices prices = { .tp_price = TP_PRICE + thrift * (KEPT_TP_PRICE - TP_PRICE),
                             .item_price = ITEM_PRICE + thrift * (KEPT_ITEM_PRICE - ITEM_PRICE) };
    double power = 0;

    EACH_BIT(slot, b->row & b->living)
        prices.threat += threat_of(b, &b->actors[slot]);
    EACH_BIT(hero, b->heroes)
        power += phase_max(b->actors[hero].stats[STAT_ATTACK], 1);
    prices.damage_worth = fmin(fmax(prices.threat / power, 0.6), 2);
    prices.action_worth = 0.7 * prices.damage_worth * power / b->hero_count;
    return prices;
}

static int rounds_of(const struct phase_actor *actor, enum phase_condition condition)
{
    return phase_has(actor, condition) ? phase_min(actor->rounds[condition], HORIZON) : 0;
}

/* What its conditions do for an actor that achieves `output` in a round. */
static double conditions_worth(const struct phase_actor *actor, double output, double threat)
{
    static const double per_round[CONDITION_COUNT] = {
        [IS_POISON] = -1,    [IS_BURN] = -1.5,      [IS_REGEN] = 1,        [IS_TP_REGEN] = 0.5,
        [IS_ATTACK_UP] = 1,  [IS_ATTACK_DOWN] = -1, [IS_DEFENCE_UP] = 0.8, [IS_DEFENCE_DOWN] = -1.2,
        [IS_TOPPLED] = -0.5, [IS_INK] = -0.3,       [IS_STICKY] = -0.3,
    };
    double worth = 0;
    int idle = 0;

    EACH_BIT(condition, actor->conditions) {
        int rounds = rounds_of(actor, (enum phase_condition)condition);

        worth += per_round[condition] * rounds;
        if (condition == IS_FLIPPED)
            worth -= 2 * phase_max(actor->stats[STAT_DEFENCE], 0);
        else if (STOPPERS >> condition & 1 && !actor->stats[TRAIT_UNSTOPPABLE])
            idle = phase_max(idle, condition == IS_FREEZE || condition == IS_SLEEP ? 1 : rounds);
    }
    if (phase_has(actor, IS_SHIELD) || phase_has(actor, IS_BRACED))
        worth += 0.25 * threat;
    return worth - 0.8 * output * idle;
}

static double hero_worth(const struct phase_battle *b, const struct prices *prices,
                         const struct phase_actor *hero)
{
    double needed = fmin(hero->hp, prices->threat * (phase_place(b, hero) ? 0.6 : 0.9));
    double actions = phase_is_stopped(hero) ? 0 : hero->actions + hero->bonus_actions;

    if (!hero->hp)
        return 0;
    return LIFE_WORTH + NEEDED_HP_WORTH * needed + SPARE_HP_WORTH * (hero->hp - needed) +
           prices->action_worth * actions + 0.8 * prices->damage_worth * hero->charge +
           conditions_worth(hero, prices->action_worth, prices->threat);
}

/* The same damage counts for more on an enemy that does much harm for its HP. */
static double enemy_worth(const struct prices *prices, const struct phase_actor *enemy,
                          double threat)
{
    double share = (double)enemy->hp / enemy->max_hp;

    return prices->damage_worth * enemy->hp + threat * (1.2 + share) + 0.8 * enemy->charge +
           (enemy->position == AT_GROUND ? 0 : 0.8) + conditions_worth(enemy, threat, 0);
}

static double position_worth(const struct phase_battle *b, const struct prices *prices)
{
    double worth = prices->tp_price * b->goods.tp + prices->item_price * b->goods.bag_count;

    if (b->base.outcome)
        return b->base.outcome == FRAY_VICTORY ? VICTORY_WORTH + worth : -VICTORY_WORTH;
    EACH_BIT(hero, b->heroes)
        worth += hero_worth(b, prices, &b->actors[hero]);
    EACH_BIT(slot, b->row & b->living)
        worth -= enemy_worth(prices, &b->actors[slot], threat_of(b, &b->actors[slot]));
    for (int32_t id = b->queue_next; id < b->queue_end; id++)
        worth -= prices->damage_worth * phase_full_hp(b, b->troop[id].kind) + 2 * prices->threat;
    return worth;
}

struct trial {
    const struct phase_battle *b;
    struct phase_battle *copy;
    struct prices prices;
    uint64_t seed;
    double before;
};

static double try_command(const struct trial *trial, struct fray_command command)
{
    struct phase_battle *copy = memcpy(trial->copy, trial->b, sizeof *copy);
    struct phase_actor *user = &copy->actors[FIRST_HERO + command.actor];

    copy->base.rng = (struct rng){ 0 };
    rng_seed(&copy->base.rng, trial->seed);
    copy->goods.charms = 0;
    /* With an action to spare, the copy stops before the enemies' phase. */
    user->actions++;
    phase_submit(copy, &command, GRADE_OK);
    while (phase_rules.step(&copy->base, FRAY_FOREVER, NULL) == FRAY_WAIT_AGAIN)
        continue;
    user->actions -= user->actions > 0;
    /* A relay gains nothing by itself, and must lose to any action that does. */
    return position_worth(copy, &trial->prices) - trial->before -
           (command.action == VERB_RELAY ? 0.9 * trial->prices.action_worth : 0);
}

/* An item does the same whoever uses it, so only one hero's are tried. */
static bool is_worth_trying(const struct fray_command *command, int32_t item_user)
{
    return command->action != VERB_ITEM || command->actor == item_user;
}

/* The hero whose action is least missed: the last of those who can use items. */
static int32_t find_item_user(const struct fray_option *options, size_t count)
{
    while (count--) {
        if (options[count].command.action == VERB_ITEM)
            return options[count].command.actor;
    }
    return NOBODY;
}

static size_t list_appraisals(const struct phase_battle *b, struct player *player, bool all,
                              struct appraisal *appraisals, size_t room)
{
    struct fray_option options[PHASE_OPTION_LIMIT];
    size_t count = phase_options(b, all && !b->rearranged, options, PHASE_OPTION_LIMIT);
    int32_t item_user = find_item_user(options, count);
    struct trial trial = { b, player->scratch, weigh_up(b, player->fights_ahead),
                           .seed = (uint64_t)b->base.time };
    size_t listed = 0;

    trial.before = position_worth(b, &trial.prices);
    for (const struct fray_option *at = options; at < options + count; at++) {
        struct fray_command command = at->command;
        bool rearranges = command.action == VERB_ROTATE || command.action == VERB_SWAP;

        if (!all && !is_worth_trying(&command, item_user))
            continue;
        EACH_BIT(target, at->targets ? at->targets : 1) {
            command.target = at->targets ? (int32_t)target : FRAY_NO_TARGET;
            if (listed < room)
                appraisals[listed++] =
                    (struct appraisal){ command, rearranges ? -2 * trial.prices.action_worth
                                                            : try_command(&trial, command) };
        }
    }
    return listed;
}

static size_t appraise(const struct policy *policy, struct player *player,
                       const struct fray_battle *battle, int seat, size_t slot,
                       struct appraisal *appraisals, size_t room)
{
    (void)policy;
    (void)seat;
    (void)slot;
    return list_appraisals((const struct phase_battle *)battle, player, true, appraisals, room);
}

static void act(const struct policy *policy, struct player *player, struct fray_battle *battle,
                int seat, struct sink *sink)
{
    struct appraisal appraisals[PHASE_OPTION_LIMIT];
    size_t count = list_appraisals((const struct phase_battle *)battle, player, false, appraisals,
                                   COUNT_OF(appraisals));
    const struct appraisal *best = appraisals;

    (void)policy;
    for (const struct appraisal *at = appraisals; at < appraisals + count; at++)
        best = at->value > best->value ? at : best;
    battle->game->rules->submit(battle, seat, &best->command, 1, sink);
}

static size_t scratch_size(const struct policy *policy, const struct fray_battle *battle)
{
    (void)policy;
    return battle->size;
}

const struct policy phase_skilled_policy = {
    .name = "skilled",
    .act = act,
    .appraise = appraise,
    .scratch_size = scratch_size,
};
