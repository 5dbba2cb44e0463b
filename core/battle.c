/* The public battle functions, and the bookkeeping that all rulesets share. */
#include "core/ruleset.h"

#include <stdlib.h>
#include <string.h>

const char *fray_version(void)
{
    return PACKAGE_VERSION;
}

const char *const outcome_words[OUTCOME_COUNT + 1] = {
    "undecided", "victory", "defeat", "escape", "timeout", "error", "tie", NULL,
};

void battle_init(struct fray_battle *battle, const struct fray_setup *setup, uint64_t seed)
{
    battle->game = setup->game;
    battle->size = setup->battle_size;
    battle->seats = 1;
    rng_seed(&battle->rng, seed);
}

void battle_note(struct fray_battle *battle, uint32_t notice)
{
    for (int i = 0; i < battle->notice_count; i++) {
        if (battle->notices[i] == notice)
            return;
    }
    if (battle->notice_count < NOTICE_LIMIT)
        battle->notices[battle->notice_count++] = notice;
    else
        battle->more_notices = true;
}

void battle_end(struct fray_battle *battle, enum fray_outcome outcome, struct sink *sink)
{
    battle->outcome = outcome;
    battle->awaited = 0;
    battle_emit(battle, sink, .type = EVENT_END, .detail = outcome_name(outcome));
}

void fray_setup_free(struct fray_setup *setup)
{
    free(setup);
}

struct fray_battle *fray_battle_new(const struct fray_setup *setup, uint64_t seed)
{
    struct fray_battle *battle = heap_new(setup->battle_size);

    if (battle)
        setup->game->rules->start(setup, seed, battle);
    return battle;
}

struct fray_battle *fray_battle_fork(const struct fray_battle *battle)
{
    struct fray_battle *fork = heap_resize(NULL, battle->size);

    return fork ? memcpy(fork, battle, battle->size) : NULL;
}

void fray_battle_reseed(struct fray_battle *battle, uint64_t seed)
{
    rng_seed(&battle->rng, seed);
}

void fray_battle_free(struct fray_battle *battle)
{
    free(battle);
}

enum fray_wait fray_battle_step(struct fray_battle *battle, int64_t horizon)
{
    return battle->game->rules->step(battle, horizon, NULL);
}

static bool is_awaited(const struct fray_battle *battle, int seat)
{
    return seat >= 0 && seat < SEAT_LIMIT && (battle->awaited >> seat & 1);
}

size_t fray_battle_slots(const struct fray_battle *battle, int seat)
{
    return is_awaited(battle, seat) ? battle->game->rules->slots(battle, seat) : 0;
}

size_t fray_battle_options(const struct fray_battle *battle, int seat, size_t slot,
                           struct fray_option *options, size_t room)
{
    if (!room || slot >= fray_battle_slots(battle, seat))
        return 0;
    return battle->game->rules->options(battle, seat, slot, options, room);
}

bool fray_battle_submit(struct fray_battle *battle, int seat, const struct fray_command *commands,
                        size_t count)
{
    return is_awaited(battle, seat) &&
           battle->game->rules->submit(battle, seat, commands, count, NULL);
}

int64_t fray_battle_time(const struct fray_battle *battle)
{
    return battle->time;
}

int fray_battle_turn(const struct fray_battle *battle)
{
    return battle->turn;
}

enum fray_outcome fray_battle_outcome(const struct fray_battle *battle)
{
    return battle->outcome;
}
