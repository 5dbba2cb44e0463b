#include "proto/bots/decision.h"

#include "core/units.h"

#include <string.h>

void decision_open(struct decision *decision, const struct spaces *spaces,
                   struct fray_option *options, struct arena *arena)
{
    decision->legal = arena_new(arena, spaces->action_count, sizeof *decision->legal);
    decision->legal_count = 0;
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

/* Lists an option's actions at `next`, and returns their end. */
static INLINED int32_t *list_actions(int32_t *next, const struct spaces *spaces,
                                     const struct fray_option *option)
{
    const struct numbering *verb = &spaces->verbs[option->command.action];
    int32_t first = spaces_action(spaces, &option->command);
    uint64_t targets = option->targets & verb->targets;

    if (SELDOM(option->command.id > verb->last_id))
        return next;
    for (uint64_t bits = 2 * targets + !targets; bits; bits &= bits - 1)
        *next++ = first + lowest_bit(bits);
    return next;
}

void decision_ask(struct decision *decision, const struct spaces *spaces,
                  const struct fray_battle *battle)
{
    const struct action_codec *codec = spaces->codec;
    const struct fray_option *options = decision->options;
    struct question *question = &decision->question;
    int32_t *next = decision->legal;
    size_t count = 0;

    if (!question->slot)
        decision->slot_count = fray_battle_slots(battle, question->seat);
    if (decision->slot_count)
        count = battle->game->rules->options(battle, question->seat, question->slot,
                                             decision->options, spaces->action_count);
    question->actor = count && !codec->actors ? options->command.actor : -1;
    for (size_t i = 0; i < count; i++)
        next = list_actions(next, spaces, &options[i]);
    if (count && !question->slot && codec->can_leave && codec->can_leave(battle))
        *next++ = spaces_action(
            spaces, &(struct fray_command){ options->command.actor, codec->leave, 0, 0 });
    decision->legal_count = (size_t)(next - decision->legal);
}

bool decision_allows(const struct decision *decision, int32_t action)
{
    bool is_listed = false;

    for (size_t i = 0; i < decision->legal_count; i++)
        is_listed |= decision->legal[i] == action;
    return is_listed;
}

void decision_write_mask(const struct decision *decision, const struct spaces *spaces,
                         uint8_t *mask)
{
    const int32_t *legal = decision->legal;

    memset(mask, 0, spaces->action_count);
    for (size_t i = 0, count = decision->legal_count; i < count; i++)
        mask[legal[i]] = 1;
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
    struct question *question = &decision->question;
    struct fray_command command = decision_command(decision, spaces, action);
    bool leaves = spaces->codec->can_leave && command.action == spaces->codec->leave;

    decision->commands[question->slot++] = command;
    if (!leaves && question->slot < decision->slot_count)
        return;
    battle->game->rules->submit_options(battle, question->seat, decision->commands, question->slot,
                                        sink);
    question->slot = 0;
}
