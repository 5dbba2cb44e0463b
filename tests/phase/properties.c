/*
 * Random battles, in the example game and in invented ones, watched for broken invariants.
 * PHASE_BATTLES sets how many are played, and one in fifty as many are forked at every wait.
 */
#include "core/phase/command.h"
#include "tests/phase/fight.h"
#include "tests/phase/inventor.h"

#include <stdlib.h>

enum { USUAL_BATTLES = 4000, BATTLES_A_GAME = 10, FORKED_SHARE = 50 };

/* Check's own assertions report each success to the runner, which is too slow here. */
#define require(holds, watch)                                                           \
    do {                                                                                \
        if (!(holds))                                                                   \
            ck_abort_msg("battle %llu: %s", (unsigned long long)(watch)->seed, #holds); \
    } while (0)

struct watch {
    struct sink sink;
    uint64_t seed;
    int64_t time;
    bool acting, checking, ended;
    struct who named;     /* The target of the command. */
    int quoted_cost;      /* Of the command, when it was accepted. */
    int last_id;          /* Of the enemies that have entered. */
    int owed_death_event; /* The id of an enemy that has just died, or NOBODY. */
    uint64_t seen;        /* The types of event. */
};

static void watch_ranges(const struct watch *watch, const struct phase_battle *b)
{
    EACH_BIT(i, b->row | b->heroes) {
        const struct phase_actor *actor = &b->actors[i];

        require(actor->hp >= 0 && actor->hp <= actor->max_hp, watch);
        require(actor->charge >= 0 && actor->charge <= 3, watch);
        require(actor->actions >= 0, watch);
        require((b->living >> i & 1) == (actor->hp && !phase_has(actor, IS_EATEN)), watch);
    }
    require(b->goods.tp >= 0 && b->goods.tp <= b->goods.max_tp, watch);
    require(b->goods.bag_count <= b->goods.bag_capacity, watch);
    require(b->depth >= 0 && b->depth <= PHASE_CALL_LIMIT, watch);
}

/* I1, I3 and I4: actions and checks begin and end in pairs, and only a check lies in an action. */
static void watch_routines(struct watch *watch, const struct event *event)
{
    switch (event->type) {
    case EVENT_ACTION_BEGIN:
    case EVENT_ACTION_END:
        require(watch->acting == (event->type == EVENT_ACTION_END) && !watch->checking, watch);
        watch->acting = !watch->acting;
        break;
    case EVENT_CHECK_BEGIN:
    case EVENT_CHECK_END:
        require(watch->checking == (event->type == EVENT_CHECK_END), watch);
        watch->checking = !watch->checking;
        break;
    case EVENT_PHASE:
        require(!watch->acting && !watch->checking, watch);
        break;
    case EVENT_DEATH:
        require(watch->checking, watch);
        break;
    default:
        break;
    }
}

/* I7 */
static void watch_death_events(struct watch *watch, const struct phase_battle *b,
                               const struct event *event)
{
    if (event->type == EVENT_DEATH_EVENT) {
        require(event->source.index == watch->owed_death_event, watch);
        watch->owed_death_event = NOBODY;
    }
    if (event->type == EVENT_DEATH || event->type == EVENT_CHECK_END)
        require(watch->owed_death_event == NOBODY, watch);
    if (event->type == EVENT_DEATH && event->target.side == SIDE_TROOP &&
        phase_game_of(b)->enemies[event->target.id].on_death >= 0)
        watch->owed_death_event = event->target.index;
}

static void watch_event(struct sink *sink, const struct fray_battle *now, const struct event *event)
{
    struct watch *watch = (struct watch *)sink;
    const struct phase_battle *b = (const struct phase_battle *)now;

    require(!watch->ended && event->time >= watch->time, watch); /* I5 */
    watch->ended = event->type == EVENT_END;
    watch->time = event->time;
    watch->seen |= UINT64_C(1) << event->type;
    watch_ranges(watch, b);
    watch_routines(watch, event);
    watch_death_events(watch, b, event);
    if (event->type == EVENT_ENTER) /* I2 */
        require(event->target.index > watch->last_id || !strcmp(event->detail, "reinforcement"),
                watch);
    if (event->type == EVENT_ENTER && event->target.index > watch->last_id)
        watch->last_id = event->target.index;
    if (event->type == EVENT_ACTION && event->target.side == SIDE_TROOP)
        require(event->target.index == watch->named.index, watch);
    if (event->type == EVENT_PAY) /* I8 */
        require(event->amount == watch->quoted_cost, watch);
    if (event->type == EVENT_ACTION_END && !b->first_strike) /* I4 */
        require(!b->falling && !(b->row & ~b->living), watch);
}

/* I3, I4 and I6 */
static void watch_decision(const struct watch *watch, const struct phase_battle *b)
{
    require(!watch->acting && !watch->checking && !b->depth, watch);
    require(b->part == PART_HEROES && b->row, watch);
    require(!(b->row & ~b->living) && !b->fled && !b->reacting, watch);
    EACH_BIT(i, b->heroes)
        require((b->dead >> i & 1) == !b->actors[i].hp, watch);
}

static struct fray_command any_command(struct rng *rng)
{
    struct fray_command command = { 0 };

    command.actor = (int32_t)rng_below(rng, 5) - 1;
    command.action = (int32_t)rng_below(rng, VERB_FLEE);
    command.id = (int32_t)rng_below(rng, 14) - 1;
    command.target = (int32_t)rng_below(rng, 9) - 2;
    return command;
}

/* Rotations and swaps are listed for only one of the heroes who could ask for them. */
static bool is_listed(const struct phase_battle *b, struct fray_command command)
{
    struct fray_option options[PHASE_OPTION_LIMIT];
    size_t count = phase_options(b, true, options, COUNT_OF(options));
    bool has_id = command.action == VERB_SKILL || command.action == VERB_ITEM;

    for (const struct fray_option *option = options; option < options + count; option++) {
        if (option->command.action != command.action)
            continue;
        if (command.action == VERB_ROTATE || command.action == VERB_SWAP)
            return true;
        if (option->command.actor == command.actor && (!has_id || option->command.id == command.id))
            return !option->targets || command.target == FRAY_NO_TARGET ||
                   (option->targets >> command.target & 1);
    }
    return false;
}

/* P1: tries a command made up blindly, and falls back on an option. */
static void give_command(struct watch *watch, struct phase_battle *b, struct rng *rng)
{
    struct phase_battle before = *b;
    struct fray_command command = any_command(rng);

    if (fray_battle_submit(&b->base, 0, &command, 1)) {
        require(is_listed(&before, command), watch);
    } else {
        require(!memcmp(&before.base, &b->base, b->base.size), watch);
        test_play_randomly(&b->base, rng, &watch->sink);
    }
    if (b->action.target != NOBODY)
        watch->named = before.actors[b->action.target].who;
    if (b->action.verb == VERB_SKILL)
        watch->quoted_cost = phase_cost(&before, &before.actors[b->action.user],
                                        &phase_game_of(b)->moves[b->script.move.id])
                                 .amount;
}

/* Returns the types of event that it had. */
static uint64_t play_watched(const struct fray_setup *setup, uint64_t seed, struct rng *rng)
{
    struct watch watch = { { watch_event }, seed, .last_id = NOBODY, .owed_death_event = NOBODY };
    struct fray_battle *played = fray_battle_new(setup, seed);

    while (!played->outcome) {
        enum fray_wait wait = phase_rules.step(played, played->time, &watch.sink);
        struct fray_command command = { .action = VERB_PASS };

        if (wait == FRAY_WAIT_DECISION) {
            watch_decision(&watch, (struct phase_battle *)played);
            give_command(&watch, (struct phase_battle *)played, rng);
        } else {
            require(!phase_rules.submit(played, 0, &command, 1, &watch.sink), &watch);
        }
    }
    require(watch.ended, &watch);
    require(phase_rules.step(played, FRAY_FOREVER, &watch.sink) == FRAY_WAIT_NOTHING, &watch);
    fray_battle_free(played);
    return watch.seen;
}

static uint64_t play_forked(const struct fray_setup *setup, uint64_t seed, struct rng *rng)
{
    (void)rng;
    assert_forks_share_the_future(setup, seed);
    return 0;
}

static uint64_t battle_count(void)
{
    const char *given = getenv("PHASE_BATTLES");

    return given ? strtoull(given, NULL, 10) : USUAL_BATTLES;
}

/* Plays half of `count` battles: those of the example game, or those of invented games. */
static uint64_t play_half(bool invented, uint64_t count,
                          uint64_t (*play)(const struct fray_setup *, uint64_t, struct rng *))
{
    struct fray_game *game = invented ? NULL : test_game("examples/phase");
    struct rng rng = { 0 };
    uint64_t seen = 0;

    for (uint64_t seed = 0; seed < count / 2; seed++) {
        rng_seed(&rng, rng_derive(seed, 2));
        if (invented && seed % BATTLES_A_GAME == 0) {
            fray_game_free(game);
            game = invent_game(&rng);
        }
        struct fray_setup *setup = invent_setup(game, &rng);

        seen |= play(setup, seed, &rng);
        fray_setup_free(setup);
    }
    fray_game_free(game);
    return seen;
}

LOOP_TEST(random_battles_keep_I1_to_I8_and_meet_every_rule, 2)
{
    uint64_t seen = play_half(_i, battle_count(), play_watched);
    uint64_t never = UINT64_C(1) << EVENT_MISS | UINT64_C(1) << EVENT_FLEE_FAILED;

    for (int type = 0; type <= EVENT_RANK_UP; type++)
        ck_assert_msg((seen | never) >> type & 1, "no %s", event_kind(&phase_rules, type)->name);
}
END_TEST

LOOP_TEST(I13_a_fork_or_a_snapshot_at_any_wait_has_the_same_future, 2)
{
    play_half(_i, battle_count() / FORKED_SHARE, play_forked);
}
END_TEST

TEST(the_example_game_uses_every_step)
{
    struct phase_game *game = (struct phase_game *)test_game("examples/phase");
    uint32_t ops = 0;

    for (int32_t i = 1; i < game->step_count; i++)
        ops |= BIT(game->steps[i].op);
    ck_assert_uint_eq(ops, BIT(OP_END + 1) - 1);
    fray_game_free(&game->base);
}
END_TEST
