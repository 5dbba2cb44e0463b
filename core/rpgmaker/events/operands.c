/* What events can read: the tests of Conditional Branch, and the operands of Control Variables. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/events/interpreter.h"

enum comparison { EQUAL, AT_LEAST, AT_MOST, ABOVE, BELOW, UNEQUAL };
enum operation { SET, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER };

static INLINED bool compare(double left, int32_t comparison, double right)
{
    switch (comparison) {
    case EQUAL:
        return left == right;
    case AT_LEAST:
        return left >= right;
    case AT_MOST:
        return left <= right;
    case ABOVE:
        return left > right;
    case BELOW:
        return left < right;
    default:
        return comparison == UNEQUAL && left != right;
    }
}

static bool test_gold(const struct rm_battle *battle, int32_t amount, int32_t kind)
{
    static const enum comparison comparisons[] = { AT_LEAST, AT_MOST, BELOW };

    return (size_t)kind < COUNT_OF(comparisons) &&
           compare(battle->gold, (int32_t)comparisons[kind], amount);
}

static bool wears(const struct rm_battle *battle, const struct rm_battler *actor,
                  enum rm_key_kind kind, int32_t id)
{
    return rm_slot_holding(battle, actor, rm_goods(rm_game(battle), kind, id)) >= 0;
}

static bool test_actor(struct rm_battle *battle, const struct rm_command *command)
{
    const int32_t *p = command->p;
    const struct rm_battler *actor =
        p[2] == RM_TEST_ACTOR_IN_PARTY ? rm_find_actor(battle, p[1]) : rm_actor(battle, p[1]);

    switch (actor ? p[2] : -1) {
    case RM_TEST_ACTOR_IN_PARTY:
        return actor->index >= 0;
    case RM_TEST_ACTOR_NAME:
        return strcmp(rm_name(battle, actor), command->text) == 0;
    case RM_TEST_ACTOR_CLASS:
        return actor->class_id == p[3];
    case RM_TEST_ACTOR_SKILL:
        return rm_has_skill(battle, actor, p[3]);
    case RM_TEST_ACTOR_WEAPON:
        return wears(battle, actor, RM_KEY_WEAPON, p[3]);
    case RM_TEST_ACTOR_ARMOR:
        return wears(battle, actor, RM_KEY_ARMOR, p[3]);
    case RM_TEST_ACTOR_STATE:
        return rm_find_state(actor, p[3]);
    default:
        return false;
    }
}

static bool test_enemy(const struct rm_battle *battle, const int32_t *p)
{
    const struct rm_battler *enemy = rm_find_member(battle, &battle->troop, p[1]);

    return enemy && (p[2] ? rm_find_state(enemy, p[3]) != NULL : rm_is_alive(enemy));
}

/* What needs a map, a clock or a keyboard is false, and the command has a notice. */
INLINED bool rm_test(struct rm_battle *battle, const struct rm_command *conditional_branch)
{
    const int32_t *p = conditional_branch->p;

    switch (p[0]) {
    case RM_TEST_SWITCH:
        return rm_switch(battle, p[1]) == !p[2];
    case RM_TEST_VARIABLE:
        return compare(rm_variable(battle, p[1]), p[4], p[2] ? rm_variable(battle, p[3]) : p[3]);
    case RM_TEST_ACTOR:
        return test_actor(battle, conditional_branch);
    case RM_TEST_ENEMY:
        return test_enemy(battle, p);
    case RM_TEST_GOLD:
        return test_gold(battle, p[1], p[2]);
    case RM_TEST_ITEM:
    case RM_TEST_WEAPON:
    case RM_TEST_ARMOR:
        return rm_party_has_goods(
            battle,
            rm_goods(rm_game(battle), (enum rm_key_kind)(p[0] - RM_TEST_ITEM + RM_KEY_ITEM), p[1]),
            p[2]);
    case RM_TEST_SCRIPT:
        return rm_run_event_script(battle, conditional_branch).truthy;
    default:
        return false;
    }
}

/* HP, MP, the eight parameters and, in MZ, TP. */
static double battler_data(const struct rm_battle *battle, const struct rm_battler *who,
                           int32_t which)
{
    enum { HP, MP, FIRST_PARAM, TP = FIRST_PARAM + RM_PARAMS };

    if (!who || which < HP || which > TP)
        return 0;
    if (which == TP)
        return battle->mz ? who->tp : 0;
    if (which >= FIRST_PARAM)
        return who->stats[which - FIRST_PARAM];
    return which == HP ? who->hp : who->mp;
}

static double actor_data(const struct rm_battle *battle, const struct rm_battler *actor,
                         int32_t which)
{
    enum { LEVEL, EXP, OTHERS };

    if (!actor || which < LEVEL)
        return 0;
    if (which < OTHERS)
        return which == LEVEL ? actor->level : actor->exp;
    return battler_data(battle, actor, which - OTHERS);
}

static double other_data(const struct rm_battle *battle, int32_t which)
{
    const double values[] = {
        [RM_OTHER_PARTY_SIZE] = battle->party.count,
        [RM_OTHER_GOLD] = battle->gold,
        [RM_OTHER_STEPS] = battle->steps,
        [RM_OTHER_BATTLES] = battle->battles,
        [RM_OTHER_WINS] = battle->wins,
        [RM_OTHER_ESCAPES] = battle->escapes,
    };

    return (size_t)which < COUNT_OF(values) ? values[which] : 0;
}

static double game_data(struct rm_battle *battle, int32_t kind, int32_t id, int32_t which)
{
    const struct rm_battler *member = rm_find_member(battle, &battle->party, id);

    switch (kind) {
    case RM_DATA_ITEM:
    case RM_DATA_WEAPON:
    case RM_DATA_ARMOR:
        return rm_stock(battle,
                        rm_goods(rm_game(battle), (enum rm_key_kind)(kind + RM_KEY_ITEM), id));
    case RM_DATA_ACTOR:
        return actor_data(battle, rm_actor(battle, id), which);
    case RM_DATA_ENEMY:
        return battler_data(battle, rm_find_member(battle, &battle->troop, id), which);
    case RM_DATA_MEMBER:
        return member ? member->id : 0;
    case RM_DATA_OTHER:
        return other_data(battle, id);
    case RM_DATA_LAST:
        return battle->mz && id >= 0 && id < RM_LAST_COUNT ? battle->last[id] : 0;
    default:
        return 0;
    }
}

static void operate(struct rm_battle *battle, int32_t id, int32_t operation, double operand)
{
    double old = rm_variable(battle, id);
    const double results[] = {
        [SET] = operand,
        [ADD] = old + operand,
        [SUBTRACT] = old - operand,
        [MULTIPLY] = old * operand,
        [DIVIDE] = old / operand,
    };

    if ((size_t)operation < COUNT_OF(results))
        rm_set_variable(battle, id, results[operation]);
    else if (operation == REMAINDER)
        rm_set_variable(battle, id, fmod(old, operand));
}

static struct rm_script_result operand_of(struct rm_battle *battle,
                                          const struct rm_command *command)
{
    const int32_t *p = command->p;
    struct rm_script_result operand = { .end = RM_SCRIPT_GAVE_NUMBER, .number = p[4] };

    if (p[3] == RM_OPERAND_VARIABLE)
        operand.number = rm_variable(battle, p[4]);
    else if (p[3] == RM_OPERAND_GAME_DATA)
        operand.number = game_data(battle, p[4], p[5], p[6]);
    else if (p[3] == RM_OPERAND_SCRIPT)
        operand = rm_run_event_script(battle, command);
    return operand;
}

void rm_control_variables(struct rm_battle *battle, const struct rm_command *command)
{
    const int32_t *p = command->p;
    struct rm_script_result operand = operand_of(battle, command);
    bool is_random = p[3] == RM_OPERAND_RANDOM;
    double spread = is_random ? (double)p[5] - p[4] + 1 : 1;
    /* MZ treats every number as a range of one, and draws for it. */
    bool draws = is_random || (battle->mz && operand.end == RM_SCRIPT_GAVE_NUMBER);

    if (operand.end == RM_SCRIPT_SKIPPED)
        return;
    if (operand.end == RM_SCRIPT_GAVE_OTHER)
        rm_script_note_loss(battle, command->script);
    spread = battle->mz ? rm_max(spread, 1) : spread;
    for (int64_t id = p[0]; id <= p[1] && rm_spend_work(battle, 1); id++)
        operate(battle, (int32_t)id, p[2],
                operand.number + (draws ? rm_random_int(battle, spread) : 0));
}
