/* What holds for any game and any inputs. */
#include "tests/duel/ring.h"

#include <stdio.h>
#include <stdlib.h>

enum { STATES = 6, GAMES = 40, DUELS = 20 };

static int roll(struct rng *rng, int low, int high)
{
    return low + (int)rng_below(rng, (uint32_t)(high - low + 1));
}

/* Few slots, so that inputs, guards and blows often meet. */
static int any_slot(struct rng *rng)
{
    return roll(rng, 1, 3);
}

static json_t *any_state_name(struct rng *rng)
{
    return roll(rng, 0, 9) ? json_sprintf("s%d", roll(rng, 0, STATES - 1))
                           : json_string(roll(rng, 0, 1) ? "idle" : "down");
}

static void set_roll(json_t *object, const char *key, struct rng *rng, int low, int high)
{
    json_object_set_new(object, key, json_integer(roll(rng, low, high)));
}

static json_t *any_state(struct rng *rng)
{
    json_t *state = test_json("{'attack':{},'next':{},'defends':[]}");
    json_t *attack = json_object_get(state, "attack");
    json_t *next = json_object_get(state, "next");

    set_roll(state, "stamina_use", rng, -2, 3);
    set_roll(state, "charge_ticks", rng, 0, 9);
    set_roll(state, "ticks", rng, 1, 12);
    json_object_set_new(state, "then", any_state_name(rng));
    json_object_set_new(state, "needs_map", json_string(duel_map_names[roll(rng, 0, 2)]));
    json_array_append_new(json_object_get(state, "defends"), json_integer(any_slot(rng)));
    set_roll(attack, "direction", rng, 1, 3);
    set_roll(attack, "pure", rng, 0, 9);
    set_roll(attack, "normal", rng, 0, 40);
    set_roll(attack, "stamina", rng, 0, 30);
    set_roll(attack, "min_power", rng, 0, 100);
    set_roll(next, "slot", rng, 1, 3);
    json_object_set_new(next, "state", any_state_name(rng));
    for (const char *const *key = WORDS("attack", "next", "defends", "ticks"); *key; key++) {
        if (!roll(rng, 0, 2))
            json_object_del(state, *key);
    }
    return state;
}

static json_t *any_fighter(struct rng *rng)
{
    json_t *fighter = test_json("{'left':{},'right':{}}");

    set_roll(fighter, "hp", rng, 20, 90);
    set_roll(fighter, "stamina", rng, 0, 70);
    for (const char *const *slot = WORDS("1", "2", "3"); *slot; slot++) {
        json_object_set_new(json_object_get(fighter, "left"), *slot, any_state_name(rng));
        json_object_set_new(json_object_get(fighter, "right"), *slot, any_state_name(rng));
    }
    return fighter;
}

static struct fray_game *any_game(struct rng *rng, int seed)
{
    json_t *files = test_json("{'game.json':{'ruleset':'duel','fighters':{},"
                              "'states':{'idle':{'stamina_use':-1},'down':{'ticks':9}}}}");
    json_t *file = json_object_get(files, GAME_FILE);
    struct problem problem = { 0 };

    rng_seed(rng, (uint64_t)seed);
    for (int i = 0; i < STATES; i++)
        json_object_set_new(json_object_get(file, "states"), (char[]){ 's', (char)('0' + i), 0 },
                            any_state(rng));
    json_object_set_new(json_object_get(file, "fighters"), "A", any_fighter(rng));
    json_object_set_new(json_object_get(file, "fighters"), "B", any_fighter(rng));
    struct fray_game *game = duel_codec.load(files, &problem);

    ck_assert_msg(game, "%s: %s", problem.pointer, problem.detail);
    json_decref(files);
    return game;
}

static struct duel_orders any_orders(struct rng *rng)
{
    struct duel_orders orders = { .count = roll(rng, 0, DUEL_QUEUE_LIMIT), .ticks = 1 };

    for (int i = 0; i < orders.count; i++) {
        if (roll(rng, 0, 3))
            orders.inputs[i].slot = any_slot(rng);
        else
            orders.inputs[i].map = (enum duel_map)roll(rng, 0, 2);
    }
    return orders;
}

static struct fray_setup *match(const struct fray_game *game, const char *const names[2],
                                const char *const policies[2], int first)
{
    char text[256];

    snprintf(text, sizeof text,
             "{'hero':'%s','troop':'%s','seats':[{'policy':'%s'},{'policy':'%s'}],'max_ticks':200}",
             names[first], names[!first], policies[first], policies[!first]);
    return test_setup(game, text);
}

static struct duel *start(struct fray_setup *setup, uint64_t seed)
{
    struct fray_battle *battle = fray_battle_new(setup, seed);

    fray_setup_free(setup);
    return (struct duel *)battle;
}

/* Check's assertions each cost a system call, which is too much for every tick. */
#define require(condition) ((condition) ? (void)0 : (void)ck_abort_msg("not so: %s", #condition))

static void require_in_bounds(const struct duel *duel, int seat)
{
    const struct duel_seat *self = &duel->seats[seat];

    require(self->hp >= 0 && self->hp <= duel_fighter_of(duel, seat)->hp);
    require(self->stamina >= 0 && self->stamina <= duel_fighter_of(duel, seat)->stamina);
    require((self->hp == 0) == (self->state == DUEL_DEAD));
}

static enum fray_outcome mirrored(enum fray_outcome outcome)
{
    if (outcome == FRAY_VICTORY || outcome == FRAY_DEFEAT)
        return outcome == FRAY_VICTORY ? FRAY_DEFEAT : FRAY_VICTORY;
    return outcome;
}

static void play_mirrored(struct duel *duel, struct duel *mirror, struct rng *rng)
{
    while (!duel->base.outcome) {
        EACH_BIT(seat, duel->base.awaited) {
            struct duel_orders orders = any_orders(rng);

            require(duel_send(duel, (int)seat, &orders));
            require(duel_send(mirror, duel_opponent((int)seat), &orders));
        }
        fray_battle_step(&duel->base, duel->base.time);
        fray_battle_step(&mirror->base, mirror->base.time);
        for (int seat = 0; seat < DUEL_SEATS; seat++) {
            require(!memcmp(&duel->seats[seat], &mirror->seats[!seat], sizeof *duel->seats));
            require_in_bounds(duel, seat);
        }
        require(mirror->base.outcome == mirrored(duel->base.outcome));
    }
}

TEST(W10_exchanging_the_seats_mirrors_any_duel_tick_for_tick)
{
    int outcomes[OUTCOME_COUNT] = { 0 };

    for (int seed = 0; seed < GAMES; seed++) {
        struct rng rng = { 0 };
        struct fray_game *game = any_game(&rng, seed);

        for (int i = 0; i < DUELS; i++) {
            const char *const *names = WORDS("A", "B");
            const char *policies[] = { duel_driver_names[i % 3], duel_driver_names[i / 3 % 3] };
            struct duel *duel = start(match(game, names, policies, 0), (uint64_t)i);
            struct duel *mirror = start(match(game, names, policies, 1), (uint64_t)i);

            play_mirrored(duel, mirror, &rng);
            outcomes[duel->base.outcome]++;
            free(duel);
            free(mirror);
        }
        fray_game_free(game);
    }
    ck_assert(outcomes[FRAY_VICTORY] && outcomes[FRAY_DEFEAT] && outcomes[FRAY_TIE] &&
              outcomes[FRAY_TIMEOUT]);
}

LOOP_TEST(T4_real_time_and_lock_step_play_the_same_inputs_alike, 5)
{
    struct rng rng = { 0 };
    struct fray_game *game = any_game(&rng, _i);
    struct duel *locked = start(test_setup(game, "{'troop':'B'}"), 1);
    struct duel *live = start(test_setup(game, "{'troop':'B'}"), 1);

    live->base.real_time = true;
    while (!locked->base.outcome) {
        int ticks = roll(&rng, 1, 9);

        for (int seat = 0; seat < DUEL_SEATS; seat++) {
            struct duel_orders orders = any_orders(&rng);

            orders.ticks = ticks;
            require(duel_send(locked, seat, &orders) && duel_send(live, seat, &orders));
        }
        fray_battle_step(&locked->base, FRAY_FOREVER);
        fray_battle_step(&live->base, locked->base.time - !locked->base.outcome);
        require(live->base.turn == locked->base.turn);
    }
    locked->seats[0].credit = locked->seats[1].credit = 0;
    ck_assert_mem_eq(live->seats, locked->seats, sizeof live->seats);
    ck_assert_int_eq(live->base.outcome, locked->base.outcome);
    free(locked);
    free(live);
    fray_game_free(game);
}

LOOP_TEST(a_fork_or_a_snapshot_at_any_wait_has_the_same_future, 9)
{
    struct rng rng = { 0 };
    struct fray_game *game = _i % 2 ? any_game(&rng, _i) : test_game("examples/duel");
    const char *policies[] = { duel_driver_names[_i % 3], duel_driver_names[_i / 3] };
    struct fray_setup *setup = match(game, game->tables[TABLE_HEROES].names, policies, 0);

    assert_forks_share_the_future(setup, (uint64_t)_i);
    fray_setup_free(setup);
    fray_game_free(game);
}
