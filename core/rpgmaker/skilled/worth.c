#include "core/rpgmaker/skilled/worth.h"

#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/odds/odds.h"
#include "core/rpgmaker/skilled/estimate.h"

/* The higher, the more it fears a blow that is far above the usual. */
#define CAUTION 1.8
/* What a kill saves beyond its damage: turns of the enemy, and its part in the party's danger. */
#define KILL_TURNS 0.57
#define KILL_RELIEF 1.7
#define SCRATCH 0.41
/* The worth of HP that a member will need, and of HP that it loses by its own side's hand. */
#define HEALING 0.33
#define SELF_HARM 1.1
/* Healing that the enemies undo in the time that it takes only puts off the end. */
#define FUTILITY 0.68
#define REVIVAL 1.4
/* How far it trusts its figures for states and buffs. */
#define WEAKENING 1.1
#define EXPOSING 0.9
#define POISONING 0.9
#define STRENGTHENING 1.1
#define SHIELDING 0.36
#define NEEDLESS_SHIELD 0.23
#define HEAL_FUTILITY 0.75
#define SHIELD_RELIEF 0.35
/* What another state is worth on a battler that is about to get one. */
#define SECOND_STATE 0.46
/* A bad state on its own side also spoils the plan by which it was valued. */
#define OWN_SIDE_HARM 3.0
#define MP_REFILL 1.4
#define TP_SAVING 0.71

/* The chance that an enemy acts first. Speeds vary by a quarter of the agility. */
static double is_faster(const struct rm_battler *enemy, const struct rm_battler *actor,
                        double bonus)
{
    double theirs = enemy->stats[RM_AGI], ours = actor->stats[RM_AGI];

    return rm_clamp(0.5 + (theirs - ours - bonus) / (5 + (theirs + ours) / 7), 0, 1);
}

static double lateness(const struct rm_outlook *outlook, const struct rm_battler *actor,
                       double bonus)
{
    const struct rm_battle *battle = outlook->view.battle;
    double before = 0;

    if (battle->timed || !(outlook->next > 0))
        return 0;
    EACH_BIT(index, battle->troop.alive)
        before += outlook->foes[index].next * is_faster(outlook->foes[index].who, actor, bonus);
    return before / outlook->next;
}

/* The chance that damage reaches `hp`. The tails are long, since much is left out of the odds. */
static double risk(struct rm_damage_odds damage, double hp)
{
    double margin = hp - damage.mean;
    double spread = CAUTION * (damage.variance + 0.01 * damage.mean * damage.mean) + 1e-9;

    return 0.5 - 0.5 * margin / sqrt(margin * margin + spread);
}

/* What an ally must live through if help waits a turn: the next, and part of the one after. */
static struct rm_damage_odds until_next_help(const struct rm_ally *ally, double late)
{
    return (struct rm_damage_odds){ ally->next.mean + late * ally->usual.mean,
                                    ally->next.variance + late * ally->usual.variance };
}

void rm_begin_choosing(struct rm_chooser *chooser, struct rm_outlook *outlook,
                       const struct rm_battler *who)
{
    double per_tp = rm_kit_of(&outlook->view, who)->damage_per_tp;
    double later = rm_clamp((outlook->turns - 1) / 3, 0, 1);

    chooser->outlook = outlook;
    chooser->who = who;
    chooser->lateness = lateness(outlook, who, 0);
    chooser->tp_worth = TP_SAVING * per_tp * outlook->hp_worth * later;
    chooser->danger = chooser->floor = 0;
    outlook->view.setback = chooser->lateness * outlook->allies[who->index].next.mean;
    EACH_BIT(index, outlook->view.battle->party.alive) {
        const struct rm_ally *ally = &outlook->allies[index];
        double missing = ally->who->stats[RM_MHP] - ally->hp;
        double chance = risk(until_next_help(ally, chooser->lateness), ally->hp);

        chooser->risks[index] = chance;
        chooser->cares[index] =
            missing > 0 ? HEALING * ally->need * missing + ally->death_cost * chance : 0;
        chooser->danger += ally->death_cost * chance;
    }
}

/* What the party's danger falls by if a foe does not act. */
static double relief(const struct rm_chooser *chooser, const struct rm_foe *foe)
{
    double part = foe->next > 0 ? foe->next / chooser->outlook->next : 0;

    return chooser->danger * part * (1 - chooser->lateness / 2);
}

/* The turns saved on a job of `turns` by working faster for `boosted` of them. */
static double turns_saved(double gain, double boosted, double turns)
{
    return gain > 0 ? rm_min(gain * boosted, turns * gain / (1 + gain))
                    : gain * rm_min(boosted, turns);
}

static double worth_of_foe_shift(const struct rm_chooser *chooser, const struct rm_foe *foe,
                                 const struct rm_lasting *lasting)
{
    const struct rm_shift *shift = &lasting->shift;
    double turns = rm_clamp(foe->wait + foe->turns - 0.5, 0, lasting->turns);
    double under_fire = rm_max(turns - foe->wait, 0);
    double weakening = -rm_max(shift->offence, -2);
    double sooner = turns_saved(shift->exposure, under_fire, rm_max(foe->turns - 0.5, 0));
    double drained = foe->turns * foe->power *
                     turns_saved(-shift->regeneration / foe->power, turns, foe->wait + foe->turns) /
                     (foe->wait + foe->turns);
    double worth = WEAKENING * weakening * foe->threat * turns +
                   EXPOSING * sooner * foe->turn_worth + POISONING * drained * foe->hp_worth;

    if (weakening > 0)
        worth += SHIELD_RELIEF * rm_min(weakening, 1) * relief(chooser, foe);
    return worth * foe->novelty;
}

/* The work that a foe still is, in HP. A scratch is no gain if one blow would fell it anyway. */
static double work_at(const struct rm_foe *foe, double hp)
{
    return hp + (1 - SCRATCH) * rm_max(foe->grain - hp, 0);
}

static INLINED double worth_on_foe(const struct rm_chooser *chooser, struct rm_use use,
                                   const struct rm_estimate *estimate)
{
    struct rm_view *view = &chooser->outlook->view;
    const struct rm_foe *foe = &chooser->outlook->foes[use.target->index];
    struct rm_blow room;
    const struct rm_blow *blow = rm_blow(view, use, estimate, &room);
    double hp_worth = foe->hp_worth * (use.usable->aim & RM_AIM_CHOSEN ? foe->focus : 1);
    double worth = blow->loss * hp_worth;
    double kill = 0;

    if (blow->peak >= foe->hp - foe->grain - 1 || SELDOM(estimate->fate > 0)) {
        struct rm_harm harm =
            rm_harm_at(rm_game(view->battle), use.usable, blow, estimate->fate, foe->hp);
        double left = harm.kill < 1 ? (foe->hp - harm.loss) / (1 - harm.kill) : 0;
        double work = work_at(foe, foe->hp) - (1 - harm.kill) * work_at(foe, left);

        kill = harm.kill;
        worth = work * hp_worth +
                kill * (KILL_TURNS * foe->threat + KILL_RELIEF * relief(chooser, foe));
    }
    if (estimate->on_target.turns > 0)
        worth += (1 - kill) * worth_of_foe_shift(chooser, foe, &estimate->on_target);
    return worth * foe->survival;
}

/* What `gain` more HP now takes off the cost of an ally's death, if it comes in time. */
static double rescue(const struct rm_chooser *chooser, const struct rm_ally *ally, double gain,
                     double late)
{
    struct rm_damage_odds threat = until_next_help(ally, chooser->lateness);
    struct rm_damage_odds first = { late * ally->next.mean, late * ally->next.variance };
    double left =
        rm_max(risk(threat, ally->hp + gain), late > 0 ? late * risk(first, ally->hp) : 0);
    double delay = chooser->outlook->allies[chooser->who->index].share;
    double progress = 1 - FUTILITY * delay * ally->usual.mean / gain;

    return ally->death_cost * rm_max(chooser->risks[ally->who->index] - left, 0) *
           rm_max(progress, 0);
}

static double lateness_of(const struct rm_chooser *chooser, const struct rm_usable *usable)
{
    return usable->speed == 0 ? chooser->lateness
                              : lateness(chooser->outlook, chooser->who, usable->speed);
}

static double worth_of_hp(const struct rm_chooser *chooser, const struct rm_usable *usable,
                          const struct rm_ally *ally, double gain)
{
    if (gain < 0) {
        struct rm_damage_odds threat = until_next_help(ally, chooser->lateness);

        return SELF_HARM * rm_max(gain, -ally->hp) -
               ally->death_cost *
                   (risk(threat, ally->hp + gain) - chooser->risks[ally->who->index]);
    }
    gain = rm_min(gain, ally->who->stats[RM_MHP] - ally->hp);
    if (!(gain > 0))
        return 0;
    double undone =
        HEAL_FUTILITY * chooser->outlook->allies[chooser->who->index].share * ally->usual.mean;

    return HEALING * ally->need * rm_max(gain - undone, 0) +
           rescue(chooser, ally, gain, lateness_of(chooser, usable));
}

static double worth_of_ally_shift(const struct rm_chooser *chooser, const struct rm_usable *usable,
                                  const struct rm_ally *ally, const struct rm_lasting *lasting)
{
    const struct rm_outlook *outlook = chooser->outlook;
    const struct rm_shift *shift = &lasting->shift;
    double turns = rm_min(lasting->turns, outlook->turns);
    /* The chooser spends this turn on the action, and others may have acted already. */
    double spent = ally->who == chooser->who ? 1 : 0.5;
    double sooner = turns_saved(shift->offence * ally->share, rm_max(lasting->turns - spent / 2, 0),
                                rm_max(outlook->turns - spent, 0));
    double shielding = -rm_max(shift->exposure, -1);
    double taken = rm_min(turns, 1) * ally->next.mean + rm_max(turns - 1, 0) * ally->usual.mean;
    double worth = STRENGTHENING * sooner * outlook->loss / rm_max(outlook->turns, 1) +
                   SHIELDING * rm_max(ally->need, NEEDLESS_SHIELD) *
                       (shielding * taken + shift->regeneration * turns);

    if (shielding > 0 && ally->next.mean > 0)
        worth +=
            SHIELD_RELIEF * rescue(chooser, ally, shielding * rm_min(taken, 2 * ally->next.mean),
                                   lateness_of(chooser, usable));
    return worth > 0 ? worth * ally->novelty : OWN_SIDE_HARM * worth;
}

/* One who is raised with little HP may well fall again before it acts. */
static double worth_of_revival(const struct rm_chooser *chooser, const struct rm_ally *ally,
                               const struct rm_estimate *estimate)
{
    const struct rm_outlook *outlook = chooser->outlook;
    double hp = rm_clamp(-estimate->blow.loss, 1, ally->who->stats[RM_MHP]);
    double targets = 1 + count_bits(outlook->view.battle->party.alive);
    double harm = outlook->loss / rm_max(outlook->turns, 1) / targets;
    double stay = rm_min(0.5 + hp / (harm + 1), outlook->turns - 1) / rm_max(outlook->turns, 3);

    return REVIVAL * estimate->fate * ally->novelty * (ally->death_cost * rm_max(stay, 0) + hp);
}

static double worth_of_mp(const struct rm_chooser *chooser, const struct rm_ally *ally, double gain)
{
    struct rm_outlook *outlook = chooser->outlook;
    const struct rm_battler *who = ally->who;
    const struct rm_kit *kit = rm_kit_of(&outlook->view, who);
    double to_heal = kit->healing_per_mp > 0 ? outlook->shortfall / kit->healing_per_mp : 0;
    double to_fight = kit->mp_per_turn * (outlook->turns - 1);
    double room = rm_min(gain, who->stats[RM_MMP] - who->mp);
    double healing = rm_clamp(to_heal - who->mp, 0, room) * kit->healing_per_mp * HEALING;
    double damage = rm_clamp(to_fight - who->mp, 0, room) * kit->damage_per_mp * outlook->hp_worth;

    return MP_REFILL * rm_max(healing / 2, damage) * ally->novelty * (1 - rm_mp_rate(who));
}

/* Says through `healing` how much HP it can give. */
static double worth_on_ally(const struct rm_chooser *chooser, struct rm_use use,
                            const struct rm_estimate *estimate, double *healing)
{
    const struct rm_ally *ally = &chooser->outlook->allies[use.target->index];
    double floor = use.usable->aim & RM_AIM_ALL ? chooser->floor / RM_FRONT_LIMIT : chooser->floor;
    bool only_heals = estimate->blow.loss < 0 && estimate->on_target.turns == 0;
    double worth = -estimate->fate * ally->death_cost;
    struct rm_blow room;

    *healing += rm_clamp(-estimate->blow.loss, 0, use.target->stats[RM_MHP]);
    if (use.target->dead)
        return estimate->fate > 0 ? worth_of_revival(chooser, ally, estimate) : 0;
    if (!only_heals || chooser->cares[use.target->index] > floor) {
        double loss = rm_blow(&chooser->outlook->view, use, estimate, &room)->loss;

        worth += loss != 0 ? worth_of_hp(chooser, use.usable, ally, -loss) : 0;
    }
    if (estimate->on_target.turns > 0)
        worth += worth_of_ally_shift(chooser, use.usable, ally, &estimate->on_target);
    return estimate->mp > 0 ? worth + worth_of_mp(chooser, ally, estimate->mp) : worth;
}

/* An action's sums over its targets. */
struct sums {
    struct rm_worth worth;
    double user_hp, user_tp, on_user;
};

static INLINED void add_target(struct rm_chooser *chooser, const struct rm_usable *usable,
                               const struct rm_battler *target, double share, struct sums *sums)
{
    struct rm_outlook *outlook = chooser->outlook;
    struct rm_use use = { chooser->who, usable, target };
    const struct rm_estimate *estimate = rm_estimate(&outlook->view, use);

    sums->user_hp += share * estimate->user_hp;
    sums->user_tp += share * estimate->user_tp;
    if (SELDOM(estimate->on_user.turns > 0))
        sums->on_user = worth_of_ally_shift(chooser, usable, &outlook->allies[chooser->who->index],
                                            &estimate->on_user);
    sums->worth.total +=
        share * (target->is_actor ? worth_on_ally(chooser, use, estimate, &sums->worth.healing)
                                  : worth_on_foe(chooser, use, estimate));
}

static INLINED struct rm_worth add_user(const struct rm_chooser *chooser,
                                        const struct rm_usable *usable, const struct sums *sums)
{
    const struct rm_battler *who = chooser->who;
    struct rm_worth worth = sums->worth;

    worth.total += sums->on_user + chooser->tp_worth * rm_min(sums->user_tp, RM_MAX_TP - who->tp);
    if (SELDOM(sums->user_hp != 0))
        worth.total +=
            worth_of_hp(chooser, usable, &chooser->outlook->allies[who->index], sums->user_hp);
    /* In time-progress a slow action takes time to cast, beside the time to charge. */
    if (SELDOM(usable->speed < 0) && chooser->outlook->view.battle->timed && worth.total > 0)
        worth.total /= 1 + sqrt(-usable->speed) / who->speed;
    return worth;
}

struct rm_worth rm_best_worth(struct rm_chooser *chooser, const struct rm_usable *usable,
                              uint64_t targets, int32_t *chosen)
{
    const struct rm_battle *battle = chooser->outlook->view.battle;
    const struct rm_side *side = usable->aim & RM_AIM_OPPONENTS ? &battle->troop : &battle->party;
    struct rm_worth best = { targets ? -INFINITY : 0, 0 };

    EACH_BIT(index, targets) {
        struct sums sums = { 0 };

        add_target(chooser, usable, rm_member(battle, side, index), 1, &sums);
        struct rm_worth worth = add_user(chooser, usable, &sums);

        if (worth.total > best.total) {
            best = worth;
            *chosen = (int32_t)index;
        }
    }
    return best;
}

struct rm_worth rm_worth_of(struct rm_chooser *chooser, const struct rm_usable *usable)
{
    const struct rm_battle *battle = chooser->outlook->view.battle;
    struct rm_targets targets = rm_possible_targets(battle, chooser->who, usable, -1);
    struct sums sums = { 0 };

    EACH_BIT(number, targets.opponents | targets.friends << RM_TROOP_LIMIT) {
        const struct rm_battler *target = rm_numbered(battle, number);
        bool is_sure = usable->aim & (RM_AIM_ALL | RM_AIM_USER);

        add_target(chooser, usable, target,
                   is_sure ? 1 : rm_target_share(battle, usable, target, -1), &sums);
    }
    return add_user(chooser, usable, &sums);
}

static void count_on_foe(struct rm_outlook *outlook, struct rm_use use, double share)
{
    struct rm_foe *foe = &outlook->foes[use.target->index];
    const struct rm_estimate *estimate = rm_estimate(&outlook->view, use);
    struct rm_blow room;
    struct rm_harm harm =
        rm_harm_at(rm_game(outlook->view.battle), use.usable,
                   rm_blow(&outlook->view, use, estimate, &room), estimate->fate, foe->hp);
    double kill = rm_min(share * harm.kill, 0.99);

    foe->hp = rm_max((foe->hp - share * harm.loss) / (1 - kill), 1);
    foe->survival *= 1 - kill;
    if (estimate->on_target.turns > 0)
        foe->novelty *= SECOND_STATE;
}

static void count_on_ally(struct rm_outlook *outlook, struct rm_use use)
{
    struct rm_ally *ally = &outlook->allies[use.target->index];
    const struct rm_estimate *estimate = rm_estimate(&outlook->view, use);
    struct rm_blow room;
    double loss = rm_blow(&outlook->view, use, estimate, &room)->loss;

    ally->hp = rm_clamp(ally->hp - loss, 0, ally->who->stats[RM_MHP]);
    if (ally->who->dead)
        ally->novelty *= 1 - estimate->fate;
    else if (estimate->on_target.turns > 0 || estimate->mp > 0)
        ally->novelty *= SECOND_STATE;
}

/* Later commands matter only if some foe is left, so the likeliest to be counts as sure. */
static void assume_a_survivor(struct rm_outlook *outlook)
{
    uint64_t alive = outlook->view.battle->troop.alive;
    double likeliest = 0;

    EACH_BIT(index, alive)
        likeliest = rm_max(likeliest, outlook->foes[index].survival);
    EACH_BIT(index, alive)
        outlook->foes[index].survival /= likeliest;
}

void rm_count_on(struct rm_outlook *outlook, const struct rm_battler *user,
                 const struct rm_usable *usable, int32_t chosen)
{
    const struct rm_battle *battle = outlook->view.battle;
    struct rm_targets targets = rm_possible_targets(battle, user, usable, chosen);

    EACH_BIT(index, targets.opponents) {
        const struct rm_battler *enemy = outlook->foes[index].who;

        count_on_foe(outlook, (struct rm_use){ user, usable, enemy },
                     rm_target_share(battle, usable, enemy, chosen));
    }
    EACH_BIT(index, targets.friends)
        count_on_ally(outlook, (struct rm_use){ user, usable, outlook->allies[index].who });
    assume_a_survivor(outlook);
    rm_refocus(outlook);
}
