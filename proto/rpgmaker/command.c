/* A battle's requests, and the commands that answer them. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/flow/flow.h"
#include "core/rpgmaker/flow/options.h"
#include "proto/append.h"
#include "proto/rpgmaker/rpgmaker.h"

#include <stdlib.h>

enum { USUAL_OPTIONS = 256, OPTION_SIZE = 64 + BITS_ROOM };

/* By enum rm_verb. */
static const char *const verbs[] = {
    "attack", "guard", "skill", "item", "wait", "escape", "choose", NULL,
};

static bool has_id(int32_t verb)
{
    return verb == RM_DO_SKILL || verb == RM_DO_ITEM;
}

static char *append_option(char *at, const struct rm_battle *battle, const struct rm_battler *actor,
                           const struct fray_option *option)
{
    const struct fray_command *command = &option->command;

    at = append_text(append_word(append_text(at, "{\"action\":\""), verbs[command->action]), "\"");
    if (has_id(command->action))
        at = append_int(append_text(at, ",\"id\":"), command->id);
    if (option->targets ||
        rm_asks_target(battle, rm_command_usable(battle, actor, command), command->action))
        at = append_bits(append_text(at, ",\"targets\":"), option->targets);
    return append_text(at, "}");
}

static void write_slot(struct writer *writer, const struct rm_battle *battle, size_t slot)
{
    const struct rm_battler *actor = rm_slot_actor(battle, slot);
    struct fray_option usual[USUAL_OPTIONS];
    struct fray_option *options = usual;
    size_t count = rm_options(&battle->base, 0, slot, usual, USUAL_OPTIONS);

    if (count == USUAL_OPTIONS) {
        options = memory_new(2 * (size_t)RM_ID_LIMIT + 2, sizeof *options);
        count = rm_options(&battle->base, 0, slot, options, 2 * (size_t)RM_ID_LIMIT + 2);
    }
    write_open(writer, '{');
    write_int(write_key(writer, "member"), actor->place);
    write_open(write_key(writer, "options"), '[');
    for (size_t i = 0; i < count; i++)
        write_until(writer,
                    append_option(write_place(writer, OPTION_SIZE), battle, actor, &options[i]));
    write_close(writer, ']');
    write_close(writer, '}');
    if (options != usual)
        free(options);
}

void rm_write_request(struct writer *writer, const struct rm_battle *battle)
{
    write_open(writer, '{');
    write_text(write_key(writer, "type"), rm_request_words[battle->request]);
    if (battle->request == RM_REQUEST_COMMANDS) {
        write_bool(write_key(writer, "can_escape"), battle->can_escape);
        write_open(write_key(writer, "slots"), '[');
        for (size_t slot = 0; slot < battle->slot_count; slot++)
            write_slot(writer, battle, slot);
        write_close(writer, ']');
    } else if (battle->request == RM_REQUEST_CHOICE) {
        const struct rm_command *choice = rm_choice(battle);

        write_open(write_key(writer, "options"), '[');
        for (int32_t i = 0; i < rm_answer_count(choice); i++)
            write_text(writer, i < choice->choice_count ? choice->choices[i] : NULL);
        write_close(writer, ']');
    }
    write_close(writer, '}');
}

void rm_write_command(struct writer *writer, const struct fray_battle *battle, int seat,
                      const struct fray_command *command)
{
    (void)battle;
    (void)seat;
    write_open(writer, '{');
    if (command->action < RM_DO_ESCAPE)
        write_int(write_key(writer, "member"), command->actor);
    write_text(write_key(writer, "action"), verbs[command->action]);
    if (has_id(command->action))
        write_int(write_key(writer, "id"), command->id);
    if (command->action == RM_DO_CHOOSE)
        write_int(write_key(writer, "index"), command->id);
    if (command->action < RM_DO_WAIT && command->target != FRAY_NO_TARGET)
        write_int(write_key(writer, "target"), command->target);
    write_close(writer, '}');
}

static bool refuse_for_choice(const struct node *node)
{
    return node_fail(
        node, PROBLEM_ILLEGAL,
        "an event has shown a choice, which takes [{\"action\": \"choose\", \"index\": N}]");
}

bool rm_answer_choice(struct rm_battle *battle, const struct node *command, struct sink *sink)
{
    struct fray_command answer = { .action = RM_DO_CHOOSE };

    read_object(command, NULL);
    if (strcmp(read_text(MEMBER(command, "action")), verbs[RM_DO_CHOOSE]) != 0)
        return refuse_for_choice(command);
    read_object(command, WORDS("action", "index"));
    answer.id = read_int(MEMBER(command, "index"), 0, rm_answer_count(rm_choice(battle)) - 1);
    return node_ok(command) && rm_submit(&battle->base, 0, &answer, 1, sink);
}

static void refuse_unless(const struct node *command, const char *field, bool is_taken)
{
    if (!is_taken && MEMBER(command, field)->json)
        node_fail(MEMBER(command, field), PROBLEM_UNKNOWN_FIELD, "this action takes no %s", field);
}

/* A `member` that is left out is the one whose slot it is. */
static struct fray_command read_command(const struct rm_battle *battle, const struct node *node)
{
    struct fray_command command = { 0 };
    size_t slot = node->index < battle->slot_count ? node->index : 0;

    read_object(node, WORDS("member", "action", "id", "target", "index"));
    command.action = read_word(MEMBER(node, "action"), verbs);
    refuse_unless(node, "id", has_id(command.action));
    refuse_unless(node, "index", command.action == RM_DO_CHOOSE);
    command.actor = read_int_or(MEMBER(node, "member"), 0, battle->roster_count - 1,
                                rm_slot_actor(battle, slot)->place);
    command.target = read_int_or(MEMBER(node, "target"), 0, INT32_MAX, FRAY_NO_TARGET);
    if (has_id(command.action))
        command.id = rm_read_row(battle, MEMBER(node, "id"),
                                 command.action == RM_DO_ITEM ? TABLE_ITEMS : TABLE_SKILLS);
    return command;
}

static const char *why_barred(const struct rm_battle *battle, const struct rm_battler *actor,
                              const struct rm_usable *usable)
{
    const int32_t *types = usable->weapon_types;

    if (usable->escapes && battle->in_battle && !battle->can_escape)
        return "this battle cannot be escaped";
    if ((types[0] || types[1]) && !rm_holds_weapon_type(battle, actor, types[0]) &&
        !rm_holds_weapon_type(battle, actor, types[1]))
        return "it needs another weapon";
    if (usable->row.table == TABLE_SKILLS &&
        (rm_has_trait(battle, actor, RM_TRAIT_SKILL_SEAL, usable->row.id) ||
         rm_has_trait(battle, actor, RM_TRAIT_SKILL_TYPE_SEAL, usable->skill_type)))
        return "it is sealed";
    return "it is banned";
}

const char *rm_why_unusable(const struct rm_battle *battle, const struct rm_battler *actor,
                            const struct rm_usable *usable, bool from_list)
{
    bool is_item = usable->row.table == TABLE_ITEMS;

    if (is_item && !(rm_stock(battle, rm_key(RM_KEY_ITEM, usable->row.id)) > 0))
        return "the party has none";
    if (!is_item && from_list && !rm_has_skill(battle, actor, usable->row.id))
        return "it is not a known skill";
    if (!actor || !rm_can_move(actor))
        return "its user cannot move";
    if (!rm_suits_occasion(battle, usable))
        return battle->in_battle ? "it is not for use in battle" : "it is not for use in the menu";
    if (!is_item && !rm_can_afford(actor, usable))
        return actor->tp < usable->tp_cost ? "there is not enough TP" : "there is not enough MP";
    if (rm_can_use(battle, actor, usable))
        return is_item ? "the menu hides it" : "the menu does not have its skill type";
    return why_barred(battle, actor, usable);
}

static void refuse_option(const struct rm_battle *battle, const struct node *node,
                          const struct fray_command *command)
{
    const struct rm_battler *actor = rm_battler(battle, battle->roster[command->actor]);
    const struct rm_usable *usable = rm_command_usable(battle, actor, command);
    const struct node *field = MEMBER(node, has_id(command->action) ? "id" : "action");

    if (usable)
        node_fail(field, PROBLEM_ILLEGAL, "%s cannot use %s: %s", rm_name(battle, actor),
                  rm_row_name(battle, usable->row),
                  rm_why_unusable(battle, actor, usable, has_id(command->action)));
    else
        node_fail(field, PROBLEM_ILLEGAL, "%s is not among the options of %s",
                  verbs[command->action], rm_name(battle, actor));
}

static void refuse_member(const struct rm_battle *battle, const struct node *node,
                          const struct fray_command *command)
{
    if (battle->base.real_time)
        node_fail(MEMBER(node, "member"), PROBLEM_ILLEGAL,
                  "member %d is not waiting for a command, or is out of order", command->actor);
    else
        node_fail(MEMBER(node, "member"), PROBLEM_ILLEGAL, "slot %zu is for member %d, not %d",
                  node->index, rm_slot_actor(battle, node->index)->place, command->actor);
}

static void refuse_target(const struct node *node, const struct fray_command *command)
{
    node_fail(MEMBER(node, "target"), PROBLEM_ILLEGAL,
              "%d is not among the targets, which are the living enemies or the battle members",
              command->target);
}

bool rm_read_option(const struct rm_battle *battle, const struct node *node,
                    struct fray_command *command)
{
    struct fray_option option;
    size_t slot = 0;

    if (battle->request != RM_REQUEST_COMMANDS)
        return refuse_for_choice(node);
    *command = read_command(battle, node);
    while (slot < battle->slot_count && rm_slot_actor(battle, slot)->place != command->actor)
        slot++;
    if (slot == battle->slot_count)
        node_fail(MEMBER(node, "member"), PROBLEM_ILLEGAL, "member %d is not waiting for a command",
                  command->actor);
    if (!node_ok(node))
        return false;
    if (!rm_offers(battle, rm_slot_actor(battle, slot), command, &option))
        refuse_option(battle, node, command);
    else if (command->target != FRAY_NO_TARGET && option.targets &&
             (command->target >= 64 || !(option.targets >> command->target & 1)))
        refuse_target(node, command);
    else if (!option.targets)
        command->target = FRAY_NO_TARGET;
    return node_ok(node);
}

static void explain(const struct rm_battle *battle, const struct node *list,
                    const struct fray_command *commands, size_t count)
{
    size_t culprit = 0;
    enum rm_refusal refusal = rm_check_commands(battle, commands, count, &culprit);
    const struct fray_command *command = &commands[culprit];
    struct node node = node_item(list, culprit);

    if (refusal == RM_WRONG_REQUEST)
        node_fail(&node, PROBLEM_ILLEGAL, "there is no choice to answer");
    else if (refusal == RM_WRONG_COUNT)
        node_fail(
            list, PROBLEM_ILLEGAL,
            "the request takes one command for each of its %d slots, or an escape alone; got %zu",
            battle->slot_count, count);
    else if (refusal == RM_WRONG_MEMBER)
        refuse_member(battle, &node, command);
    else if (refusal == RM_NOT_AN_OPTION)
        refuse_option(battle, &node, command);
    else if (refusal == RM_WRONG_TARGET)
        refuse_target(&node, command);
    else
        node_fail(&node, PROBLEM_ILLEGAL, "this battle cannot be escaped");
}

bool rm_command_battle(struct rm_battle *battle, const struct node *commands, struct sink *sink)
{
    struct fray_command list[SLOT_LIMIT];
    size_t count = read_length(commands, SLOT_LIMIT);

    if (!battle->request)
        return node_fail(commands, PROBLEM_NOT_AWAITING, "the battle is not waiting for commands");
    if (battle->request == RM_REQUEST_CHOICE)
        return count == 1 ? rm_answer_choice(battle, ITEM(commands, 0), sink)
                          : refuse_for_choice(commands);
    EACH_ITEM(command, commands)
        list[command.index] = read_command(battle, &command);
    if (!node_ok(commands))
        return false;
    if (!rm_submit(&battle->base, 0, list, count, sink))
        explain(battle, commands, list, count);
    return node_ok(commands);
}
