#include "proto/bots/decision.h"

#include "core/units.h"

void decision_open(struct decision *decision, const struct spaces *spaces,
                   struct fray_option *options, struct arena *arena)
{
    decision->mask = arena_new(arena, spaces->action_count, 1);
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

static void allow_action(struct decision *decision, size_t action)
{
    if (!decision->mask[action])
        decision->legal[decision->legal_count++] = (int32_t)action;
    decision->mask[action] = 1;
}

static void allow(struct decision *decision, const struct spaces *spaces,
                  const struct fray_option *option)
{
    const struct verb *verb = &spaces->codec->verbs[option->command.action];

    if (verb->ids && option->command.id >= verb->ids)
        return;
    size_t first = spaces_action(spaces, &option->command);
    uint64_t within = verb->aimed ? (UINT64_C(1) << spaces->codec->places) - 1 : 0;

    if (!(option->targets & within))
        allow_action(decision, first);
    EACH_BIT(target, option->targets & within)
        allow_action(decision, first + target + 1);
}

void decision_ask(struct decision *decision, const struct spaces *spaces,
                  const struct fray_battle *battle)
{
    const struct action_codec *codec = spaces->codec;
    struct question *question = &decision->question;
    size_t count = fray_battle_options(battle, question->seat, question->slot, decision->options,
                                       spaces->action_count);

    while (decision->legal_count)
        decision->mask[decision->legal[--decision->legal_count]] = 0;
    question->actor = -1;
    if (!count)
        return;
    struct fray_command leave = { decision->options[0].command.actor, codec->leave, 0, 0 };

    if (!codec->actors)
        question->actor = leave.actor;
    for (size_t i = 0; i < count; i++)
        allow(decision, spaces, &decision->options[i]);
    if (!question->slot && codec->can_leave && codec->can_leave(battle))
        allow_action(decision, spaces_action(spaces, &leave));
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
