/* The syntax tree, which lives only while a text is compiled. */
#ifndef CORE_SCRIPT_SYNTAX_H
#define CORE_SCRIPT_SYNTAX_H

#include "core/script/number.h"

enum {
    SCRIPT_TEXT_LIMIT = 64 * 1024,
    SCRIPT_WRITE_LIMIT = 1000,
    SCRIPT_NESTING_LIMIT = 400, /* Of the parser, which spends two or three on a bracket. */
    SCRIPT_HEIGHT_LIMIT = 1000, /* Of the tree, to which each operator of a chain adds one. */
};

/* The comments name the parts, in order. One in brackets may be NULL; "..." marks a list. */
enum script_node_type {
    NODE_NUMBER,
    NODE_STRING,
    NODE_BOOLEAN,
    NODE_NULL,
    NODE_THIS,
    NODE_NAME,
    NODE_ARRAY,     /* items... */
    NODE_OBJECT,    /* key, value, key, value... */
    NODE_FUNCTION,  /* parameters..., block */
    NODE_ARROW,     /* parameters..., block */
    NODE_SPREAD,    /* array */
    NODE_MEMBER,    /* object */
    NODE_INDEX,     /* object, key */
    NODE_CALL,      /* callee, arguments... */
    NODE_OPTIONAL,  /* What stands before `?.` */
    NODE_CHAIN,     /* What a NODE_OPTIONAL within cuts short. */
    NODE_NOT,       /* operand */
    NODE_TYPEOF,    /* operand */
    NODE_VOID,      /* operand */
    NODE_BINARY,    /* left, right. Signs and `~` are written with it too. */
    NODE_LOGICAL,   /* left, right */
    NODE_CHOICE,    /* test, then, else */
    NODE_ASSIGN,    /* target, value */
    NODE_PREFIX,    /* target */
    NODE_POSTFIX,   /* target */
    NODE_SEQUENCE,  /* left, right */
    NODE_BEYOND,    /* Valid, but not in the subset; `name` says what it is. */
    NODE_STATEMENT, /* expression */
    NODE_BLOCK,     /* statements... */
    NODE_VAR,       /* names..., each with an optional value as its own first part */
    NODE_LET,
    NODE_CONST,
    NODE_DEFINITION, /* function */
    NODE_IF,         /* test, then, [else] */
    NODE_FOR,        /* [start], [test], [step], body. Also `while`. */
    NODE_DO,         /* body, test */
    NODE_FOR_OF,     /* declaration or name, array, body */
    NODE_SWITCH,     /* value, statements and cases... */
    NODE_CASE,       /* [value] */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, /* [value] */
};

struct script_node {
    enum script_node_type type;
    enum script_operator operation;
    const char *at;
    struct script_span name; /* Or the text of a string. */
    double number;
    struct script_node *parts[4];
    struct script_node *next; /* In a list. */
    struct script_node *previous_write;
    uint32_t height;
    bool parenthesized, declared;
};

#define EACH_NODE(node, list) \
    for (const struct script_node *node = (list); node; (node) = (node)->next)

struct script_syntax {
    const struct script_node *block;
    /* The names that are given a value, linked by `previous_write`. */
    const struct script_node *last_write;
};

/* False, with a finding, if the text cannot be compiled. Constant arithmetic is folded. */
bool script_parse(struct script_findings *findings, struct arena *arena,
                  struct script_syntax *syntax);

#endif
