#include "proto/bots/decision.h"

#include "core/units.h"

#include <string.h>

/* With one to spare, into which the targets of the last option may be shifted. */
static size_t word_count(const struct spaces *spaces)
{
    return spaces->action_count / 64 + 2;
}

void decision_open(struct decision *decision, const struct spaces *spaces,
                   struct fray_option *options, struct arena *arena)
{
    decision->legal = arena_new(arena, word_count(spaces), sizeof *decision->legal);
    decision->options = options;
}

bool decision_fits(const struct spaces *spaces, const struct fray_battle *battle,
                   struct problem *problem)
{
    int places = spaces->codec->places;

    if (spaces->codec->enemy_place || !unit_at(battle, SIDE_TROOP, places, &(struct unit){ 0 }))
        return true;
    return problem_raise(problem, PROBLEM_UNSUPPORTED,
                         "the troop has more than the %d enemies that actions can aim at", places);
}

/* Bit n of `actions` stands for the action `first` + n. */
static void allow_actions(struct decision *decision, size_t first, uint64_t actions)
{
    decision->legal[first / 64] |= actions << first % 64;
    decision->legal[first / 64 + 1] |= actions >> 1 >> (63 - first % 64);
}

static void allow(struct decision *decision, const struct spaces *spaces,
                  const struct fray_option *option)
{
    const struct verb *verb = &spaces->codec->verbs[option->command.action];

    if (verb->ids && option->command.id >= verb->ids)
        return;
    uint64_t within = verb->aimed ? (UINT64_C(1) << spaces->codec->places) - 1 : 0;
    uint64_t targets = option->targets & within;

    allow_actions(decision, spaces_action(spaces, &option->command), targets ? targets << 1 : 1);
}

void decision_ask(struct decision *decision, const struct spaces *spaces,
                  const struct fray_battle *battle)
{
    const struct action_codec *codec = spaces->codec;
    struct question *question = &decision->question;
    size_t count = fray_battle_options(battle, question->seat, question->slot, decision->options,
                                       spaces->action_count);

    memset(decision->legal, 0, word_count(spaces) * sizeof *decision->legal);
    question->actor = -1;
    if (!count)
        return;
    struct fray_command leave = { decision->options[0].command.actor, codec->leave, 0, 0 };

    if (!codec->actors)
        question->actor = leave.actor;
    for (size_t i = 0; i < count; i++)
        allow(decision, spaces, &decision->options[i]);
    if (!question->slot && codec->can_leave && codec->can_leave(battle))
        allow_actions(decision, spaces_action(spaces, &leave), 1);
}

void decision_mask(const struct decision *decision, const struct spaces *spaces, uint8_t *mask)
{
    const uint64_t *end = decision->legal + word_count(spaces);

    memset(mask, 0, spaces->action_count);
    for (const uint64_t *word = decision->legal; word < end; word++) {
        EACH_BIT(bit, *word)
            mask[(size_t)(word - decision->legal) * 64 + bit] = 1;
    }
}

int32_t decision_sample(const struct decision *decision, const struct spaces *spaces,
                        struct rng *rng)
{
    const uint64_t *word = decision->legal;
    uint32_t count = 0;

    for (size_t i = 0; i < word_count(spaces); i++)
        count += word[i] ? (uint32_t)count_bits(word[i]) : 0;
    for (uint32_t skipped = count ? rng_below(rng, count) : 0; count; word++) {
        EACH_BIT(bit, *word) {
            if (!skipped--)
                return (int32_t)((size_t)(word - decision->legal) * 64 + bit);
        }
    }
    return 0;
}

struct fray_command decision_command(const struct decision *decision, const struct spaces *spaces,
                                     int32_t action)
{
    struct fray_command command = spaces_command(spaces, action);

    if (!spaces->codec->actors)
        command.actor = decision->question.actor;
    return command;
}

void decision_take(struct decision *decision, const struct spaces *spaces,
                   struct fray_battle *battle, int32_t action, struct sink *sink)
{
    const struct ruleset *rules = battle->game->rules;
    struct question *question = &decision->question;
    struct fray_command command = decision_command(decision, spaces, action);
    bool leaves = spaces->codec->can_leave && command.action == spaces->codec->leave;

    decision->commands[question->slot++] = command;
    if (!leaves && question->slot < rules->slots(battle, question->seat))
        return;
    rules->submit(battle, question->seat, decision->commands, question->slot, sink);
    question->slot = 0;
}
