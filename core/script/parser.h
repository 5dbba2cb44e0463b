/* What the two halves of the parser share. */
#ifndef CORE_SCRIPT_PARSER_H
#define CORE_SCRIPT_PARSER_H

#include "core/script/lexer.h"
#include "core/script/syntax.h"

#include <setjmp.h>

struct parser {
    struct script_lexer token;
    struct script_findings *findings;
    struct arena *arena;
    struct script_node *last_write;
    int nesting, write_count;
    bool in_function, in_loop, in_switch;
    jmp_buf failure;
};

/* A list under construction. Zeroed, it is empty. */
struct node_list {
    struct script_node *first, *last;
};

static inline bool parser_sees(const struct parser *p, const char *text)
{
    return script_is(p->token.span, text);
}

void parser_advance(struct parser *p);
bool parser_accept(struct parser *p, const char *text);
void parser_expect(struct parser *p, const char *text);
/* Whether the token after the current one is `text`. */
bool parser_foresees(const struct parser *p, const char *text);

/* These end the parse, at the current token. */
_Noreturn void parser_fail(struct parser *p, enum script_flaw flaw, const char *message);
_Noreturn void parser_unexpected(struct parser *p, const char *expected);
_Noreturn void parser_unsupported(struct parser *p, const char *what);

/* Counts one more level of recursion; undo it with `nesting--`. */
void parser_descend(struct parser *p);

struct script_node *parser_node(struct parser *p, enum script_node_type type, const char *at);
/* Sets a part, which may be NULL or the head of a list. Returns `node`. */
struct script_node *parser_attach(struct parser *p, struct script_node *node, int place,
                                  struct script_node *part);
void parser_append(struct node_list *list, struct script_node *node);
void parser_note_write(struct parser *p, struct script_node *name);

bool parser_sees_name(const struct parser *p);
struct script_node *parse_name(struct parser *p);
struct script_node *parse_assignment(struct parser *p);
struct script_node *parse_expression(struct parser *p);
/* From its parameters on. */
struct script_node *parse_function(struct parser *p, enum script_node_type type);

#endif
