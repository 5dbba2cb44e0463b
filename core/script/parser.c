/* The parser's tools, and the grammar of statements. */
#include "core/script/parser.h"

static struct script_node *parse_statement(struct parser *p);

void parser_fail(struct parser *p, enum script_flaw flaw, const char *message)
{
    script_report(p->findings, flaw, p->token.span.text, "%s", message);
    longjmp(p->failure, 1);
}

void parser_unsupported(struct parser *p, const char *what)
{
    script_report(p->findings, SCRIPT_UNSUPPORTED_SYNTAX, p->token.span.text,
                  "fray does not support %s", what);
    longjmp(p->failure, 1);
}

void parser_unexpected(struct parser *p, const char *expected)
{
    struct script_span found = p->token.span;

    if (p->token.type == TOKEN_UNSUPPORTED)
        parser_unsupported(p, p->token.problem);
    if (p->token.type == TOKEN_INVALID)
        parser_fail(p, SCRIPT_SYNTAX_ERROR, p->token.problem);
    const char *quote = expected[1] && expected[0] != 'w' ? "" : "`";

    if (p->token.type == TOKEN_END)
        script_report(p->findings, SCRIPT_SYNTAX_ERROR, found.text,
                      "expected %s%s%s, but the text ends", quote, expected, quote);
    else
        script_report(p->findings, SCRIPT_SYNTAX_ERROR, found.text,
                      "expected %s%s%s, but found `%.*s`%s", quote, expected, quote,
                      SCRIPT_QUOTE(found),
                      p->token.type == TOKEN_SYMBOL && found.text[0] & 0x80
                          ? ", which is not an ASCII character"
                          : "");
    longjmp(p->failure, 1);
}

void parser_advance(struct parser *p)
{
    script_lexer_next(&p->token);
}

bool parser_accept(struct parser *p, const char *text)
{
    if (!parser_sees(p, text))
        return false;
    parser_advance(p);
    return true;
}

void parser_expect(struct parser *p, const char *text)
{
    if (!parser_accept(p, text))
        parser_unexpected(p, text);
}

bool parser_foresees(const struct parser *p, const char *text)
{
    struct script_lexer ahead = p->token;

    script_lexer_next(&ahead);
    return script_is(ahead.span, text);
}

void parser_descend(struct parser *p)
{
    if (++p->nesting > SCRIPT_NESTING_LIMIT)
        parser_fail(p, SCRIPT_TOO_LARGE, "it is nested more deeply than fray allows");
}

struct script_node *parser_node(struct parser *p, enum script_node_type type, const char *at)
{
    struct script_node *node = arena_new(p->arena, 1, sizeof *node);

    node->type = type;
    node->at = at;
    return node;
}

struct script_node *parser_attach(struct parser *p, struct script_node *node, int place,
                                  struct script_node *part)
{
    node->parts[place] = part;
    EACH_NODE(each, part) {
        if (each->height >= node->height)
            node->height = each->height + 1;
    }
    if (node->height > SCRIPT_HEIGHT_LIMIT)
        parser_fail(p, SCRIPT_TOO_LARGE, "it chains more operators than fray allows");
    return node;
}

void parser_append(struct node_list *list, struct script_node *node)
{
    *(list->last ? &list->last->next : &list->first) = node;
    list->last = node;
}

void parser_note_write(struct parser *p, struct script_node *name)
{
    if (++p->write_count > SCRIPT_WRITE_LIMIT)
        parser_fail(p, SCRIPT_TOO_LARGE, "it has more assignments than fray allows");
    name->previous_write = p->last_write;
    p->last_write = name;
}

/* Makes a node at the current token, and steps over that. */
static struct script_node *begin(struct parser *p, enum script_node_type type)
{
    struct script_node *node = parser_node(p, type, p->token.span.text);

    parser_advance(p);
    return node;
}

static bool may_end_statement(const struct parser *p)
{
    return parser_sees(p, ";") || parser_sees(p, "}") || p->token.type == TOKEN_END ||
           p->token.starts_line;
}

static struct script_node *end_statement(struct parser *p, struct script_node *statement)
{
    if (!may_end_statement(p))
        parser_unexpected(p, "an operator or `;`");
    parser_accept(p, ";");
    return statement;
}

static struct script_node *parse_binding(struct parser *p)
{
    if (parser_sees(p, "[") || parser_sees(p, "{"))
        parser_unsupported(p, "destructuring");
    return parse_name(p);
}

static bool sees_declaration(const struct parser *p)
{
    struct script_lexer ahead = p->token;

    if (!parser_sees(p, "let"))
        return parser_sees(p, "var") || parser_sees(p, "const");
    /* `let` can also be a variable's name. */
    script_lexer_next(&ahead);
    return ahead.type == TOKEN_WORD || script_is(ahead.span, "[") || script_is(ahead.span, "{");
}

/* declaration: ('var' | 'let' | 'const') name ['=' assignment] {',' name ['=' assignment]} */
static struct script_node *parse_declaration(struct parser *p)
{
    struct script_node *node = begin(p, parser_sees(p, "var")   ? NODE_VAR
                                        : parser_sees(p, "let") ? NODE_LET
                                                                : NODE_CONST);
    struct node_list names = { 0 };

    do {
        struct script_node *name = parse_binding(p);

        name->declared = true;
        parser_note_write(p, name);
        if (parser_accept(p, "="))
            parser_attach(p, name, 0, parse_assignment(p));
        else if (node->type == NODE_CONST && !parser_sees(p, "of") && !parser_sees(p, "in"))
            parser_unexpected(p, "=");
        parser_append(&names, name);
    } while (parser_accept(p, ","));
    return parser_attach(p, node, 0, names.first);
}

static struct script_node *parse_expression_statement(struct parser *p)
{
    struct script_node *node = parser_node(p, NODE_STATEMENT, p->token.span.text);

    return parser_attach(p, node, 0, parse_expression(p));
}

/* block: '{' {statement} '}' */
static struct script_node *parse_block(struct parser *p)
{
    struct script_node *node = parser_node(p, NODE_BLOCK, p->token.span.text);
    struct node_list statements = { 0 };

    parser_expect(p, "{");
    while (!parser_sees(p, "}") && p->token.type != TOKEN_END)
        parser_append(&statements, parse_statement(p));
    parser_expect(p, "}");
    return parser_attach(p, node, 0, statements.first);
}

/* parameters: name | '(' [name {',' name}] ')' */
static struct script_node *parse_parameters(struct parser *p, bool is_arrow)
{
    struct node_list names = { 0 };

    if (is_arrow && !parser_sees(p, "("))
        return parse_name(p);
    parser_expect(p, "(");
    while (!parser_accept(p, ")")) {
        if (parser_sees(p, "...") || parser_foresees(p, "="))
            parser_unsupported(p, "rest and default parameters");
        parser_append(&names, parse_binding(p));
        if (!parser_sees(p, ")"))
            parser_expect(p, ",");
    }
    return names.first;
}

static struct script_node *parse_arrow_body(struct parser *p)
{
    if (p->token.starts_line)
        parser_fail(p, SCRIPT_SYNTAX_ERROR, "`=>` cannot begin a line");
    parser_expect(p, "=>");
    if (parser_sees(p, "{"))
        return parse_block(p);
    struct script_node *block = parser_node(p, NODE_BLOCK, p->token.span.text);
    struct script_node *result = parser_node(p, NODE_RETURN, block->at);

    return parser_attach(p, block, 0, parser_attach(p, result, 0, parse_assignment(p)));
}

/* function: parameters block | parameters '=>' (block | assignment) */
struct script_node *parse_function(struct parser *p, enum script_node_type type)
{
    struct script_node *node = parser_node(p, type, p->token.span.text);
    bool in_function = p->in_function, in_loop = p->in_loop, in_switch = p->in_switch;

    if (parser_sees(p, "*"))
        parser_unsupported(p, "generators");
    p->in_function = true;
    p->in_loop = p->in_switch = false;
    parser_attach(p, node, 0, parse_parameters(p, type == NODE_ARROW));
    parser_attach(p, node, 1, type == NODE_ARROW ? parse_arrow_body(p) : parse_block(p));
    p->in_function = in_function;
    p->in_loop = in_loop;
    p->in_switch = in_switch;
    return node;
}

/* definition: 'function' name function */
static struct script_node *parse_definition(struct parser *p)
{
    struct script_node *node = begin(p, NODE_DEFINITION);

    if (!parser_sees(p, "*"))
        node->name = parse_name(p)->name;
    node->declared = true;
    parser_note_write(p, node);
    return parser_attach(p, node, 0, parse_function(p, NODE_FUNCTION));
}

static struct script_node *parse_condition(struct parser *p)
{
    parser_expect(p, "(");
    struct script_node *test = parse_expression(p);

    parser_expect(p, ")");
    return test;
}

/* The statement that an `if` or a loop governs. */
static struct script_node *parse_body(struct parser *p, bool is_loop)
{
    bool in_loop = p->in_loop;

    if (sees_declaration(p) && !parser_sees(p, "var"))
        parser_fail(p, SCRIPT_SYNTAX_ERROR, "this declaration needs braces around it");
    p->in_loop |= is_loop;
    struct script_node *body = parse_statement(p);

    p->in_loop = in_loop;
    return body;
}

/* if: 'if' condition statement ['else' statement] */
static struct script_node *parse_if(struct parser *p)
{
    struct script_node *node = begin(p, NODE_IF);

    parser_attach(p, node, 0, parse_condition(p));
    parser_attach(p, node, 1, parse_body(p, false));
    return parser_attach(p, node, 2, parser_accept(p, "else") ? parse_body(p, false) : NULL);
}

/* while: 'while' condition statement */
static struct script_node *parse_while(struct parser *p)
{
    struct script_node *node = begin(p, NODE_FOR);

    parser_attach(p, node, 1, parse_condition(p));
    return parser_attach(p, node, 3, parse_body(p, true));
}

/* do: 'do' statement 'while' condition [';'] */
static struct script_node *parse_do(struct parser *p)
{
    struct script_node *node = begin(p, NODE_DO);

    parser_attach(p, node, 0, parse_body(p, true));
    parser_expect(p, "while");
    parser_attach(p, node, 1, parse_condition(p));
    parser_accept(p, ";");
    return node;
}

static struct script_node *parse_clause(struct parser *p, const char *closer)
{
    struct script_node *clause = parser_sees(p, closer) ? NULL : parse_expression(p);

    parser_expect(p, closer);
    return clause;
}

static struct script_node *parse_for_of(struct parser *p, struct script_node *node,
                                        struct script_node *start)
{
    struct script_node *name = start->parts[0];

    if (name->type != NODE_NAME || name->next || name->parts[0])
        parser_unsupported(p, "this kind of loop variable");
    if (start->type == NODE_STATEMENT)
        parser_note_write(p, name);
    node->type = NODE_FOR_OF;
    parser_attach(p, node, 1, parse_assignment(p));
    parser_expect(p, ")");
    return parser_attach(p, node, 2, parse_body(p, true));
}

/* for: 'for' '(' ([start] ';' [test] ';' [step] | start 'of' assignment) ')' statement */
static struct script_node *parse_for(struct parser *p)
{
    struct script_node *node = begin(p, NODE_FOR), *start = NULL;

    parser_expect(p, "(");
    bool bare_in = parser_foresees(p, "in");

    if (!parser_sees(p, ";") && !bare_in)
        start = sees_declaration(p) ? parse_declaration(p) : parse_expression_statement(p);
    if (bare_in || parser_sees(p, "in"))
        parser_unsupported(p, "`for ... in`");
    parser_attach(p, node, 0, start);
    if (start && parser_accept(p, "of"))
        return parse_for_of(p, node, start);
    parser_expect(p, ";");
    parser_attach(p, node, 1, parse_clause(p, ";"));
    parser_attach(p, node, 2, parse_clause(p, ")"));
    return parser_attach(p, node, 3, parse_body(p, true));
}

/* case: ('case' expression | 'default') ':' */
static struct script_node *parse_case(struct parser *p, bool *has_default)
{
    bool is_default = parser_sees(p, "default");

    if (is_default && *has_default)
        parser_fail(p, SCRIPT_SYNTAX_ERROR, "a `switch` can have only one `default`");
    *has_default |= is_default;
    struct script_node *node = begin(p, NODE_CASE);

    parser_attach(p, node, 0, is_default ? NULL : parse_expression(p));
    parser_expect(p, ":");
    return node;
}

/* switch: 'switch' condition '{' {case {statement}} '}' */
static struct script_node *parse_switch(struct parser *p)
{
    struct script_node *node = begin(p, NODE_SWITCH);
    struct node_list lines = { 0 };
    bool in_switch = p->in_switch, has_default = false;

    parser_attach(p, node, 0, parse_condition(p));
    parser_expect(p, "{");
    p->in_switch = true;
    while (!parser_accept(p, "}")) {
        if (parser_sees(p, "case") || parser_sees(p, "default"))
            parser_append(&lines, parse_case(p, &has_default));
        else if (lines.first)
            parser_append(&lines, parse_statement(p));
        else
            parser_unexpected(p, "a `case`");
    }
    p->in_switch = in_switch;
    return parser_attach(p, node, 1, lines.first);
}

static struct script_node *parse_jump(struct parser *p)
{
    bool is_break = parser_sees(p, "break");

    if (!p->in_loop && !(is_break && p->in_switch))
        parser_fail(p, SCRIPT_SYNTAX_ERROR, "there is no loop to leave here");
    return end_statement(p, begin(p, is_break ? NODE_BREAK : NODE_CONTINUE));
}

static struct script_node *parse_return(struct parser *p)
{
    if (!p->in_function)
        parser_fail(p, SCRIPT_SYNTAX_ERROR, "`return` works only inside a function");
    struct script_node *node = begin(p, NODE_RETURN);

    parser_attach(p, node, 0, may_end_statement(p) ? NULL : parse_expression(p));
    return end_statement(p, node);
}

static struct script_node *parse_empty(struct parser *p)
{
    return begin(p, NODE_BLOCK);
}

static struct script_node *choose_statement(struct parser *p)
{
    static const struct {
        const char *word;
        struct script_node *(*parse)(struct parser *);
    } statements[] = {
        { "{", parse_block },       { ";", parse_empty },        { "if", parse_if },
        { "for", parse_for },       { "while", parse_while },    { "do", parse_do },
        { "switch", parse_switch }, { "return", parse_return },  { "break", parse_jump },
        { "continue", parse_jump }, { "debugger", parse_empty }, { "function", parse_definition },
    };

    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (parser_sees(p, statements[i].word))
            return statements[i].parse(p);
    }
    if (parser_sees(p, "try") || parser_sees(p, "throw"))
        parser_unsupported(p, "`try` and `throw`");
    if (parser_sees(p, "with"))
        parser_unsupported(p, "`with`");
    if (sees_declaration(p))
        return end_statement(p, parse_declaration(p));
    if (parser_sees_name(p) && parser_foresees(p, ":"))
        parser_unsupported(p, "labels");
    return end_statement(p, parse_expression_statement(p));
}

static struct script_node *parse_statement(struct parser *p)
{
    parser_descend(p);
    struct script_node *statement = choose_statement(p);

    p->nesting--;
    return statement;
}

static void parse_text(struct parser *p, struct script_syntax *syntax)
{
    struct script_node *block = parser_node(p, NODE_BLOCK, p->findings->source);
    struct node_list statements = { 0 };

    if (p->token.end - block->at > SCRIPT_TEXT_LIMIT)
        parser_fail(p, SCRIPT_TOO_LARGE, "it is longer than the 64 KiB that fray allows");
    while (p->token.type != TOKEN_END)
        parser_append(&statements, parse_statement(p));
    syntax->block = parser_attach(p, block, 0, statements.first);
    syntax->last_write = p->last_write;
}

bool script_parse(struct script_findings *findings, struct arena *arena,
                  struct script_syntax *syntax)
{
    struct parser p = { .findings = findings, .arena = arena };

    script_lexer_init(&p.token, findings->source);
    if (setjmp(p.failure))
        return false;
    parse_text(&p, syntax);
    return true;
}
