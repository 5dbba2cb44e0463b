/* Reads amounts (X2) and scales (D20), which share their arithmetic. */
#include "proto/phase/compile.h"

enum { SCALE_LIMIT = 8 };

#define FACTOR_FIELDS "percent", "divide", "round", "add", "min", "max"

static struct phase_factor read_factor(const struct node *node)
{
    const int limit = PHASE_BIG_LIMIT;
    struct phase_factor factor = { 0 };

    factor.percent = read_int_or(MEMBER(node, "percent"), -limit, limit, 100);
    factor.divisor = read_int_or(MEMBER(node, "divide"), 1, limit, 1);
    factor.rounds_up = read_word_or(MEMBER(node, "round"), WORDS("down", "up"), 0) == 1;
    factor.add = read_int_or(MEMBER(node, "add"), -limit, limit, 0);
    factor.min = read_int_or(MEMBER(node, "min"), -limit, limit, -limit);
    factor.max = read_int_or(MEMBER(node, "max"), factor.min, limit, limit);
    return factor;
}

struct phase_amount phase_read_amount(struct phase_compiler *compiler, const struct node *node)
{
    struct phase_amount amount = { .of = OF_NOTHING };
    struct node variable = node_member(node, "var");

    if (!json_is_object(node->json)) {
        amount.factor.add = read_int(node, -PHASE_BIG_LIMIT, PHASE_BIG_LIMIT);
        return amount;
    }
    read_object(node, WORDS("of", "var", FACTOR_FIELDS));
    amount.of = (enum phase_of)read_word(MEMBER(node, "of"), phase_of_words);
    amount.factor = read_factor(node);
    if (amount.of == OF_VAR)
        amount.variable = phase_read_variable(compiler, &variable);
    else if (variable.json)
        node_fail(&variable, PROBLEM_INVALID, "var goes only with \"of\": \"var\"");
    return amount;
}

struct phase_scales phase_read_scales(struct phase_compiler *compiler, const struct node *list,
                                      bool takes_tests)
{
    size_t count = read_length(list, SCALE_LIMIT);

    if (!count)
        return (struct phase_scales){ 0 };
    struct phase_scale *scales = arena_new(&compiler->game->base.arena, count, sizeof *scales);

    EACH_ITEM(node, list) {
        struct phase_scale *scale = &scales[node.index];

        read_noted_object(&node, WORDS("note", "if", "above", "before_defence", FACTOR_FIELDS));
        if (!takes_tests && MEMBER(&node, "if")->json)
            node_fail(MEMBER(&node, "if"), PROBLEM_INVALID, "put the hit in a branch instead");
        scale->factor = read_factor(&node);
        scale->above = read_int_or(MEMBER(&node, "above"), 0, PHASE_VALUE_LIMIT, 0);
        scale->before_defence = read_bool_or(MEMBER(&node, "before_defence"), false);
        scale->test = phase_compile_test(compiler, MEMBER(&node, "if"));
    }
    return (struct phase_scales){ scales, (int32_t)count };
}
