/* MZ's time-progress battles, in which each battler acts when its own gauge is full. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/battlers/upkeep.h"
#include "core/rpgmaker/flow/flow.h"

enum {
    ACTIVE_FRAMES = 240, /* That the party's fastest member takes to charge. */
    WAITING_FRAMES = 60,
    BATTLER_LIMIT = RM_FRONT_LIMIT + RM_TROOP_LIMIT,
    ABREAST = 4, /* Gauges that are filled together, since each addition waits for the last. */
    SKIP_LIMIT = 4096,
};

/* One battler's share of the frames to come. */
struct lane {
    struct rm_battler *who;
    double *gauge; /* The one that is filling. */
    double rate;
    double full; /* A frame that leaves the gauge below this does nothing else. */
};

struct track {
    struct lane *end;
    double reference; /* The speed of the party's fastest member, */
    double frames;    /* who charges in this many. */
    bool is_busy;     /* The next frame does more than add. */
    bool has_pick;    /* Auto Battle may run formulas in it, which can change anyone. */
    double spare;     /* Stands in for a gauge where none is filling. */
    struct lane lanes[BATTLER_LIMIT + ABREAST];
};

static bool wants_answer(const struct rm_gauge *gauge)
{
    return gauge->turn_ended || gauge->stage == RM_READY || gauge->idle >= 1;
}

/* Only a negative speed on a skill or an item counts here. */
static INLINED double casting_time(const struct rm_battle *battle, const struct rm_battler *who)
{
    double delay = 0;

    for (size_t i = 0; i < who->action_count; i++) {
        struct rm_action action = rm_actions(battle, who)[i];

        if (action.usable && action.usable->speed < 0 && rm_is_valid(battle, who, action))
            delay -= action.usable->speed;
    }
    return delay > 0 ? sqrt(delay) / who->speed : 0;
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

static INLINED void add_lane(struct track *track, struct rm_battler *who, double *gauge,
                             double full)
{
    double rate = who->speed / track->reference / track->frames;

    *track->end++ = (struct lane){ who, gauge, rate, full };
    track->is_busy |= !(*gauge + rate < full);
}

/* Most of the fallen have nothing left to do, and get no lane. */
static INLINED void watch(const struct rm_battle *battle, struct track *track,
                          struct rm_battler *who)
{
    struct rm_gauge *gauge = &who->gauge;

    if (USUALLY(gauge->stage == RM_CHARGING && rm_can_move(who) && !wants_answer(gauge))) {
        add_lane(track, who, &gauge->charge, 1);
    } else if (wants_answer(gauge) || (rm_can_move(who) && is_about_to_pick(battle, who))) {
        track->has_pick |= is_about_to_pick(battle, who);
        add_lane(track, who, &track->spare, -INFINITY);
    } else if (is_idling(who)) {
        add_lane(track, who, &gauge->idle, 1);
    } else if (rm_can_move(who) && gauge->stage == RM_CASTING) {
        add_lane(track, who, &gauge->cast, casting_time(battle, who));
    }
}

/* One addition for each frame, since a product would round differently. */
static void fill_gauges(struct track *track, uint32_t frames)
{
    for (size_t i = 0; i < ABREAST - 1; i++)
        track->end[i] = (struct lane){ .gauge = &track->spare };
    for (const struct lane *at = track->lanes; at < track->end; at += ABREAST) {
        double a = *at[0].gauge, b = *at[1].gauge, c = *at[2].gauge, d = *at[3].gauge;

        for (uint32_t frame = 0; frame < frames; frame++) {
            a += at[0].rate;
            b += at[1].rate;
            c += at[2].rate;
            d += at[3].rate;
        }
        *at[0].gauge = a;
        *at[1].gauge = b;
        *at[2].gauge = c;
        *at[3].gauge = d;
    }
}

static void skip_lull(struct rm_battle *battle, struct track *track, int64_t horizon)
{
    if (track->is_busy || battle->subject || battle->queue_next < battle->queue_count ||
        battle->reserved_count || has_turn_ended(battle))
        return;
    double ms_left = (double)(horizon - battle->base.time);
    double frames = rm_min(SKIP_LIMIT, ms_left * RM_FRAMES_PER_SECOND / 1000 - 1);

    frames = rm_min(frames, (double)(battle->deadline - battle->work) / RM_FRAME_WORK);
    /* The margin is far above the rounding of SKIP_LIMIT additions of a rate that can matter. */
    for (const struct lane *lane = track->lanes; lane < track->end; lane++)
        frames = rm_min(frames, (lane->full - *lane->gauge - 1e-9) / lane->rate);
    if (!(frames >= 1))
        return;
    fill_gauges(track, (uint32_t)frames);
    rm_pass_frames(battle, (uint32_t)frames);
    battle->work += (uint64_t)frames * RM_FRAME_WORK;
}

static INLINED void plan_actions(struct rm_battle *battle, struct rm_battler *who)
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

/* Returns a bit for each lane whose gauge wants an answer. */
static uint64_t advance_gauges(struct rm_battle *battle, const struct track *track)
{
    uint64_t waiting = 0;

    for (const struct lane *lane = track->lanes; lane < track->end; lane++) {
        double next = *lane->gauge + lane->rate;

        if (USUALLY(next < lane->full && !track->has_pick))
            *lane->gauge = next;
        else if (advance_gauge(battle, lane->who, lane->rate))
            waiting |= UINT64_C(1) << (lane - track->lanes);
    }
    return waiting;
}

void rm_run_gauges(struct rm_battle *battle, int64_t horizon)
{
    struct track track;

    track.end = track.lanes;
    track.reference = rm_reference_speed(battle);
    track.frames = rm_game(battle)->system == RM_TIME_ACTIVE ? ACTIVE_FRAMES : WAITING_FRAMES;
    track.is_busy = track.has_pick = false;
    track.spare = 0;
    RM_EACH_MEMBER(actor, battle, &battle->party)
        watch(battle, &track, actor);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        watch(battle, &track, enemy);
    skip_lull(battle, &track, horizon);
    EACH_BIT(lane, advance_gauges(battle, &track))
        answer_gauge(battle, track.lanes[lane].who);
    if (has_turn_ended(battle))
        rm_end_turn(battle);
}
