#include "core/rpgmaker/gauges.h"

#include "core/rpgmaker/action.h"
#include "core/rpgmaker/flow.h"
#include "core/rpgmaker/sides.h"
#include "core/rpgmaker/upkeep.h"

enum {
    ACTIVE_FRAMES = 240, /* That the party's fastest member takes to charge. */
    WAITING_FRAMES = 60,
    BATTLER_LIMIT = RM_FRONT_LIMIT + RM_TROOP_LIMIT,
    LANES = 4,
    SKIP_LIMIT = 4096,
};

/* The battle members and the enemies, and what each gains in a frame. */
struct field {
    size_t count;
    struct rm_battler *battlers[BATTLER_LIMIT];
    double rates[BATTLER_LIMIT];
};

/* The gauges that are filling, and for how many frames none of them will be full. */
struct lull {
    size_t count;
    double frames;
    double spare; /* Stands in for the gauges that the last lanes lack. */
    double *gauges[BATTLER_LIMIT + LANES];
    double rates[BATTLER_LIMIT + LANES];
};

static double speed_of(double agility)
{
    return sqrt(agility) + 1;
}

static double reference_speed(const struct rm_battle *battle)
{
    double fastest = 0;

    RM_EACH_MEMBER(actor, battle, &battle->party)
        fastest = rm_max(fastest, actor->base_agility);
    return speed_of(fastest);
}

void rm_start_gauge(struct rm_battle *battle, struct rm_battler *who, bool has_advantage)
{
    double speed = speed_of(who->stats[RM_AGI]) / reference_speed(battle);
    double charge = has_advantage ? 1 : speed * rm_random(battle) * 0.5;

    who->gauge = (struct rm_gauge){ .charge = rm_is_restricted(who) ? 0 : charge };
}

void rm_start_casting(struct rm_battler *who)
{
    who->gauge.stage = RM_CASTING;
    who->gauge.cast = 0;
}

static bool wants_answer(const struct rm_gauge *gauge)
{
    return gauge->turn_ended || gauge->stage == RM_READY || gauge->idle >= 1;
}

/* Most of the fallen have nothing left to answer. */
static void add_side(const struct rm_battle *battle, const struct rm_side *side,
                     struct field *field, double reference)
{
    double frames = rm_game(battle)->system == RM_TIME_ACTIVE ? ACTIVE_FRAMES : WAITING_FRAMES;

    RM_EACH_MEMBER(who, battle, side) {
        if (rm_is_alive(who) || rm_can_move(who) || wants_answer(&who->gauge)) {
            field->battlers[field->count] = who;
            field->rates[field->count++] = speed_of(who->stats[RM_AGI]) / reference / frames;
        }
    }
}

/* Only a negative speed on a skill or an item counts here. */
static double casting_time(const struct rm_battle *battle, const struct rm_battler *who)
{
    double delay = 0;

    for (size_t i = 0; i < who->action_count; i++) {
        struct rm_action action = rm_actions(battle, who)[i];

        if (action.usable && action.usable->speed < 0 && rm_is_valid(battle, who, action))
            delay -= action.usable->speed;
    }
    return delay > 0 ? sqrt(delay) / speed_of(who->stats[RM_AGI]) : 0;
}

static bool is_idling(const struct rm_battler *who)
{
    return rm_is_alive(who) && (!rm_can_move(who) || who->gauge.stage == RM_CHARGED);
}

static bool is_about_to_pick(const struct rm_battle *battle, const struct rm_battler *who)
{
    return who->gauge.stage == RM_CHARGED && !who->gauge.turn_ended && rm_is_auto(battle, who);
}

/* The troop's turn count follows that of its busiest enemy. */
static bool has_turn_ended(const struct rm_battle *battle)
{
    return battle->enemy_turns > battle->base.turn;
}

/* The margin is far above the rounding of SKIP_LIMIT additions of a rate that can matter. */
static void watch(struct lull *lull, double *gauge, double rate, double full)
{
    lull->frames = rm_min(lull->frames, (full - *gauge - 1e-9) / rate);
    lull->gauges[lull->count] = gauge;
    lull->rates[lull->count++] = rate;
}

static void watch_battler(const struct rm_battle *battle, struct lull *lull, struct rm_battler *who,
                          double rate)
{
    struct rm_gauge *gauge = &who->gauge;

    if (wants_answer(gauge) || is_about_to_pick(battle, who))
        lull->frames = 0;
    else if (rm_can_move(who) && gauge->stage == RM_CHARGING)
        watch(lull, &gauge->charge, rate, 1);
    else if (is_idling(who))
        watch(lull, &gauge->idle, rate, 1);
    else if (rm_can_move(who) && gauge->stage == RM_CASTING)
        watch(lull, &gauge->cast, rate, casting_time(battle, who));
}

/* One addition for each frame, since a product would round differently. */
static void fill_gauges(struct lull *lull, uint32_t frames)
{
    for (size_t i = lull->count; i % LANES; i++) {
        lull->gauges[i] = &lull->spare;
        lull->rates[i] = 0;
    }
    for (size_t first = 0; first < lull->count; first += LANES) {
        double **gauges = lull->gauges + first;
        const double *rates = lull->rates + first;
        double a = *gauges[0], b = *gauges[1], c = *gauges[2], d = *gauges[3];

        for (uint32_t frame = 0; frame < frames; frame++) {
            a += rates[0];
            b += rates[1];
            c += rates[2];
            d += rates[3];
        }
        *gauges[0] = a;
        *gauges[1] = b;
        *gauges[2] = c;
        *gauges[3] = d;
    }
}

static void skip_lull(struct rm_battle *battle, const struct field *field, int64_t horizon)
{
    double ms_left = (double)(horizon - battle->base.time);
    struct lull lull;

    if (battle->subject || battle->queue_next < battle->queue_count || battle->reserved_count)
        return;
    lull.count = 0;
    lull.spare = 0;
    lull.frames = rm_min(SKIP_LIMIT, ms_left * RM_FRAMES_PER_SECOND / 1000 - 1);
    lull.frames = rm_min(lull.frames, (double)(battle->deadline - battle->work) / RM_FRAME_WORK);
    for (size_t i = 0; i < field->count && lull.frames >= 1; i++)
        watch_battler(battle, &lull, field->battlers[i], field->rates[i]);
    if (!(lull.frames >= 1) || has_turn_ended(battle))
        return;
    uint32_t frames = (uint32_t)lull.frames;

    fill_gauges(&lull, frames);
    rm_pass_frames(battle, frames);
    battle->work += (uint64_t)frames * RM_FRAME_WORK;
}

static void plan_actions(struct rm_battle *battle, struct rm_battler *who)
{
    rm_plan_actions(battle, who);
    if (!rm_can_input(battle, who))
        rm_start_casting(who);
}

/* Returns whether it is still charging. In the waiting mode it is while a member is choosing. */
static bool charge(struct rm_battle *battle, struct rm_battler *who, double rate)
{
    struct rm_gauge *gauge = &who->gauge;

    gauge->charge += rate;
    if (!(gauge->charge >= 1))
        return true;
    gauge->charge = 1;
    if (rm_game(battle)->system == RM_TIME_WAIT && battle->alerts & RM_ALERT_INPUT &&
        rm_party_can_input(battle))
        return true;
    battle->alerts |= who->is_actor ? RM_ALERT_INPUT : 0;
    gauge->stage = RM_CHARGED;
    gauge->turn_ended = true;
    gauge->idle = 0;
    return false;
}

static void cast(const struct rm_battle *battle, struct rm_battler *who, double rate)
{
    double needed = casting_time(battle, who);

    who->gauge.cast = rm_min(who->gauge.cast + rate, needed);
    if (who->gauge.cast >= needed)
        who->gauge.stage = RM_READY;
}

/* Returns whether the gauge wants an answer. */
static bool advance_gauge(struct rm_battle *battle, struct rm_battler *who, double rate)
{
    if (rm_can_move(who)) {
        if (who->gauge.stage == RM_CHARGING && charge(battle, who, rate))
            return wants_answer(&who->gauge);
        if (who->gauge.stage == RM_CASTING)
            cast(battle, who, rate);
        if (is_about_to_pick(battle, who))
            plan_actions(battle, who);
    }
    if (is_idling(who))
        who->gauge.idle += rate;
    return wants_answer(&who->gauge);
}

static void start_own_turn(struct rm_battle *battle, struct rm_battler *who)
{
    rm_after_turn(battle, who);
    who->gauge.turn_ended = false;
    who->gauge.turns++;
    if (!who->is_actor && who->gauge.turns > battle->enemy_turns)
        battle->enemy_turns = who->gauge.turns;
    who->gauge.idle = 0;
    if (!who->action_count)
        plan_actions(battle, who);
    rm_show_popup(who);
}

/* A battler that cannot act, or whose player does not, still lives through a turn now and then. */
static void time_out(struct rm_battle *battle, struct rm_battler *who)
{
    rm_after_actions(battle, who);
    who->gauge.turn_ended = true;
    who->gauge.idle = 0;
    rm_show_popup(who);
}

static void answer_gauge(struct rm_battle *battle, struct rm_battler *who)
{
    if (who->gauge.turn_ended) {
        start_own_turn(battle, who);
    } else if (who->gauge.stage == RM_READY) {
        who->gauge.stage = RM_ACTING;
        rm_enqueue(battle, who);
    } else if (who->gauge.idle >= 1) {
        time_out(battle, who);
    }
}

void rm_run_gauges(struct rm_battle *battle, int64_t horizon)
{
    double reference = reference_speed(battle);
    struct field field;
    uint64_t waiting = 0;

    field.count = 0;
    add_side(battle, &battle->party, &field, reference);
    add_side(battle, &battle->troop, &field, reference);
    skip_lull(battle, &field, horizon);
    for (size_t i = 0; i < field.count; i++)
        waiting |= (uint64_t)advance_gauge(battle, field.battlers[i], field.rates[i]) << i;
    EACH_BIT(i, waiting)
        answer_gauge(battle, field.battlers[i]);
    if (has_turn_ended(battle))
        rm_end_turn(battle);
}
