#include "tests/duel/ring.h"

#include <stdio.h>
#include <stdlib.h>

enum { TEXT_SIZE = 2048 };

static const char base_game[] =
    "{'ruleset':'duel','fighters':{"
    "'A':{'hp':100,'stamina':100,'left':{'1':'a','6':'windup'},"
    "     'right':{'4':'guard_4','6':'guard_6'}}},"
    "'states':{'a':{},"
    "'windup':{'charge_ticks':30,'needs_map':'left','next':{'slot':6,'state':'slash'}},"
    "'slash':{'attack':{'direction':6,'pure':4,'normal':40,'stamina':20},'ticks':10},"
    "'guard_4':{'defends':[4],'needs_map':'right'},"
    "'guard_6':{'defends':[6],'needs_map':'right'}}}";

static json_t *enclosed(char open, const char *members, char close)
{
    char text[TEXT_SIZE];

    ck_assert_int_lt(snprintf(text, sizeof text, "%c%s%c", open, members, close), TEXT_SIZE);
    return test_json(text);
}

static struct fray_game *load(json_t *game, struct problem *problem)
{
    json_t *files = json_pack("{s:o}", GAME_FILE, game);
    struct fray_game *loaded = duel_codec.load(files, problem);

    json_decref(files);
    return loaded;
}

struct fray_game *ring_load(const char *game, struct problem *problem)
{
    return load(test_json(game), problem);
}

static void record(struct sink *sink, const struct fray_battle *battle, const struct event *event)
{
    struct ring *ring = (struct ring *)sink;

    for (int seat = 0; seat < DUEL_SEATS; seat++) {
        if (event->hidden_from >> seat & 1)
            continue;
        write_event(&ring->seen[seat], battle->game, event);
        write_raw(&ring->seen[seat], "\n", 1);
    }
}

void ring_open(struct ring *ring, const char *states, const char *setup)
{
    json_t *game = test_json(base_game);
    char text[TEXT_SIZE];

    *ring = (struct ring){ .sink.take = record };
    json_object_update_new(json_object_get(game, "states"), enclosed('{', states, '}'));
    ring->game = load(game, &ring->problem);
    ck_assert_msg(ring->game, "%s: %s", ring->problem.pointer, ring->problem.detail);
    snprintf(text, sizeof text, "{'troop':'A'%s%s}", *setup ? "," : "", setup);
    struct fray_setup *read = test_setup(ring->game, text);

    ring->battle = fray_battle_new(read, 1);
    fray_setup_free(read);
    ring->duel = (struct duel *)ring->battle;
    ring->first = &ring->duel->seats[0];
    ring->second = &ring->duel->seats[1];
}

void ring_close(struct ring *ring)
{
    fray_battle_free(ring->battle);
    fray_game_free(ring->game);
    free(ring->seen[0].bytes);
    free(ring->seen[1].bytes);
    free(ring->state.bytes);
}

bool ring_try(struct ring *ring, int seat, const char *commands)
{
    ring->problem = (struct problem){ 0 };
    struct node root = node_root(enclosed('[', commands, ']'), NULL, &ring->problem);
    bool taken = duel_codec.command(ring->battle, seat, &root, &ring->sink);

    json_decref(root.json);
    return taken;
}

void ring_send(struct ring *ring, int seat, const char *commands)
{
    ck_assert_msg(ring_try(ring, seat, commands), "%s", ring->problem.detail);
}

enum fray_wait ring_step(struct ring *ring, int64_t horizon)
{
    return duel_rules.step(ring->battle, horizon, &ring->sink);
}

void ring_play(struct ring *ring, const char *first, const char *second, int ticks)
{
    const char *inputs[DUEL_SEATS] = { first, second };
    char text[TEXT_SIZE];

    for (int seat = 0; seat < DUEL_SEATS; seat++) {
        snprintf(text, sizeof text, "%s%s{'action':'wait','ticks':%d}", inputs[seat],
                 *inputs[seat] ? "," : "", ticks);
        if (ring->battle->seats >> seat & 1)
            ring_send(ring, seat, text);
    }
    ring_step(ring, FRAY_FOREVER);
}

const char *ring_state_name(const struct ring *ring, int seat)
{
    return game_name(ring->game, (struct row){ TABLE_STATES, ring->duel->seats[seat].state });
}

const char *ring_view(struct ring *ring, int seat, const char *fields)
{
    ring->state.size = 0;
    write_state(&ring->state, ring->battle, &(struct view){ seat, fields });
    return writer_text(&ring->state);
}

const char *ring_events(struct ring *ring, int seat)
{
    return writer_text(&ring->seen[seat]);
}
