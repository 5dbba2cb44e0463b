/* MZ's time-progress battles, in which each battler acts when its own gauge is full. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/battlers/upkeep.h"
#include "core/rpgmaker/flow/flow.h"

enum {
    ACTIVE_FRAMES = 240, /* That the party's fastest member takes to charge. */
    WAITING_FRAMES = 60,
    SKIP_LIMIT = 4096,
};

/* Far above the rounding of SKIP_LIMIT additions of a rate that can matter. */
#define MARGIN 1e-9
#define NEVER INT64_MAX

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

        if (action.usable && SELDOM(action.usable->speed < 0) && rm_is_valid(battle, who, action))
            delay -= action.usable->speed;
    }
    return SELDOM(delay > 0) ? sqrt(delay) / who->speed : 0;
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

/* The frame that fills a charge; 0 if that is far off, or hard to tell. */
static uint32_t frames_to_fill(double charge, double rate)
{
    double frames = (1 - charge - MARGIN) / rate;

    if (!(frames >= 0 && frames < SKIP_LIMIT))
        return 0;
    uint32_t count = (uint32_t)frames + 1;

    if (charge + count * rate >= 1 + MARGIN)
        return count;
    /* The rounding decides, as it does for the party's fastest member. */
    for (count = 0; charge < 1 && count < SKIP_LIMIT; count++)
        charge += rate;
    return charge >= 1 ? count : 0;
}

static double rate_of(const struct rm_battle *battle, const struct rm_battler *who,
                      double reference)
{
    double frames = rm_game(battle)->system == RM_TIME_ACTIVE ? ACTIVE_FRAMES : WAITING_FRAMES;

    return who->speed / reference / frames;
}

static void add_lanes(struct rm_battle *battle, const struct rm_side *side)
{
    struct rm_track *track = &battle->track;

    RM_EACH_MEMBER(who, battle, side) {
        double rate = rate_of(battle, who, track->reference);

        rm_update_charge(battle, who);
        who->pace = (struct rm_pace){
            .rate = rate,
            .frames_to_fill = frames_to_fill(0, rate),
            .lane = UINT64_C(1) << track->count,
        };
        rm_forget_pace(battle, who);
        rm_lanes(battle)[track->count++] = (struct rm_lane){ NEVER, who->ref };
    }
}

OUT_OF_LINE static void lay_track(struct rm_battle *battle)
{
    struct rm_track *track = &battle->track;

    track->reference = rm_reference_speed(battle);
    track->count = track->watched = track->lingering = 0;
    track->next = 0;
    add_lanes(battle, &battle->party);
    add_lanes(battle, &battle->troop);
}

static struct rm_battler *battler_in(const struct rm_battle *battle, uint64_t lane)
{
    return rm_battler(battle, rm_lanes(battle)[lane].battler);
}

/* The frame in which a battler next needs a look, if it is charging or does nothing; else 0. */
static INLINED int64_t find_pace(const struct rm_battle *battle, struct rm_battler *who)
{
    const struct rm_gauge *gauge = &who->gauge;
    struct rm_pace *pace = &who->pace;

    if (SELDOM(pace->is_owed)) {
        rm_update_charge(battle, who);
        pace->is_owed = false;
    }
    if (!rm_can_move(who))
        return rm_is_alive(who) || wants_answer(gauge) ? 0 : NEVER;
    if (gauge->stage != RM_CHARGING)
        return gauge->stage != RM_ACTING || wants_answer(gauge) ? 0 : NEVER;
    uint32_t frames = USUALLY(!rm_bits(gauge->charge)) ? pace->frames_to_fill
                                                       : frames_to_fill(gauge->charge, pace->rate);

    if (SELDOM(!frames || wants_answer(gauge)))
        return 0;
    pace->is_owed = true;
    pace->since = battle->track.frame;
    return pace->since + frames;
}

static INLINED void note_due(struct rm_track *track, uint64_t lane, int64_t due)
{
    /* Masks, since no processor could predict who is next. */
    track->next_lanes = (track->next_lanes & -(uint64_t)(due >= track->next)) |
                        (uint64_t)(due <= track->next) << lane;
    track->next = SMALLER(track->next, due);
}

/* Stops watching those who have a pace again, and finds who is due next. */
static INLINED void update_track(struct rm_battle *battle)
{
    struct rm_track *track = &battle->track;
    struct rm_lane *lanes = rm_lanes(battle);

    if (track->watched & track->next_lanes)
        track->next = 0;
    EACH_BIT(lane, track->watched) {
        int64_t due = find_pace(battle, battler_in(battle, lane));

        lanes[lane].due = due ? due : NEVER;
        if (due) {
            track->watched ^= UINT64_C(1) << lane;
            note_due(track, lane, due);
        }
    }
    if (track->next)
        return;
    int64_t next = NEVER;
    uint64_t next_lanes = 0;

    for (size_t lane = 0; lane < track->count; lane++)
        next = SMALLER(next, lanes[lane].due);
    for (size_t lane = track->count; lane--;)
        next_lanes = 2 * next_lanes + (lanes[lane].due <= next);
    track->next = next;
    track->next_lanes = next_lanes;
}

/* The gauge that the next frames only add to, until it is near `full`; or NULL. */
static INLINED double *filling_gauge(const struct rm_battle *battle, struct rm_battler *who,
                                     double *full)
{
    struct rm_gauge *gauge = &who->gauge;

    *full = 1;
    if (wants_answer(gauge) || (rm_can_move(who) && is_about_to_pick(battle, who)))
        return NULL;
    if (is_idling(who))
        return &gauge->idle;
    if (gauge->stage == RM_CHARGING)
        return &gauge->charge;
    *full = gauge->stage == RM_CASTING ? casting_time(battle, who) : 0;
    return *full == 0 ? NULL : &gauge->cast;
}

/* How many of the next frames only add to the gauges of those who need a look in each. */
OUT_OF_LINE static int64_t lull_of(const struct rm_battle *battle, uint64_t watched, int64_t frames)
{
    EACH_BIT(lane, watched) {
        struct rm_battler *who = battler_in(battle, lane);
        double full;
        const double *gauge = filling_gauge(battle, who, &full);
        double room = gauge ? (full - *gauge - MARGIN) / who->pace.rate : 0;

        if (!(room >= 1))
            return 0;
        frames = (int64_t)rm_min(room, (double)frames);
    }
    return frames;
}

OUT_OF_LINE static void fill_gauges(const struct rm_battle *battle, uint64_t watched,
                                    int64_t frames)
{
    EACH_BIT(lane, watched) {
        struct rm_battler *who = battler_in(battle, lane);
        double *gauge = filling_gauge(battle, who, &(double){ 0 });

        for (int64_t frame = 0; frame < frames; frame++)
            *gauge += who->pace.rate;
    }
}

/* Passes the frames in which gauges only fill. Most who have just come to be watched have none. */
static INLINED void skip_lull(struct rm_battle *battle, int64_t horizon)
{
    struct rm_track *track = &battle->track;
    int64_t frames = SMALLER(track->next - track->frame - 1, SKIP_LIMIT);

    if (track->watched & ~track->lingering || battle->subject ||
        battle->queue_next < battle->queue_count || battle->reserved_count ||
        has_turn_ended(battle))
        return;
    if (SELDOM(track->watched))
        frames = lull_of(battle, track->watched, frames);
    if (SELDOM(horizon - battle->base.time < INT32_MAX))
        frames = SMALLER(frames, (horizon - battle->base.time) * RM_FRAMES_PER_SECOND / 1000 - 1);
    if (SELDOM(battle->work + SKIP_LIMIT * RM_FRAME_WORK > battle->deadline))
        frames = SMALLER(frames, (int64_t)((battle->deadline - battle->work) / RM_FRAME_WORK));
    if (frames < 1)
        return;
    if (SELDOM(track->watched))
        fill_gauges(battle, track->watched, frames);
    track->frame += frames;
    rm_pass_frames(battle, (uint32_t)frames);
    battle->work += (uint64_t)frames * RM_FRAME_WORK;
}

static INLINED void plan_actions(struct rm_battle *battle, struct rm_battler *who)
{
    rm_plan_actions(battle, who);
    if (!rm_can_input(battle, who))
        rm_start_casting(battle, who);
}

/* Returns whether it is still charging. In the waiting mode it is while a member is choosing. */
static INLINED bool charge(struct rm_battle *battle, struct rm_battler *who, double rate)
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

static INLINED void cast(const struct rm_battle *battle, struct rm_battler *who, double rate)
{
    double needed = casting_time(battle, who);

    who->gauge.cast = rm_min(who->gauge.cast + rate, needed);
    if (who->gauge.cast >= needed)
        who->gauge.stage = RM_READY;
}

/* Returns whether the gauge wants an answer. */
static INLINED bool advance_gauge(struct rm_battle *battle, struct rm_battler *who, double rate)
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

/* A formula that Auto Battle tries can read or change the gauges that have yet to move. */
OUT_OF_LINE static uint64_t advance_all_from(struct rm_battle *battle, uint64_t first)
{
    struct rm_track *track = &battle->track;
    uint64_t waiting = 0;

    track->frame--;
    for (uint64_t lane = first; lane < track->count; lane++) {
        rm_update_charge(battle, battler_in(battle, lane));
        battler_in(battle, lane)->pace.is_owed = false;
        rm_forget_pace(battle, battler_in(battle, lane));
    }
    track->frame++;
    for (uint64_t lane = first; lane < track->count; lane++) {
        struct rm_battler *who = battler_in(battle, lane);
        double rate = rate_of(battle, who, rm_reference_speed(battle));

        waiting |= (uint64_t)advance_gauge(battle, who, rate) << lane;
    }
    return waiting;
}

/* Returns a bit for each whose gauge wants an answer. */
static INLINED uint64_t advance_gauges(struct rm_battle *battle, uint64_t due)
{
    uint64_t waiting = 0;

    EACH_BIT(lane, due) {
        struct rm_battler *who = battler_in(battle, lane);

        if (SELDOM(is_about_to_pick(battle, who)))
            return waiting | advance_all_from(battle, lane);
        /* It is full whatever the last bits of its charge, so the additions are never made. */
        if (who->pace.is_owed)
            who->gauge.charge = 1;
        who->pace.is_owed = false;
        waiting |= (uint64_t)advance_gauge(battle, who, who->pace.rate) << lane;
    }
    return waiting;
}

OUT_OF_LINE void rm_run_gauges(struct rm_battle *battle, int64_t horizon)
{
    struct rm_track *track = &battle->track;

    if (SELDOM(track->reference == 0))
        lay_track(battle);
    update_track(battle);
    skip_lull(battle, horizon);
    if (++track->frame == track->next)
        track->watched |= track->next_lanes;
    uint64_t waiting = advance_gauges(battle, track->watched);

    track->lingering = track->watched & ~waiting;
    EACH_BIT(lane, waiting)
        answer_gauge(battle, battler_in(battle, lane));
    if (has_turn_ended(battle))
        rm_end_turn(battle);
}
