/* Each function emits code that leaves one value on the stack, and returns its type. */
#include "core/script/compiler.h"

/* The target of an assignment, with its object and key computed once and put in slots. */
struct reference {
    const struct script_node *node;
    script_type object;
    uint32_t object_slot, key_slot, selector;
};

static uint32_t selector_of(struct compiler *c, const struct script_node *node)
{
    return compiler_selector(c, node->type == NODE_INDEX ? script_span("[]") : node->name);
}

/* Whether an undeclared name is one of the engine's. */
static bool is_stock(struct compiler *c, const struct script_node *name)
{
    uint32_t selector = selector_of(c, name);

    return selector_at(c, selector)->stock & TYPE(GLOBAL);
}

static script_type compile_global_object(struct compiler *c)
{
    return compiler_emit_constant(c, script_object(SCRIPT_GLOBAL, 0, NULL));
}

static script_type compile_get(struct compiler *c, const struct script_node *node,
                               script_type object)
{
    uint32_t selector = selector_of(c, node);

    compiler_emit(c, node->type == NODE_INDEX ? OP_GET_INDEX : OP_GET, selector);
    return check_member(c, node, object, selector, SCRIPT_GETTER);
}

static script_type throw_for_constant(struct compiler *c, const struct script_node *name,
                                      const char *use)
{
    script_report(c->findings, SCRIPT_MISUSE, name->at, "`%.*s` is a constant%s throws",
                  SCRIPT_QUOTE(name->name), use);
    compiler_emit(c, OP_STOP, SCRIPT_THREW);
    return compiler_throws(c);
}

static script_type compile_name(struct compiler *c, const struct script_node *name, bool may_lack)
{
    const struct variable *variable = compiler_find(c, name->name, 0);

    if (variable && variable->binding == SCRIPT_PENDING)
        return throw_for_constant(c, name, " of the engine without a value yet, so reading it");
    if (variable) {
        compiler_emit(c, OP_LOAD, variable->slot);
        return variable->type;
    }
    if (is_stock(c, name))
        return compile_get(c, name, compile_global_object(c));
    if (check_global(c, name)) {
        compiler_emit_counted(c, OP_LOAD_GLOBAL, compiler_global(c, name), may_lack);
        return SCRIPT_ANY;
    }
    if (may_lack)
        return compiler_emit_constant(c, script_undefined());
    compiler_emit(c, OP_STOP, SCRIPT_MISSED);
    return compiler_throws(c);
}

void compile_store_name(struct compiler *c, const struct script_node *name, script_type type)
{
    struct variable *variable = compiler_find(c, name->name, 0);

    if (variable ? variable->binding == SCRIPT_WATCHED : is_stock(c, name)) {
        script_report(c->findings, SCRIPT_UNSUPPORTED_NAME, name->at,
                      "fray does not model assigning to `%.*s`", SCRIPT_QUOTE(name->name));
        compiler_emit(c, OP_STOP, SCRIPT_BEYOND);
    } else if (!variable) {
        compiler_enable(c, name, SCRIPT_HAS_EFFECTS | SCRIPT_WRITES_GLOBALS);
        compiler_emit(c, OP_STORE_GLOBAL, compiler_global(c, name));
    } else if (variable->binding != SCRIPT_MUTABLE) {
        throw_for_constant(c, name, ", so assigning to it");
    } else {
        compiler_emit(c, OP_ASSIGN, variable->slot);
        variable->type = variable->keeps_type ? type : variable->type;
    }
}

static uint32_t put_in_slot(struct compiler *c, const struct script_node *node)
{
    uint32_t slot = compiler_new_slot(c, node->at);

    compiler_emit(c, OP_DEFINE, slot);
    return slot;
}

static struct reference compile_reference(struct compiler *c, const struct script_node *node)
{
    struct reference reference = { .node = node };

    if (node->type == NODE_NAME)
        return reference;
    reference.object = compile_expression(c, node->parts[0]);
    reference.object_slot = put_in_slot(c, node);
    reference.selector = selector_of(c, node);
    if (node->type == NODE_INDEX) {
        compile_expression(c, node->parts[1]);
        reference.key_slot = put_in_slot(c, node);
    }
    return reference;
}

static void recall(struct compiler *c, const struct reference *reference)
{
    compiler_emit(c, OP_LOAD, reference->object_slot);
    if (reference->node->type == NODE_INDEX)
        compiler_emit(c, OP_LOAD, reference->key_slot);
}

static script_type load(struct compiler *c, const struct reference *reference)
{
    if (reference->node->type == NODE_NAME)
        return compile_name(c, reference->node, false);
    recall(c, reference);
    return compile_get(c, reference->node, reference->object);
}

static bool holds_only_numbers(const struct compiler *c, uint32_t selector, script_type object,
                               uint32_t role)
{
    const struct script_member *member =
        script_find(selector_at(c, selector), type_kinds(object), role);

    return object != SCRIPT_ANY && member && member->flags & SCRIPT_ONLY_NUMBERS;
}

static script_type store(struct compiler *c, const struct reference *reference, script_type type)
{
    const struct script_node *node = reference->node;

    if (node->type == NODE_NAME) {
        compile_store_name(c, node, type);
        return type;
    }
    recall(c, reference);
    compiler_emit(c, node->type == NODE_INDEX ? OP_SET_INDEX : OP_SET, reference->selector);
    check_member(c, node, reference->object, reference->selector, SCRIPT_SETTER);
    if (holds_only_numbers(c, reference->selector, reference->object, SCRIPT_SETTER))
        check_stored(c, node->at, type);
    return type;
}

static script_type emit_operation(struct compiler *c, enum script_operator operation,
                                  script_type left, script_type right)
{
    script_type numeric = TYPE(UNDEFINED) | TYPE(NULL) | TYPE(BOOLEAN) | TYPE(NUMBER) | TYPE(NAN);

    compiler_emit_counted(c, OP_OPERATE, 0, operation);
    if (!left || !right)
        return TYPE_NEVER;
    if (operation >= SCRIPT_LESS)
        return TYPE(BOOLEAN);
    if (operation == SCRIPT_ADD && ((left | right) & ~numeric))
        return TYPE(NUMBER) | TYPE(STRING);
    return operation < SCRIPT_POWER && (type_is_nan(left) || type_is_nan(right)) ? TYPE(NAN)
                                                                                 : TYPE(NUMBER);
}

static script_type emit_with_one(struct compiler *c, enum script_operator operation,
                                 script_type left)
{
    return emit_operation(c, operation, left, compiler_emit_constant(c, script_number(1)));
}

static script_type compile_step(struct compiler *c, const struct script_node *node,
                                const struct reference *target)
{
    script_type type = emit_with_one(c, SCRIPT_MULTIPLY, load(c, target));

    if (node->type == NODE_PREFIX)
        return store(c, target, emit_with_one(c, node->operation, type));
    uint32_t before = put_in_slot(c, node);

    compiler_emit(c, OP_LOAD, before);
    compiler_emit(c, OP_LOAD, before);
    store(c, target, emit_with_one(c, node->operation, type));
    compiler_emit(c, OP_POP, 0);
    return type;
}

/* The right side of `&&`, `||` or `??`, which is assigned if there is a target. */
static script_type compile_second_half(struct compiler *c, const struct script_node *node,
                                       script_type left, const struct reference *target)
{
    jump_list end = 0;

    compiler_jump(c, OP_SHORT_CIRCUIT, node->operation, &end);
    c->branch_depth++;
    script_type right = compile_expression(c, node->parts[1]);

    if (target)
        store(c, target, SCRIPT_ANY);
    c->branch_depth--;
    compiler_land(c, end);
    return type_union(left, right);
}

static script_type compile_assignment(struct compiler *c, const struct script_node *node)
{
    const struct script_node *place = node->parts[0];

    if (place->type == NODE_BEYOND)
        return compile_expression(c, place);
    if (place->type == NODE_CALL) {
        compile_expression(c, place);
        script_report(c->findings, SCRIPT_MISUSE, place->at,
                      "assigning to a call throws; a comparison is written `==`");
        compiler_emit(c, OP_STOP, SCRIPT_THREW);
        return compiler_throws(c);
    }
    struct reference target = compile_reference(c, place);

    if (node->type != NODE_ASSIGN)
        return compile_step(c, node, &target);
    if (node->operation == SCRIPT_NO_OPERATOR)
        return store(c, &target, compile_expression(c, node->parts[1]));
    script_type left = load(c, &target);

    if (node->operation >= SCRIPT_AND)
        return compile_second_half(c, node, left, &target);
    script_type right = compile_expression(c, node->parts[1]);

    return store(c, &target, emit_operation(c, node->operation, left, right));
}

static script_type compile_list(struct compiler *c, enum script_kind kind,
                                const struct script_node *items)
{
    bool is_key = kind == SCRIPT_OBJECT;

    compiler_emit(c, OP_LIST, kind);
    EACH_NODE(item, items) {
        compile_expression(c, item->type == NODE_SPREAD ? item->parts[0] : item);
        if (is_key && item->type == NODE_NUMBER)
            emit_operation(c, SCRIPT_ADD, TYPE(NUMBER),
                           compiler_emit_constant(c, script_string(script_span(""))));
        compiler_emit(c, item->type == NODE_SPREAD ? OP_APPEND_ALL : OP_APPEND, 0);
        is_key = kind == SCRIPT_OBJECT && !is_key;
    }
    c->has_objects |= kind == SCRIPT_OBJECT;
    return kind == SCRIPT_OBJECT ? TYPE(OBJECT) : SCRIPT_ANY_ARRAY;
}

static bool is_function(const struct script_node *node)
{
    return node->type == NODE_FUNCTION || node->type == NODE_ARROW;
}

struct arguments {
    uint32_t count;
    bool has_nan;
    script_type last;
};

/* `callback` is the type that a function among them gets first; 0 if it may be kept for later. */
static struct arguments compile_arguments(struct compiler *c, const struct script_node *list,
                                          script_type callback)
{
    struct arguments arguments = { 0 };

    EACH_NODE(argument, list) {
        if (argument->type == NODE_SPREAD || ++arguments.count == SCRIPT_SPREAD) {
            compile_list(c, SCRIPT_ARRAY, list);
            return (struct arguments){ .count = SCRIPT_SPREAD };
        }
    }
    EACH_NODE(argument, list) {
        if (callback && is_function(argument))
            arguments.last = compile_function(c, argument, callback);
        else
            arguments.last = compile_expression(c, argument);
        arguments.has_nan |= type_is_nan(arguments.last);
    }
    return arguments;
}

static script_type compile_method_call(struct compiler *c, const struct script_node *node,
                                       script_type object)
{
    const struct script_node *callee = node->parts[0];
    uint32_t selector = selector_of(c, callee);
    const struct script_member *member =
        script_find(selector_at(c, selector), type_kinds(object), SCRIPT_METHOD);
    uint32_t flags = member ? member->flags : SCRIPT_CALLS_BACK;
    bool takes_items = !script_is(callee->name, "reduce");
    script_type callback = takes_items ? type_of_items(object) : SCRIPT_ANY;

    if (node->parts[1])
        compiler_emit(c, OP_REQUIRE, 0);
    script_type gives = check_member(c, callee, object, selector, SCRIPT_METHOD);
    struct arguments arguments =
        compile_arguments(c, node->parts[1], flags & SCRIPT_CALLS_BACK ? callback : 0);

    compiler_emit_counted(c, OP_CALL_MEMBER, selector, arguments.count);
    if (holds_only_numbers(c, selector, object, SCRIPT_METHOD))
        check_stored(c, callee->at, arguments.last);
    if (gives && arguments.has_nan && (flags & SCRIPT_KEEPS_NAN))
        return TYPE(NAN);
    /* An array of nothing in particular is one like its owner. */
    if (gives == TYPE(ARRAY))
        return type_kinds(object) == TYPE(ARRAY) ? object : SCRIPT_ANY;
    return gives;
}

static script_type compile_call(struct compiler *c, const struct script_node *node)
{
    const struct script_node *callee = node->parts[0];

    if (callee->type == NODE_MEMBER)
        return compile_method_call(c, node, compile_expression(c, callee->parts[0]));
    if (callee->type == NODE_NAME && !compiler_find(c, callee->name, 0) && is_stock(c, callee))
        return compile_method_call(c, node, compile_global_object(c));
    if (callee->type == NODE_INDEX)
        return compiler_beyond(c, callee->at, script_span("calling a method by a computed name"));
    script_type type = is_function(callee) ? compile_function(c, callee, SCRIPT_ANY)
                                           : compile_expression(c, callee);

    compiler_emit_counted(c, OP_CALL, 0, compile_arguments(c, node->parts[1], 0).count);
    if (type_kinds(type) & (TYPE(FUNCTION) | TYPE(NATIVE) | TYPE(NUMBER_CLASS)))
        return SCRIPT_ANY;
    if (!type)
        return TYPE_NEVER;
    script_report(c->findings, SCRIPT_MISUSE, callee->at,
                  "this is not a function, so the `(` after it throws; is a `*` missing?");
    return compiler_throws(c);
}

static script_type compile_choice(struct compiler *c, const struct script_node *node)
{
    jump_list otherwise = 0, end = 0;

    compile_expression(c, node->parts[0]);
    compiler_jump(c, OP_JUMP_IF_FALSE, 0, &otherwise);
    c->branch_depth++;
    script_type type = compile_expression(c, node->parts[1]);

    compiler_jump(c, OP_JUMP, 0, &end);
    compiler_land(c, otherwise);
    type = type_union(type, compile_expression(c, node->parts[2]));
    c->branch_depth--;
    compiler_land(c, end);
    return type;
}

static script_type compile_chain(struct compiler *c, const struct script_node *node)
{
    jump_list end = 0, *outer = c->chain;

    c->chain = &end;
    c->branch_depth++;
    compile_expression(c, node->parts[0]);
    c->branch_depth--;
    c->chain = outer;
    compiler_land(c, end);
    return SCRIPT_ANY;
}

static script_type compile_this(struct compiler *c)
{
    const struct variable *self = compiler_find(c, script_span("this"), 0);

    compiler_emit(c, OP_LOAD, self->slot);
    compiler_emit(c, OP_THIS, 0);
    return self->type;
}

static script_type compile_typeof(struct compiler *c, const struct script_node *operand)
{
    if (operand->type == NODE_NAME)
        compile_name(c, operand, true);
    else
        compile_expression(c, operand);
    compiler_emit(c, OP_TYPEOF, 0);
    return TYPE(STRING);
}

/* Those that begin by computing their first part. */
static script_type compile_operator(struct compiler *c, const struct script_node *node)
{
    script_type first = compile_expression(c, node->parts[0]);

    switch (node->type) {
    case NODE_INDEX:
        compile_expression(c, node->parts[1]);
        return compile_get(c, node, first);
    case NODE_MEMBER:
        return compile_get(c, node, first);
    case NODE_OPTIONAL:
        compiler_jump(c, OP_CUT_CHAIN, 0, c->chain);
        return first;
    case NODE_NOT:
        compiler_emit(c, OP_NOT, 0);
        return TYPE(BOOLEAN);
    case NODE_BINARY:
        return emit_operation(c, node->operation, first, compile_expression(c, node->parts[1]));
    case NODE_LOGICAL:
        return compile_second_half(c, node, first, NULL);
    case NODE_SEQUENCE:
        compiler_emit(c, OP_POP, 0);
        return compile_expression(c, node->parts[1]);
    default:
        compiler_emit(c, OP_POP, 0);
        return compiler_emit_constant(c, script_undefined());
    }
}

script_type compile_expression(struct compiler *c, const struct script_node *node)
{
    struct script_span text = node->name;

    switch (node->type) {
    case NODE_NUMBER:
        return compiler_emit_constant(c, script_number(node->number));
    case NODE_STRING:
        text.text = arena_copy(c->arena, text.text, text.length);
        return compiler_emit_constant(c, script_string(text));
    case NODE_BOOLEAN:
        return compiler_emit_constant(c, script_boolean(node->number != 0));
    case NODE_NULL:
        return compiler_emit_constant(c, script_null());
    case NODE_THIS:
        return compile_this(c);
    case NODE_NAME:
        return compile_name(c, node, false);
    case NODE_ARRAY:
        return compile_list(c, SCRIPT_ARRAY, node->parts[0]);
    case NODE_OBJECT:
        return compile_list(c, SCRIPT_OBJECT, node->parts[0]);
    case NODE_FUNCTION:
    case NODE_ARROW:
        if (c->function_depth || c->loop_depth)
            return compiler_beyond(c, node->at,
                                   script_span("keeping a function made in a loop or a function"));
        return compile_function(c, node, SCRIPT_ANY);
    case NODE_CALL:
        return compile_call(c, node);
    case NODE_CHAIN:
        return compile_chain(c, node);
    case NODE_TYPEOF:
        return compile_typeof(c, node->parts[0]);
    case NODE_CHOICE:
        return compile_choice(c, node);
    case NODE_ASSIGN:
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return compile_assignment(c, node);
    case NODE_BEYOND:
        return compiler_beyond(c, node->at, text);
    default:
        return compile_operator(c, node);
    }
}
