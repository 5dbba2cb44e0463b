/* The bytecode, and the machine that runs it. */
#ifndef CORE_SCRIPT_PROGRAM_H
#define CORE_SCRIPT_PROGRAM_H

#include "core/script/names.h"
#include "core/script/script.h"

#include <stdalign.h>

enum {
    SCRIPT_STACK_SIZE = 2048,
    SCRIPT_SPREAD = UINT8_MAX, /* As a count of arguments: they are in one array. */
};

/* The comments give what is taken from the stack and what is left on it. */
enum script_opcode {
    OP_CONSTANT,     /* -> value */
    OP_POP,          /* value -> */
    OP_LOAD,         /* -> value */
    OP_ASSIGN,       /* value -> value. Throws if the variable is unset. */
    OP_DEFINE,       /* value -> */
    OP_LOAD_GLOBAL,  /* -> value. With a `count`, undefined if there is none. */
    OP_STORE_GLOBAL, /* value -> value */
    OP_GET,          /* object -> value */
    OP_SET,          /* value object -> value */
    OP_GET_INDEX,    /* object key -> value */
    OP_SET_INDEX,    /* value object key -> value */
    OP_REQUIRE,      /* object -> object. Throws for null and undefined. */
    OP_CALL_MEMBER,  /* object arguments -> value */
    OP_CALL,         /* function arguments -> value */
    OP_OPERATE,      /* left right -> value. The `count` is the operator. */
    OP_NOT,          /* value -> value */
    OP_TYPEOF,       /* value -> value */
    OP_LIST,         /* -> array or object */
    OP_APPEND,       /* list value -> list */
    OP_APPEND_ALL,   /* list array -> list */
    OP_ITERABLE,     /* value -> value. Stops unless it is an array. */
    OP_THIS,         /* value -> value. Stops if it would be the browser's window. */
    OP_JUMP,
    OP_JUMP_IF_FALSE, /* test -> */
    OP_JUMP_IF_TRUE,  /* test -> */
    OP_SHORT_CIRCUIT, /* left -> left, if it jumps. The `count` is the operator. */
    OP_CUT_CHAIN,     /* object -> undefined, if it jumps */
    OP_NEXT,          /* array index -> item, or nothing and a jump at the end */
    OP_COMPLETE,      /* value -> */
    OP_STOP,          /* The operand is the enum script_end. */
    OP_RETURN,        /* value -> */
};

struct script_instruction {
    uint8_t opcode, count;
    uint32_t operand; /* A constant, a slot, a global, a selector or a place in the code. */
};

/*
 * Every variable of a program has a slot of its own, and a call sets its function's slots aside
 * until it returns. The compiler refuses the closures that would outlive their slots.
 */
struct script_function {
    uint32_t entry;
    uint32_t first_slot, end_slot; /* `this`, the parameters, then the other variables. */
    uint32_t parameter_count;
};

/* The code of a statement that can be skipped. */
struct script_range {
    uint32_t start, end;
};

struct script_program {
    const struct script_host *host;
    const struct script_instruction *code;
    const struct script_value *constants;
    const struct script_selector *selectors;
    const struct script_range *skippable;
    const uint32_t *globals; /* Hashes. */
    uint32_t skippable_count, global_count, slot_count;
};

struct script_vm {
    const struct script_program *program;
    void *host;
    enum script_end end;
    bool is_in_doubt;
    struct script_loan *loans;
    int32_t steps_left, depth;
    uint32_t stopped_at; /* In the outermost call. */
    size_t heap_used;
    struct script_value *top; /* The first free place on the stack. */
    struct script_value completion;
    struct script_list no_list; /* Stands in for one that found no memory. */
    struct script_value globals[SCRIPT_GLOBAL_LIMIT];
    struct script_value slots[SCRIPT_SLOT_LIMIT];
    struct script_value stack[SCRIPT_STACK_SIZE];
    alignas(struct script_value) char heap[SCRIPT_HEAP_SIZE];
};

/* Reading, writing and calling members. `indexer` is the selector of "[]", and `next` what uses the
 * value. */
struct script_value script_get(struct script_vm *vm, struct script_value object,
                               const struct script_selector *selector);
void script_set(struct script_vm *vm, struct script_value object,
                const struct script_selector *selector, struct script_value value);
struct script_value script_get_index(struct script_vm *vm, struct script_value object,
                                     struct script_value key, const struct script_selector *indexer,
                                     const struct script_instruction *next);
void script_set_index(struct script_vm *vm, struct script_value object, struct script_value key,
                      const struct script_selector *indexer, struct script_value value);
struct script_value script_call_member(struct script_vm *vm, struct script_value object,
                                       const struct script_selector *selector,
                                       const struct script_value *arguments, uint32_t count);

/* Also keeps the arrays that the host has lent in step with what the member does to the battle. */
struct script_value script_call_native(struct script_vm *vm, const struct script_member *member,
                                       struct script_value self,
                                       const struct script_value *arguments, uint32_t count);

#endif
