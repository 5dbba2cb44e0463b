/* The phase ruleset behind the interface that all rulesets share. */
#include "core/phase/command.h"
#include "core/phase/play.h"
#include "core/phase/skilled.h"

#include <string.h>

/* For one call of step(). A stage counts once, and once more for each step of the latest script. */
enum { WORK_SHARE = 20000 };

static void start(const struct fray_setup *setup, uint64_t seed, struct fray_battle *battle)
{
    memcpy(battle, &((const struct phase_setup *)setup)->start, sizeof(struct phase_battle));
    rng_seed(&battle->rng, seed);
}

static enum fray_wait step(struct fray_battle *battle, int64_t horizon, struct sink *sink)
{
#define X(constant, word) phase_stage_##word,
    static enum phase_stage (*const stages[])(struct phase_battle *,
                                              struct sink *) = { PHASE_STAGES(X) };
#undef X
    struct phase_battle *b = (struct phase_battle *)battle;

    for (int work = 0; !battle->outcome; work += 1 + b->script.steps_run) {
        if (SELDOM(battle->awaited))
            return FRAY_WAIT_DECISION;
        if (SELDOM(battle->time > horizon))
            return FRAY_WAIT_TIME;
        if (SELDOM(work > WORK_SHARE))
            return FRAY_WAIT_AGAIN;
        b->stage = stages[b->stage](b, sink);
        if (SELDOM(b->elastic))
            phase_stretch(b);
    }
    return FRAY_WAIT_NOTHING;
}

/* One command at a time, for whichever free hero. */
static size_t slots(const struct fray_battle *battle, int seat)
{
    return seat == 0 && battle->awaited;
}

/* A change of formation is free, so one is not offered after another: a policy could not stop. */
static size_t options(const struct fray_battle *battle, int seat, size_t slot,
                      struct fray_option *list, size_t room)
{
    const struct phase_battle *b = (const struct phase_battle *)battle;

    return slot < slots(battle, seat) ? phase_options(b, !b->rearranged, list, room) : 0;
}

static bool submit(struct fray_battle *battle, int seat, const struct fray_command *commands,
                   size_t count, struct sink *sink)
{
    battle_announce(battle, seat, commands, count, sink);
    return seat == 0 && count == 1 &&
           !phase_submit((struct phase_battle *)battle, commands, GRADE_UNDRAWN).reason;
}

static bool submit_options(struct fray_battle *battle, int seat,
                           const struct fray_command *commands, size_t count, struct sink *sink)
{
    battle_announce(battle, seat, commands, count, sink);
    return !phase_aim_and_submit((struct phase_battle *)battle, commands, GRADE_UNDRAWN).reason;
}

/* NULL for an enemy that is not in the row. On the troop's side, a place is an id. */
static const struct phase_actor *actor_at(const struct phase_battle *b, enum side side, int place)
{
    if (side == SIDE_PARTY)
        return place >= 0 && place < b->hero_count ? &b->actors[FIRST_HERO + place] : NULL;
    int slot = phase_slot_of(b, place);

    return slot == NOBODY ? NULL : &b->actors[slot];
}

static bool unit(const struct fray_battle *battle, enum side side, int place, struct unit *unit)
{
    const struct phase_battle *b = (const struct phase_battle *)battle;
    const struct phase_actor *actor = actor_at(b, side, place);

    if (place < 0 || place >= (side == SIDE_PARTY ? b->hero_count : b->troop_count))
        return false;
    if (actor) {
        *unit = (struct unit){ actor->who, actor->hp, actor->max_hp, .present = true };
    } else {
        const struct phase_record *record = &b->troop[place];

        *unit = (struct unit){ { SIDE_TROOP, place, record->kind },
                               .max_hp = phase_full_hp(b, record->kind) };
        unit->hp = record->fate == FATE_QUEUED ? unit->max_hp : 0;
    }
    unit->alive = unit->hp > 0;
    if (side == SIDE_PARTY) {
        unit->mp = b->goods.tp;
        unit->max_mp = b->goods.max_tp;
        unit->level = b->goods.rank;
    }
    return true;
}

static size_t states(const struct fray_battle *battle, enum side side, int place, int32_t *ids,
                     size_t room)
{
    const struct phase_actor *actor = actor_at((const struct phase_battle *)battle, side, place);
    size_t count = 0;

    EACH_BIT(condition, actor ? actor->conditions : 0) {
        if (count < room)
            ids[count++] = (int32_t)condition;
    }
    return count;
}

static double stock(const struct fray_battle *battle, int32_t item)
{
    const struct phase_goods *goods = &((const struct phase_battle *)battle)->goods;
    int count = 0;

    for (int32_t i = 0; i < goods->bag_count; i++)
        count += goods->bag[i] == item;
    return count;
}

/* The bag is in order. */
static size_t bag(const struct fray_battle *battle, struct holding *holdings)
{
    const struct phase_goods *goods = &((const struct phase_battle *)battle)->goods;
    size_t count = 0;

    for (int32_t i = 0; i < goods->bag_count; i++) {
        if (!i || goods->bag[i] != goods->bag[i - 1])
            holdings[count++] = (struct holding){ goods->bag[i], 0 };
        holdings[count - 1].count++;
    }
    return count;
}

#define OWN(type) [(type)-EVENT_OWN]

static const struct event_kind own_events[] = {
    OWN(EVENT_PHASE) = { "phase", NULL, NULL },
    OWN(EVENT_ACTION_BEGIN) = { "action_begin", NULL, NULL },
    OWN(EVENT_ACTION_END) = { "action_end", NULL, NULL },
    OWN(EVENT_CHECK_BEGIN) = { "check_begin", NULL, NULL },
    OWN(EVENT_CHECK_END) = { "check_end", NULL, NULL },
    OWN(EVENT_COMPANION) = { "companion", NULL, "{row} steps in" },
    OWN(EVENT_PAY) = { "pay", "amount", "{source} pays {amount} {detail}" },
    OWN(EVENT_TP) = { "tp", "amount", "The party's TP changes by {amount}" },
    OWN(EVENT_CHARGE) = { "charge", "charge", "{target} has charge {amount}" },
    OWN(EVENT_BONUS_ACTIONS) = { "bonus_actions", "actions",
                                 "{target} will have {amount} more actions next round" },
    OWN(EVENT_RESIST) = { "resist", NULL, "{target} resists {row}" },
    OWN(EVENT_CHARM) = { "charm", NULL, "The {detail} charm works" },
    OWN(EVENT_PASS) = { "pass", NULL, "{source} passes" },
    OWN(EVENT_RELAY) = { "relay", NULL, "{source} relays to {target}" },
    OWN(EVENT_ROTATE) = { "rotate", NULL, "The party rotates, and {target} is in front" },
    OWN(EVENT_SWAP) = { "swap", NULL, "{source} swaps places with {target}" },
    OWN(EVENT_FLEE_FAILED) = { "flee_failed", "gold",
                               "The party fails to flee and drops {amount} gold" },
    OWN(EVENT_POSITION) = { "position", NULL, "{target} changes position to {detail}" },
    OWN(EVENT_FALLING) = { "falling", NULL, "{target} is knocked out of the air" },
    OWN(EVENT_GUARD) = { "guard", NULL, "{target} guards" },
    OWN(EVENT_TAUNT) = { "taunt", NULL, "{source} draws the enemies' attacks" },
    OWN(EVENT_STEAL) = { "steal", NULL, "{source} steals {row}" },
    OWN(EVENT_DROP) = { "drop", NULL, "{source} drops {row}, which is {detail}" },
    OWN(EVENT_LAUNCH) = { "launch", "rounds", "{source} launches something at {target}" },
    OWN(EVENT_ENTER) = { "enter", "slot", "{target} enters ({detail})" },
    OWN(EVENT_FLED) = { "fled", NULL, "{source} gets away" },
    OWN(EVENT_LOOT) = { "loot", "amount", "{source} leaves {amount} {detail}" },
    OWN(EVENT_DEATH_EVENT) = { "death_event", NULL, "{source} is not done yet" },
    OWN(EVENT_SECOND_SWEEP) = { "second_sweep", NULL,
                                "The enemies that remain cannot stand alone" },
    OWN(EVENT_RANK_UP) = { "rank_up", "rank", "The party reaches rank {amount}" },
};

static const char *const faults[] = {
    [FAULT_ENDLESS_ROUND] = "the round never ends: its actions or death events keep causing more",
};

static const struct policy *const policies[] = { &phase_skilled_policy, NULL };

const struct ruleset phase_rules = {
    .name = "phase",
    .seat_count = 1,
    .only_draws = true,
    .start = start,
    .step = step,
    .slots = slots,
    .options = options,
    .submit = submit,
    .submit_options = submit_options,
    .unit = unit,
    .states = states,
    .stock = stock,
    .bag = bag,
    .carry = phase_carry,
    .policies = policies,
    .own_events = own_events,
    .own_event_count = COUNT_OF(own_events),
    .faults = faults,
    .fault_count = COUNT_OF(faults),
};
