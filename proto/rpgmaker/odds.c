/* The odds of a command, for each battler that it may reach. */
#include "core/rpgmaker/odds/odds.h"

#include "core/rpgmaker/flow/options.h"
#include "proto/rpgmaker/rpgmaker.h"

/* What is asked: one command, in a battle that stays as it is. */
struct question {
    const struct rm_battle *battle;
    const struct rm_battler *user;
    const struct rm_usable *usable;
    int32_t chosen;
    struct rm_battle *spare;
};

static void write_battler(struct writer *writer, const struct rm_battler *who)
{
    write_open(writer, '{');
    if (who->is_actor)
        write_int(write_key(writer, "party"), who->place);
    else
        write_int(write_key(writer, "troop"), who->index);
    write_close(writer, '}');
}

static void write_range(struct writer *writer, const struct rm_range *range)
{
    write_open(writer, '{');
    write_number(write_key(writer, "least"), range->least);
    write_number(write_key(writer, "mean"), range->mean);
    write_number(write_key(writer, "most"), range->most);
    write_close(writer, '}');
}

static void write_effects(struct writer *writer, const struct rm_odds *odds)
{
    write_number(write_key(writer, "hp"), odds->hp);
    write_number(write_key(writer, "mp"), odds->mp);
    write_number(write_key(writer, "tp"), odds->tp);
    write_open(write_key(writer, "states"), '[');
    for (size_t i = 0; i < odds->state_count; i++) {
        write_open(writer, '{');
        write_int(write_key(writer, "id"), odds->states[i].state);
        write_bool(write_key(writer, "removes"), odds->states[i].removes);
        write_bool(write_key(writer, "on_user"), odds->states[i].on_user);
        write_number(write_key(writer, "chance"), odds->states[i].chance);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    write_open(write_key(writer, "buffs"), '[');
    for (size_t i = 0; i < odds->buff_count; i++) {
        write_open(writer, '{');
        write_int(write_key(writer, "param"), odds->buffs[i].param);
        write_int(write_key(writer, "change"), odds->buffs[i].change);
        write_bool(write_key(writer, "on_user"), odds->buffs[i].on_user);
        write_number(write_key(writer, "chance"), odds->buffs[i].chance);
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static void write_target(struct writer *writer, const struct question *asked,
                         const struct rm_battler *target)
{
    double share = rm_target_share(asked->battle, asked->usable, target, asked->chosen);
    struct rm_odds odds;

    rm_weigh(asked->battle, asked->user, asked->usable, target, asked->spare, &odds);
    write_open(writer, '{');
    write_battler(write_key(writer, "target"), target);
    if (odds.struck != target)
        write_battler(write_key(writer, "substitute"), odds.struck);
    write_number(write_key(writer, "times"), share * odds.repeats);
    write_number(write_key(writer, "hit"), odds.hit);
    write_number(write_key(writer, "miss"), odds.miss);
    write_number(write_key(writer, "evade"), odds.evade);
    write_number(write_key(writer, "counter"), odds.counter);
    write_number(write_key(writer, "reflect"), odds.reflect);
    write_number(write_key(writer, "critical"), odds.critical);
    write_number(write_key(writer, "kill"), odds.kill);
    write_range(write_key(writer, "damage"), &odds.damage);
    write_range(write_key(writer, "critical_damage"), &odds.critical_damage);
    write_bool(write_key(writer, "exact"), odds.exact);
    write_effects(writer, &odds);
    write_close(writer, '}');
}

static void write_targets(struct writer *writer, struct question *asked)
{
    const struct rm_battle *battle = asked->battle;
    struct rm_targets targets =
        rm_possible_targets(battle, asked->user, asked->usable, asked->chosen);

    asked->spare = (struct rm_battle *)fray_battle_fork(&battle->base);
    EACH_BIT(index, targets.friends)
        write_target(writer, asked, rm_member(battle, &battle->party, index));
    EACH_BIT(index, targets.opponents)
        write_target(writer, asked, rm_member(battle, &battle->troop, index));
    fray_battle_free(&asked->spare->base);
}

/* As an action has it: an index among the side that it is aimed at, or -1. */
static int32_t index_of_target(const struct question *asked, const struct fray_command *command)
{
    if (command->target == FRAY_NO_TARGET ||
        !rm_asks_target(asked->battle, asked->usable, command->action))
        return -1;
    if (asked->usable->aim & RM_AIM_OPPONENTS)
        return command->target;
    return rm_battler(asked->battle, asked->battle->roster[command->target])->index;
}

bool rm_write_odds(struct writer *writer, const struct fray_battle *base, const struct node *node)
{
    static const char *const harmed[] = { NULL, "hp", "mp", "hp", "mp", "hp", "mp" };
    struct question asked = { .battle = (const struct rm_battle *)base };
    struct fray_command command;

    if (!rm_read_option(asked.battle, node, &command))
        return false;
    asked.user = rm_battler(asked.battle, asked.battle->roster[command.actor]);
    asked.usable = rm_command_usable(asked.battle, asked.user, &command);
    if (!asked.usable)
        return node_fail(MEMBER(node, "action"), PROBLEM_INVALID, "this action has no odds");
    asked.chosen = index_of_target(&asked, &command);
    write_open(writer, '{');
    write_text(write_key(writer, "damage_to"), harmed[asked.usable->damage_type]);
    write_open(write_key(writer, "targets"), '[');
    write_targets(writer, &asked);
    write_close(writer, ']');
    write_close(writer, '}');
    return true;
}
