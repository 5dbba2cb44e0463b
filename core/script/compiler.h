/* What the parts of the bytecode compiler share. */
#ifndef CORE_SCRIPT_COMPILER_H
#define CORE_SCRIPT_COMPILER_H

#include "core/script/program.h"

#define TYPE(kind) SCRIPT_TYPE(SCRIPT_##kind)

/* The type of an expression that always stops the run. */
#define TYPE_NEVER UINT64_C(0)

struct growing {
    void *items;
    uint32_t count;
};

struct variable {
    struct script_span name;
    uint32_t slot;
    script_type type;
    enum script_binding binding;
    bool is_lexical;
    bool keeps_type; /* It is given a value only once. */
};

/* Jumps that wait for their destination, linked by their operands. 0 is an empty list. */
typedef uint32_t jump_list;

struct exits {
    jump_list breaks, continues;
};

struct compiler {
    const struct script_options *options;
    const struct script_syntax *syntax;
    struct script_findings *findings;
    struct arena *arena;
    struct script_outline outline;
    bool failed;

    struct growing code, constants, selectors, skippable;
    uint32_t globals[SCRIPT_GLOBAL_LIMIT];
    uint32_t global_count, slot_count;

    /* The variables in scope, innermost last, and where those of the function and block begin. */
    struct variable variables[SCRIPT_SLOT_LIMIT];
    uint32_t variable_count, function_start, block_start;

    int function_depth, loop_depth;
    int branch_depth; /* 0 in code that every run reaches. */
    struct exits *breakable, *continuable;
    jump_list *chain;
    script_type completion;
    bool has_objects;
    int guesses; /* Names that a spelling was sought for. */
};

/* compile.c */

void *compiler_append(struct growing *list, size_t size);
void compiler_emit(struct compiler *c, enum script_opcode opcode, uint32_t operand);
void compiler_emit_counted(struct compiler *c, enum script_opcode opcode, uint32_t operand,
                           uint32_t count);
script_type compiler_emit_constant(struct compiler *c, struct script_value value);
void compiler_jump(struct compiler *c, enum script_opcode opcode, uint32_t count, jump_list *list);
/* Points the jumps at the next instruction. */
void compiler_land(struct compiler *c, jump_list list);

/* A finding after which the text cannot run at all. */
void compiler_fail(struct compiler *c, enum script_flaw flaw, const char *at, const char *message);
/* A finding, and code that stops the run there. */
script_type compiler_beyond(struct compiler *c, const char *at, struct script_span what);
/* Notes that the code emitted last is sure to throw. */
script_type compiler_throws(struct compiler *c);
/* Notes what the script can do at `node`. */
void compiler_enable(struct compiler *c, const struct script_node *node, uint32_t flags);

uint32_t compiler_new_slot(struct compiler *c, const char *at);
struct variable *compiler_declare(struct compiler *c, struct script_span name, const char *at);
/* The innermost of that name from `start` on, or NULL. */
struct variable *compiler_find(struct compiler *c, struct script_span name, uint32_t start);
uint32_t compiler_count_writes(const struct compiler *c, struct script_span name);
uint32_t compiler_global(struct compiler *c, const struct script_node *name);
uint32_t compiler_selector(struct compiler *c, struct script_span name);

static inline const struct script_selector *selector_at(const struct compiler *c, uint32_t index)
{
    return (const struct script_selector *)c->selectors.items + index;
}

/* check.c */

script_type type_union(script_type one, script_type other);
/* The kinds that the value itself may have. */
script_type type_kinds(script_type type);
script_type type_of_items(script_type type);
bool type_is_nan(script_type type);

/* The type of the selector at `index` in one of its roles, with findings if it cannot work. */
script_type check_member(struct compiler *c, const struct script_node *node, script_type object,
                         uint32_t index, uint32_t role);
/* For a value that goes where only numbers can. */
void check_stored(struct compiler *c, const char *at, script_type type);
/* For a name that is neither a variable nor the engine's. Whether it might exist. */
bool check_global(struct compiler *c, const struct script_node *name);

/* compile_expression.c */

script_type compile_expression(struct compiler *c, const struct script_node *node);
/* Stores the top of the stack, and leaves it there. */
void compile_store_name(struct compiler *c, const struct script_node *name, script_type type);

/* compile_statement.c */

/* A whole text, or the block of a function. */
void compile_body(struct compiler *c, const struct script_node *block);
/* `parameter` is the type that its first parameter will get. */
script_type compile_function(struct compiler *c, const struct script_node *node,
                             script_type parameter);

#endif
