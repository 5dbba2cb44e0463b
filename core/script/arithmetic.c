/* Turns a syntax tree into a sum or into steps, where it can. */
#include "core/script/steps.h"

struct lowering {
    script_resolver *resolve;
    bool failed;
    unsigned marks;
    int32_t count, saved;
    struct script_step steps[STEP_LIMIT];
};

static unsigned lower(struct lowering *l, const struct script_node *node);

static struct script_term constant(double value)
{
    return (struct script_term){ SCRIPT_ONE, 0, value };
}

static unsigned fail(struct lowering *l)
{
    l->failed = true;
    return 0;
}

static struct script_step *add(struct lowering *l, enum step_code code, struct script_term term)
{
    if (l->count == STEP_LIMIT) {
        fail(l);
        l->count--;
    }
    l->steps[l->count] = (struct script_step){ .code = (uint8_t)code, .term = term };
    return &l->steps[l->count++];
}

static struct script_step *add_plain(struct lowering *l, enum step_code code)
{
    return add(l, code, constant(0));
}

static void land(struct lowering *l, struct script_step *skip)
{
    skip->argument = (int32_t)(&l->steps[l->count] - skip) - 1;
}

static bool read_argument(const struct script_node *node, int32_t *argument)
{
    if (node->type != NODE_NUMBER || node->next || signbit(node->number) ||
        !(node->number <= INT32_MAX))
        return false;
    *argument = (int32_t)node->number;
    return *argument == node->number;
}

static bool find_source(struct lowering *l, const struct script_node *node,
                        struct script_source *source)
{
    struct script_reading reading = { .called = node->type == NODE_CALL, .argument = -1 };
    const struct script_node *access = reading.called ? node->parts[0] : node;

    if (access->type != NODE_MEMBER && node->type != NODE_INDEX)
        return false;
    if (access->parts[0]->type != NODE_NAME ||
        (node->parts[1] && !read_argument(node->parts[1], &reading.argument)))
        return false;
    reading.object = access->parts[0]->name;
    reading.member = access->name;
    *source = (struct script_source){ .sorts = SCRIPT_IS_NUMBER };
    if (!l->resolve(&reading, source))
        return false;
    l->marks |= source->marks;
    return true;
}

static bool find_field(struct lowering *l, const struct script_node *node, double factor,
                       struct script_term *term)
{
    struct script_source source;

    if (node->type != NODE_MEMBER || !find_source(l, node, &source) || source.query)
        return false;
    *term = (struct script_term){ source.subject, source.offset, factor };
    return true;
}

/* A number, a field, or their product. */
static bool find_term(struct lowering *l, const struct script_node *node, struct script_term *term)
{
    const struct script_node *left = node->parts[0], *right = node->parts[1];
    int exponent;

    if (node->type == NODE_NUMBER) {
        *term = constant(node->number);
        return true;
    }
    if (node->type != NODE_BINARY)
        return find_field(l, node, 1, term);
    if (node->operation == SCRIPT_MULTIPLY && left->type == NODE_NUMBER)
        return find_field(l, right, left->number, term);
    if (node->operation == SCRIPT_MULTIPLY && right->type == NODE_NUMBER)
        return find_field(l, left, right->number, term);
    /* Only a power of two has an exact reciprocal. */
    return node->operation == SCRIPT_DIVIDE && right->type == NODE_NUMBER &&
           frexp(right->number, &exponent) == 0.5 && exponent > 0 &&
           find_field(l, left, 1 / right->number, term);
}

/* Computes `node` while keeping the register's present value, which `kept` then reads. */
static unsigned lower_aside(struct lowering *l, const struct script_node *node,
                            struct script_term *kept)
{
    *kept = (struct script_term){ SCRIPT_SCRATCH, (uint32_t)l->saved, 1 };
    if (l->saved == SCRATCH_SIZE)
        return fail(l);
    add_plain(l, STEP_SAVE)->argument = l->saved++;
    unsigned sorts = lower(l, node);

    l->saved--;
    return sorts;
}

static void add_operation(struct lowering *l, enum script_operator operation,
                          struct script_term term, bool term_is_left)
{
    enum step_code code = term_is_left ? STEP_CALCULATE_FROM : STEP_CALCULATE;

    if (operation == SCRIPT_SUBTRACT && !term_is_left) {
        operation = SCRIPT_ADD;
        term.factor = -term.factor;
    }
    if (operation == SCRIPT_ADD)
        code = STEP_ADD;
    else if (operation == SCRIPT_SUBTRACT)
        code = STEP_SUBTRACT_FROM;
    else if (operation == SCRIPT_MULTIPLY)
        code = STEP_MULTIPLY;
    else if (operation == SCRIPT_DIVIDE)
        code = term_is_left ? STEP_DIVIDE_INTO : STEP_DIVIDE;
    else if (operation == SCRIPT_LESS || operation == SCRIPT_GREATER)
        code = (operation == SCRIPT_LESS) != term_is_left ? STEP_LESS : STEP_GREATER;
    add(l, code, term)->operation = (uint8_t)operation;
}

/* Whether doubles, which forget their sort, compare as the values would. */
static bool compares_truly(enum script_operator operation, unsigned left, unsigned right)
{
    bool strict = operation == SCRIPT_IDENTICAL || operation == SCRIPT_NOT_IDENTICAL;
    unsigned mixed = SCRIPT_IS_NUMBER | SCRIPT_IS_BOOLEAN;

    if (operation < SCRIPT_EQUAL)
        return true;
    return !(left & right & SCRIPT_IS_UNDEFINED) && !(strict && ((left | right) & mixed) == mixed);
}

static unsigned lower_binary(struct lowering *l, enum script_operator operation,
                             const struct script_node *left, const struct script_node *right)
{
    unsigned left_sorts = SCRIPT_IS_NUMBER, right_sorts = SCRIPT_IS_NUMBER;
    struct script_term term;
    bool term_is_left = !find_term(l, right, &term);

    if (term_is_left && find_term(l, left, &term)) {
        right_sorts = lower(l, right);
    } else {
        left_sorts = lower(l, left);
        if (term_is_left)
            right_sorts = lower_aside(l, right, &term);
    }
    if (!compares_truly(operation, left_sorts, right_sorts))
        return fail(l);
    add_operation(l, operation, term, term_is_left);
    return operation < SCRIPT_LESS ? SCRIPT_IS_NUMBER : SCRIPT_IS_BOOLEAN;
}

static unsigned lower_extreme(struct lowering *l, enum step_code code,
                              const struct script_node *arguments)
{
    struct script_term first, term;
    bool first_waits = arguments->next && find_term(l, arguments, &first);

    if (first_waits)
        arguments = arguments->next;
    lower(l, arguments);
    EACH_NODE(argument, arguments->next) {
        if (!find_term(l, argument, &term))
            lower_aside(l, argument, &term);
        add(l, code, term);
    }
    if (first_waits)
        add(l, code, first);
    return SCRIPT_IS_NUMBER;
}

static unsigned lower_math(struct lowering *l, struct script_span name,
                           const struct script_node *arguments)
{
    static const struct {
        const char *name;
        double (*apply)(double);
    } functions[] = {
#define X(name, function) { #name, function },
        SCRIPT_FUNCTIONS_OF_ONE(X)
#undef X
    };
    const struct script_node *second = arguments->next;

    if (script_is(name, "max") || script_is(name, "min"))
        return lower_extreme(l, script_is(name, "max") ? STEP_MAX : STEP_MIN, arguments);
    if (script_is(name, "pow") && second && !second->next)
        return lower_binary(l, SCRIPT_POWER, arguments, second);
    for (size_t i = 0; i < COUNT_OF(functions) && !second; i++) {
        if (script_is(name, functions[i].name)) {
            lower(l, arguments);
            add_plain(l, STEP_APPLY)->apply = functions[i].apply;
            return SCRIPT_IS_NUMBER;
        }
    }
    return fail(l);
}

static unsigned lower_reading(struct lowering *l, const struct script_node *node)
{
    const struct script_node *callee = node->parts[0];
    struct script_source source;

    if (find_source(l, node, &source)) {
        struct script_step *step = add_plain(l, STEP_QUERY);

        step->query = source.query;
        step->term.base = source.subject;
        step->argument = source.argument;
        return source.sorts;
    }
    if (node->type == NODE_CALL && node->parts[1] && callee->type == NODE_MEMBER &&
        callee->parts[0]->type == NODE_NAME && script_is(callee->parts[0]->name, "Math"))
        return lower_math(l, callee->name, node->parts[1]);
    return fail(l);
}

static unsigned lower_logical(struct lowering *l, const struct script_node *node)
{
    if (node->operation == SCRIPT_COALESCE)
        return fail(l);
    bool is_or = node->operation == SCRIPT_OR;
    unsigned sorts = lower(l, node->parts[0]);
    struct script_step *skip = add_plain(l, is_or ? STEP_SKIP_IF_TRUE : STEP_SKIP_IF_FALSE);

    sorts |= lower(l, node->parts[1]);
    land(l, skip);
    return sorts;
}

static unsigned lower_choice(struct lowering *l, const struct script_node *node)
{
    lower(l, node->parts[0]);
    struct script_step *to_else = add_plain(l, STEP_SKIP_IF_FALSE);
    unsigned sorts = lower(l, node->parts[1]);
    struct script_step *to_end = add_plain(l, STEP_SKIP);

    land(l, to_else);
    if (node->parts[2])
        sorts |= lower(l, node->parts[2]);
    else
        add(l, STEP_LOAD, constant(NAN));
    land(l, to_end);
    return sorts;
}

/* The one statement of a block that is not a stray semicolon, or NULL. */
static const struct script_node *sole_statement(const struct script_node *block)
{
    const struct script_node *sole = NULL;

    EACH_NODE(statement, block->parts[0]) {
        if (statement->type == NODE_BLOCK && !statement->parts[0])
            continue;
        if (sole)
            return NULL;
        sole = statement;
    }
    return sole;
}

/* Adds the steps that leave the node's value in the register, and returns its sorts. */
static unsigned lower(struct lowering *l, const struct script_node *node)
{
    struct script_term term;

    if (!node || l->failed)
        return fail(l);
    if (find_term(l, node, &term)) {
        add(l, STEP_LOAD, term);
        return SCRIPT_IS_NUMBER;
    }
    switch (node->type) {
    case NODE_BLOCK:
        return lower(l, sole_statement(node));
    case NODE_STATEMENT:
        return lower(l, node->parts[0]);
    case NODE_BOOLEAN:
        add(l, STEP_LOAD, constant(node->number));
        return SCRIPT_IS_BOOLEAN;
    case NODE_NOT:
        lower(l, node->parts[0]);
        add_plain(l, STEP_NOT);
        return SCRIPT_IS_BOOLEAN;
    case NODE_BINARY:
        return lower_binary(l, node->operation, node->parts[0], node->parts[1]);
    case NODE_LOGICAL:
        return lower_logical(l, node);
    case NODE_CHOICE:
    case NODE_IF:
        return lower_choice(l, node);
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_CALL:
        return lower_reading(l, node);
    default:
        return fail(l);
    }
}

/* Whether the steps fit a struct script_sum, whose `offsets` must be set to harmless fields. */
static bool find_sum(const struct lowering *l, struct script_sum *sum)
{
    static const enum script_base order[] = { SCRIPT_ONE, SCRIPT_FIRST, SCRIPT_SECOND, SCRIPT_ONE };
    double *factors[] = { &sum->before, &sum->factors[0], &sum->factors[1], &sum->after };
    const struct script_step *steps = l->steps, *last = &steps[l->count - 1];
    bool is_scaled = last->code == STEP_MULTIPLY && last->term.base == SCRIPT_ONE;
    int32_t count = l->count - is_scaled, taken = 0;
    /* Only the first two can change places without changing how the sum is rounded. */
    bool swaps =
        count > 1 && (steps[1].term.base == SCRIPT_ONE || steps[0].term.base == SCRIPT_SECOND);

    for (int32_t i = 0; i < count; i++) {
        if (steps[i].code != (i ? STEP_ADD : STEP_LOAD))
            return false;
    }
    for (size_t place = 0; place < COUNT_OF(order); place++) {
        const struct script_term *term = &steps[swaps && taken < 2 ? 1 - taken : taken].term;
        bool fits = taken < count && term->base == order[place];

        /* Adding -0 changes no value, not even 0. */
        *factors[place] = fits ? term->factor : -0.0;
        if (fits && term->base != SCRIPT_ONE)
            sum->offsets[term->base] = term->offset;
        taken += fits;
    }
    sum->scale = is_scaled ? last->term.factor : 1;
    return taken == count;
}

/* A branch that would only skip to the end can end there and then. */
static void end_early(struct lowering *l)
{
    for (int32_t i = l->count - 1; i >= 0; i--) {
        struct script_step *step = &l->steps[i];

        if (step->code == STEP_SKIP && step[step->argument + 1].code == STEP_END)
            step->code = STEP_END;
    }
}

bool script_compile_arithmetic(const struct script_syntax *syntax,
                               const struct script_subjects *subjects, struct arena *arena,
                               struct script_arithmetic *arithmetic)
{
    struct lowering l;

    l.resolve = subjects->resolve;
    l.failed = false;
    l.marks = 0;
    l.count = l.saved = 0;
    lower(&l, syntax->block);
    *arithmetic = (struct script_arithmetic){
        .sum.offsets = { subjects->positive_field, subjects->positive_field },
        .marks = l.marks,
        .is_never_positive = !l.failed && l.count == 1 && l.steps[0].code == STEP_LOAD &&
                             l.steps[0].term.base == SCRIPT_ONE && !(l.steps[0].term.factor > 0),
    };
    if (!l.failed && find_sum(&l, &arithmetic->sum))
        return true;
    add_plain(&l, STEP_END);
    if (l.failed)
        return false;
    end_early(&l);
    for (int32_t i = 0; i < l.count; i++)
        l.steps[i].run = script_step_runner(&l.steps[i]);
    arithmetic->steps = arena_copy(arena, l.steps, (size_t)l.count * sizeof *l.steps);
    return true;
}
