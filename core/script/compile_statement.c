/* Statements, scopes and functions. A statement leaves the stack as it found it. */
#include "core/script/compiler.h"

static void compile_statement(struct compiler *c, const struct script_node *node);

static void fail_as_redeclared(struct compiler *c, const struct script_node *name)
{
    compiler_fail(c, SCRIPT_SYNTAX_ERROR, name->at,
                  "this name is already declared, here or in the engine's own code");
}

static void define_as_undefined(struct compiler *c, const struct variable *variable)
{
    compiler_emit_constant(c, script_undefined());
    compiler_emit(c, OP_DEFINE, variable->slot);
}

static struct variable *declare(struct compiler *c, const struct script_node *name)
{
    struct variable *variable = compiler_declare(c, name->name, name->at);

    variable->keeps_type = !c->failed && compiler_count_writes(c, name->name) == 1;
    return variable;
}

static void hoist_name(struct compiler *c, const struct script_node *name)
{
    const struct variable *same = compiler_find(c, name->name, c->function_start);

    if (!same)
        define_as_undefined(c, declare(c, name));
    else if (same->binding == SCRIPT_CONSTANT || same->binding == SCRIPT_PENDING)
        fail_as_redeclared(c, name);
}

/* Declares what `var` and `function` introduce anywhere in these statements. */
static void hoist(struct compiler *c, const struct script_node *statements)
{
    EACH_NODE(node, statements) {
        if (node->type == NODE_DEFINITION) {
            hoist_name(c, node);
        } else if (node->type == NODE_VAR) {
            EACH_NODE(name, node->parts[0])
                hoist_name(c, name);
        } else if (node->type > NODE_STATEMENT) {
            for (size_t i = 0; i < COUNT_OF(node->parts); i++)
                hoist(c, node->parts[i]);
        }
    }
}

/* Declares what `let` and `const` introduce directly in these statements. */
static void declare_lexicals(struct compiler *c, const struct script_node *statements)
{
    EACH_NODE(node, statements) {
        if (node->type != NODE_LET && node->type != NODE_CONST)
            continue;
        EACH_NODE(name, node->parts[0]) {
            if (compiler_find(c, name->name, c->block_start))
                fail_as_redeclared(c, name);
            struct variable *variable = declare(c, name);

            variable->is_lexical = true;
            variable->binding = node->type == NODE_CONST ? SCRIPT_CONSTANT : SCRIPT_MUTABLE;
        }
    }
}

/* Returns what leave_scope() needs. */
static uint32_t enter_scope(struct compiler *c, const struct script_node *statements)
{
    uint32_t outer = c->block_start;

    c->block_start = c->variable_count;
    declare_lexicals(c, statements);
    return outer;
}

static void leave_scope(struct compiler *c, uint32_t outer)
{
    c->variable_count = c->block_start;
    c->block_start = outer;
}

/* Takes the top of the stack for a name that `declaration` introduces or assigns. */
static void initialize(struct compiler *c, const struct script_node *declaration,
                       const struct script_node *name, script_type type)
{
    struct variable *variable = compiler_find(c, name->name, 0);

    if (variable && (declaration->type == NODE_LET || declaration->type == NODE_CONST)) {
        compiler_emit(c, OP_DEFINE, variable->slot);
        variable->type = variable->keeps_type ? type : SCRIPT_ANY;
        return;
    }
    if (variable && variable->is_lexical && declaration->type != NODE_STATEMENT)
        fail_as_redeclared(c, name);
    compile_store_name(c, name, type);
    compiler_emit(c, OP_POP, 0);
}

static void compile_declaration(struct compiler *c, const struct script_node *node)
{
    EACH_NODE(name, node->parts[0]) {
        if (name->parts[0])
            initialize(c, node, name, compile_expression(c, name->parts[0]));
        else if (node->type == NODE_LET)
            initialize(c, node, name, compiler_emit_constant(c, script_undefined()));
    }
}

/* Takes the top of the stack as the value of the text so far. */
static void complete(struct compiler *c, script_type type)
{
    compiler_emit(c, c->function_depth ? OP_POP : OP_COMPLETE, 0);
    if (!c->function_depth)
        c->completion = c->branch_depth ? type_union(c->completion, type) : type;
}

/* An `if`, a loop or a `switch` gives undefined unless a statement inside gives something else. */
static void begin_branching(struct compiler *c)
{
    if (!c->function_depth)
        complete(c, compiler_emit_constant(c, script_undefined()));
}

static void compile_expression_statement(struct compiler *c, const struct script_node *node)
{
    uint32_t start = c->code.count;

    if (node->type == NODE_STRING && script_is(node->name, "use strict"))
        script_report(c->findings, SCRIPT_UNSUPPORTED_SYNTAX, node->at,
                      "fray does not support strict mode");
    complete(c, compile_expression(c, node));
    /* Skipping anything else would leave later statements with a wrong variable. */
    if (!c->function_depth && (node->type == NODE_CALL ||
                               (node->type == NODE_ASSIGN && node->parts[0]->type != NODE_NAME))) {
        struct script_range *range = compiler_append(&c->skippable, sizeof *range);

        *range = (struct script_range){ start, c->code.count };
    }
}

static void compile_if(struct compiler *c, const struct script_node *node)
{
    jump_list otherwise = 0, end = 0;

    begin_branching(c);
    compile_expression(c, node->parts[0]);
    compiler_jump(c, OP_JUMP_IF_FALSE, 0, &otherwise);
    c->branch_depth++;
    compile_statement(c, node->parts[1]);
    if (node->parts[2])
        compiler_jump(c, OP_JUMP, 0, &end);
    compiler_land(c, otherwise);
    if (node->parts[2])
        compile_statement(c, node->parts[2]);
    c->branch_depth--;
    compiler_land(c, end);
}

/* Afterwards `continue` leads to the next instruction, and `break` is among the exits' jumps. */
static void compile_loop_body(struct compiler *c, const struct script_node *body,
                              struct exits *exits)
{
    struct exits *breakable = c->breakable, *continuable = c->continuable;

    c->breakable = c->continuable = exits;
    compile_statement(c, body);
    c->breakable = breakable;
    c->continuable = continuable;
    compiler_land(c, exits->continues);
}

static void compile_for_effect(struct compiler *c, const struct script_node *expression)
{
    compile_expression(c, expression);
    compiler_emit(c, OP_POP, 0);
}

static void compile_for(struct compiler *c, const struct script_node *node, struct exits *exits)
{
    const struct script_node *start = node->parts[0];

    if (start && start->type == NODE_STATEMENT)
        compile_for_effect(c, start->parts[0]);
    else if (start)
        compile_declaration(c, start);
    uint32_t top = c->code.count;

    if (node->parts[1]) {
        compile_expression(c, node->parts[1]);
        compiler_jump(c, OP_JUMP_IF_FALSE, 0, &exits->breaks);
    }
    compile_loop_body(c, node->parts[3], exits);
    if (node->parts[2])
        compile_for_effect(c, node->parts[2]);
    compiler_emit(c, OP_JUMP, top);
}

static void compile_do(struct compiler *c, const struct script_node *node, struct exits *exits)
{
    uint32_t top = c->code.count;

    compile_loop_body(c, node->parts[0], exits);
    compile_expression(c, node->parts[1]);
    compiler_emit(c, OP_JUMP_IF_TRUE, top);
}

static void compile_for_of(struct compiler *c, const struct script_node *node, struct exits *exits)
{
    uint32_t array = compiler_new_slot(c, node->at), index = compiler_new_slot(c, node->at);
    script_type items = type_of_items(compile_expression(c, node->parts[1]));

    compiler_emit(c, OP_ITERABLE, 0);
    compiler_emit(c, OP_DEFINE, array);
    compiler_emit_constant(c, script_number(0));
    uint32_t top = c->code.count;

    compiler_emit(c, OP_DEFINE, index);
    compiler_emit(c, OP_LOAD, array);
    compiler_emit(c, OP_LOAD, index);
    compiler_jump(c, OP_NEXT, 0, &exits->breaks);
    initialize(c, node->parts[0], node->parts[0]->parts[0], items);
    compile_loop_body(c, node->parts[2], exits);
    compiler_emit(c, OP_LOAD, index);
    compiler_emit_constant(c, script_number(1));
    compiler_emit_counted(c, OP_OPERATE, 0, SCRIPT_ADD);
    compiler_emit(c, OP_JUMP, top);
}

static void compile_loop(struct compiler *c, const struct script_node *node)
{
    uint32_t outer = enter_scope(c, node->type == NODE_DO ? NULL : node->parts[0]);
    struct exits exits = { 0 };

    begin_branching(c);
    c->branch_depth++;
    c->loop_depth++;
    if (node->type == NODE_FOR)
        compile_for(c, node, &exits);
    else if (node->type == NODE_DO)
        compile_do(c, node, &exits);
    else
        compile_for_of(c, node, &exits);
    c->loop_depth--;
    c->branch_depth--;
    compiler_land(c, exits.breaks);
    leave_scope(c, outer);
}

/* Each test stands before its statements, and falling through jumps over it. */
static void compile_cases(struct compiler *c, const struct script_node *lines, uint32_t slot)
{
    jump_list next_test = 0;
    uint32_t fallback = 0;

    compiler_jump(c, OP_JUMP, 0, &next_test);
    EACH_NODE(line, lines) {
        jump_list through = 0;

        if (line->type != NODE_CASE) {
            compile_statement(c, line);
        } else if (!line->parts[0]) {
            fallback = c->code.count;
        } else {
            compiler_jump(c, OP_JUMP, 0, &through);
            compiler_land(c, next_test);
            next_test = 0;
            compiler_emit(c, OP_LOAD, slot);
            compile_expression(c, line->parts[0]);
            compiler_emit_counted(c, OP_OPERATE, 0, SCRIPT_IDENTICAL);
            compiler_jump(c, OP_JUMP_IF_FALSE, 0, &next_test);
            compiler_land(c, through);
        }
    }
    compiler_jump(c, OP_JUMP, 0, &c->breakable->breaks);
    compiler_land(c, next_test);
    if (fallback)
        compiler_emit(c, OP_JUMP, fallback);
}

static void compile_switch(struct compiler *c, const struct script_node *node)
{
    struct exits exits = { 0 }, *breakable = c->breakable;
    uint32_t slot = compiler_new_slot(c, node->at);

    begin_branching(c);
    compile_expression(c, node->parts[0]);
    compiler_emit(c, OP_DEFINE, slot);
    uint32_t outer = enter_scope(c, node->parts[1]);

    c->breakable = &exits;
    c->branch_depth++;
    compile_cases(c, node->parts[1], slot);
    c->branch_depth--;
    c->breakable = breakable;
    compiler_land(c, exits.breaks);
    leave_scope(c, outer);
}

static void compile_block(struct compiler *c, const struct script_node *node)
{
    uint32_t outer = enter_scope(c, node->parts[0]);

    EACH_NODE(statement, node->parts[0])
        compile_statement(c, statement);
    leave_scope(c, outer);
}

static void compile_return(struct compiler *c, const struct script_node *value)
{
    if (value)
        compile_expression(c, value);
    else
        compiler_emit_constant(c, script_undefined());
    compiler_emit(c, OP_RETURN, 0);
}

static void compile_statement(struct compiler *c, const struct script_node *node)
{
    switch (node->type) {
    case NODE_STATEMENT:
        compile_expression_statement(c, node->parts[0]);
        break;
    case NODE_BLOCK:
        compile_block(c, node);
        break;
    case NODE_VAR:
    case NODE_LET:
    case NODE_CONST:
        compile_declaration(c, node);
        break;
    case NODE_IF:
        compile_if(c, node);
        break;
    case NODE_SWITCH:
        compile_switch(c, node);
        break;
    case NODE_BREAK:
        compiler_jump(c, OP_JUMP, 0, &c->breakable->breaks);
        break;
    case NODE_CONTINUE:
        compiler_jump(c, OP_JUMP, 0, &c->continuable->continues);
        break;
    case NODE_RETURN:
        compile_return(c, node->parts[0]);
        break;
    case NODE_DEFINITION:
        compiler_beyond(c, node->at, script_span("a function declared inside a block"));
        break;
    default:
        compile_loop(c, node);
    }
}

void compile_body(struct compiler *c, const struct script_node *block)
{
    c->block_start = c->function_depth ? c->function_start : c->variable_count;
    hoist(c, block->parts[0]);
    declare_lexicals(c, block->parts[0]);
    EACH_NODE(statement, block->parts[0]) {
        if (statement->type == NODE_DEFINITION)
            initialize(c, statement, statement, compile_expression(c, statement->parts[0]));
    }
    EACH_NODE(statement, block->parts[0]) {
        if (statement->type != NODE_DEFINITION)
            compile_statement(c, statement);
    }
    compile_return(c, NULL);
}

static void compile_call_frame(struct compiler *c, const struct script_node *node,
                               script_type parameter, struct script_function *function)
{
    function->entry = c->code.count;
    function->first_slot = c->slot_count;
    /* An arrow has a slot for `this` like any function, but sees the one around it. */
    compiler_declare(c, script_span(node->type == NODE_ARROW ? "" : "this"), node->at);
    EACH_NODE(name, node->parts[0]) {
        struct variable *variable = compiler_declare(c, name->name, name->at);

        if (!function->parameter_count++ && !compiler_count_writes(c, name->name))
            variable->type = parameter;
    }
    compile_body(c, node->parts[1]);
    function->end_slot = c->slot_count;
}

script_type compile_function(struct compiler *c, const struct script_node *node,
                             script_type parameter)
{
    struct script_function *function = arena_new(c->arena, 1, sizeof *function);
    uint32_t function_start = c->function_start, block_start = c->block_start;
    jump_list past = 0;

    compiler_jump(c, OP_JUMP, 0, &past);
    c->function_start = c->variable_count;
    c->function_depth++;
    c->branch_depth++;
    compile_call_frame(c, node, parameter, function);
    c->branch_depth--;
    c->function_depth--;
    c->variable_count = c->function_start;
    c->function_start = function_start;
    c->block_start = block_start;
    compiler_land(c, past);
    return compiler_emit_constant(c, script_object(SCRIPT_FUNCTION, 0, function));
}
