/* Requests and commands. They name an enemy by its id, where the core's options use its slot. */
#include "core/phase/command.h"

#include "proto/phase/phase.h"

static bool has_id(int32_t verb)
{
    return verb == VERB_SKILL || verb == VERB_ITEM;
}

static void write_targets(struct writer *writer, const struct phase_battle *b,
                          const struct fray_option *option)
{
    bool enemies = phase_aims_at_enemy(b, &option->command);

    write_open(write_key(writer, "targets"), '[');
    EACH_BIT(target, option->targets)
        write_int(writer, enemies ? b->actors[target].who.index : (int64_t)target);
    write_close(writer, ']');
}

static void open_command(struct writer *writer, const struct phase_battle *b,
                         const struct fray_command *command)
{
    write_open(writer, '{');
    write_int(write_key(writer, "member"), command->actor);
    write_text(write_key(writer, "action"), phase_verb_words[command->action]);
    if (has_id(command->action))
        write_row(write_key(writer, "id"), b->base.game, phase_command_move(b, command));
}

void phase_write_command(struct writer *writer, const struct fray_battle *battle, int seat,
                         const struct fray_command *command)
{
    const struct phase_battle *b = (const struct phase_battle *)battle;
    int32_t target = command->target;

    (void)seat;
    open_command(writer, b, command);
    if (target != FRAY_NO_TARGET)
        write_int(write_key(writer, "target"),
                  phase_aims_at_enemy(b, command) ? b->actors[target].who.index : target);
    write_close(writer, '}');
}

static void write_option(struct writer *writer, const struct phase_battle *b,
                         const struct fray_option *option)
{
    const struct fray_command *command = &option->command;

    open_command(writer, b, command);
    if (command->action == VERB_SKILL) {
        struct phase_cost cost = phase_cost(b, &b->actors[FIRST_HERO + command->actor],
                                            &phase_game_of(b)->moves[command->id]);

        write_int(write_key(writer, cost.in_hp ? "hp" : "tp"), cost.amount);
    }
    if (option->targets)
        write_targets(writer, b, option);
    write_close(writer, '}');
}

void phase_write_request(struct writer *writer, const struct phase_battle *b)
{
    struct fray_option options[PHASE_OPTION_LIMIT];
    size_t count = phase_options(b, true, options, COUNT_OF(options));

    write_open(writer, '{');
    write_text(write_key(writer, "type"), "commands");
    write_bool(write_key(writer, "can_escape"), b->terms.can_flee);
    write_open(write_key(writer, "slots"), '[');
    write_open(writer, '{');
    if (count)
        write_int(write_key(writer, "member"), options[0].command.actor);
    write_open(write_key(writer, "options"), '[');
    for (size_t i = 0; i < count; i++)
        write_option(writer, b, &options[i]);
    write_close(writer, ']');
    write_close(writer, '}');
    write_close(writer, ']');
    write_close(writer, '}');
}

static enum phase_verb read_verb(const struct node *node)
{
    int word = read_word(node, WORDS("attack", "pass", "skill", "item", "relay", "rotate", "swap",
                                     "flee", "escape"));

    return word > VERB_FLEE ? VERB_FLEE : (enum phase_verb)word;
}

/* Left out, it is the hero that the request's slot names. */
static int32_t read_member(const struct phase_battle *b, const struct node *node)
{
    struct fray_option first = { 0 };

    if (node->json)
        return read_int(node, 0, b->hero_count - 1);
    phase_options(b, false, &first, 1);
    return first.command.actor;
}

static struct fray_command read_command(const struct phase_battle *b, const struct node *node)
{
    const struct table *tables = b->base.game->tables;
    struct fray_command command = { 0 };

    read_object(node, WORDS("member", "action", "id", "target", "grade", "blocks"));
    command.action = (int32_t)read_verb(MEMBER(node, "action"));
    command.actor = read_member(b, MEMBER(node, "member"));
    if (has_id(command.action))
        command.id = read_row(MEMBER(node, "id"),
                              &tables[command.action == VERB_ITEM ? TABLE_ITEMS : TABLE_SKILLS]);
    command.target = read_int_or(MEMBER(node, "target"), 0, INT32_MAX, FRAY_NO_TARGET);
    if (node_ok(node) && command.target != FRAY_NO_TARGET && phase_aims_at_enemy(b, &command)) {
        int slot = phase_slot_of(b, command.target);

        command.target = slot == NOBODY ? PHASE_SLOTS : slot;
    }
    return command;
}

bool phase_command(struct fray_battle *battle, int seat, const struct node *commands,
                   struct sink *sink)
{
    struct phase_battle *b = (struct phase_battle *)battle;
    const struct node *node = ITEM(commands, 0);
    const struct node *blocks = MEMBER(node, "blocks");
    uint8_t queue[PHASE_BLOCK_LIMIT] = { 0 };

    (void)sink;
    if (seat != 0 || !battle->awaited)
        return problem_raise(commands->problem, PROBLEM_NOT_AWAITING,
                             "the battle is not waiting for a command");
    if (read_length(commands, SIZE_MAX) != 1)
        return node_fail(commands, commands->json ? PROBLEM_ILLEGAL : PROBLEM_MISSING_FIELD,
                         "commands must be a list of exactly one command");
    struct fray_command command = read_command(b, node);
    int grade = read_word_or(MEMBER(node, "grade"), phase_grade_words, GRADE_UNDRAWN);
    size_t block_count = read_length(blocks, PHASE_BLOCK_LIMIT);

    EACH_ITEM(block, blocks)
        queue[block_count - 1 - block.index] = (uint8_t)read_word(&block, phase_grade_words);
    if (!node_ok(node))
        return false;
    struct phase_refusal refusal = phase_submit(b, &command, (enum phase_grade)grade);

    if (refusal.reason)
        return node_fail(MEMBER(node, refusal.field), PROBLEM_ILLEGAL, "%s", refusal.reason);
    if (blocks->json) {
        memcpy(b->blocks, queue, sizeof queue);
        b->block_count = (int32_t)block_count;
    }
    return true;
}
