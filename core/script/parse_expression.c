/* The grammar of expressions. */
#include "core/script/parser.h"

enum { LOOSEST = 1, RELATIONAL = 8, POWER = 12 };

struct infix {
    const char *symbol;
    enum script_operator operation;
    int precedence;
};

static const struct infix infixes[] = {
    { "??", SCRIPT_COALESCE, LOOSEST },
    { "||", SCRIPT_OR, 2 },
    { "&&", SCRIPT_AND, 3 },
    { "|", SCRIPT_BIT_OR, 4 },
    { "^", SCRIPT_BIT_XOR, 5 },
    { "&", SCRIPT_BIT_AND, 6 },
    { "==", SCRIPT_EQUAL, 7 },
    { "!=", SCRIPT_UNEQUAL, 7 },
    { "===", SCRIPT_IDENTICAL, 7 },
    { "!==", SCRIPT_NOT_IDENTICAL, 7 },
    { "<", SCRIPT_LESS, RELATIONAL },
    { "<=", SCRIPT_LESS_EQUAL, RELATIONAL },
    { ">", SCRIPT_GREATER, RELATIONAL },
    { ">=", SCRIPT_GREATER_EQUAL, RELATIONAL },
    { "in", SCRIPT_NO_OPERATOR, RELATIONAL },
    { "instanceof", SCRIPT_NO_OPERATOR, RELATIONAL },
    { "<<", SCRIPT_SHIFT_LEFT, 9 },
    { ">>", SCRIPT_SHIFT_RIGHT, 9 },
    { ">>>", SCRIPT_SHIFT_UNSIGNED, 9 },
    { "+", SCRIPT_ADD, 10 },
    { "-", SCRIPT_SUBTRACT, 10 },
    { "*", SCRIPT_MULTIPLY, 11 },
    { "/", SCRIPT_DIVIDE, 11 },
    { "%", SCRIPT_REMAINDER, 11 },
    { "**", SCRIPT_POWER, POWER },
};

static struct script_node *parse_unary(struct parser *p);
static struct script_node *parse_primary(struct parser *p);

static const struct infix *find_infix(struct script_span symbol)
{
    for (size_t i = 0; i < COUNT_OF(infixes); i++) {
        if (script_is(symbol, infixes[i].symbol))
            return &infixes[i];
    }
    return NULL;
}

static struct script_node *wrap(struct parser *p, enum script_node_type type, const char *at,
                                struct script_node *part)
{
    return parser_attach(p, parser_node(p, type, at), 0, part);
}

static struct script_node *number(struct parser *p, const char *at, double value)
{
    struct script_node *node = parser_node(p, NODE_NUMBER, at);

    node->number = value;
    return node;
}

static struct script_node *beyond(struct parser *p, const char *at, const char *what)
{
    struct script_node *node = parser_node(p, NODE_BEYOND, at);

    node->name = script_span(what);
    return node;
}

bool parser_sees_name(const struct parser *p)
{
    static const char *const keywords[] = {
        "break",  "case",     "catch",  "class",  "const",  "continue",   "debugger", "default",
        "delete", "do",       "else",   "enum",   "export", "extends",    "false",    "finally",
        "for",    "function", "if",     "import", "in",     "instanceof", "new",      "null",
        "return", "super",    "switch", "this",   "throw",  "true",       "try",      "typeof",
        "var",    "void",     "while",  "with",
    };

    for (size_t i = 0; i < COUNT_OF(keywords) && p->token.span.length > 1; i++) {
        if (parser_sees(p, keywords[i]))
            return false;
    }
    return p->token.type == TOKEN_WORD;
}

/* Makes a node of the current token, whatever it is. */
static struct script_node *take(struct parser *p, enum script_node_type type)
{
    struct script_node *node = parser_node(p, type, p->token.span.text);

    node->name = p->token.span;
    node->number = p->token.number;
    if (p->token.type == TOKEN_STRING)
        node->name = script_unquote(node->name, arena_new(p->arena, node->name.length, 1));
    parser_advance(p);
    return node;
}

struct script_node *parse_name(struct parser *p)
{
    if (!parser_sees_name(p))
        parser_unexpected(p, "a name");
    return take(p, NODE_NAME);
}

/* items: [['...'] assignment {',' ['...'] assignment} [',']] closer */
static struct script_node *parse_items(struct parser *p, const char *closer)
{
    struct node_list items = { 0 };

    while (!parser_accept(p, closer)) {
        const char *at = p->token.span.text;

        if (*closer == ']' && parser_sees(p, ","))
            parser_unsupported(p, "holes in an array");
        if (parser_accept(p, "..."))
            parser_append(&items, wrap(p, NODE_SPREAD, at, parse_assignment(p)));
        else
            parser_append(&items, parse_assignment(p));
        if (!parser_accept(p, ",") && !parser_sees(p, closer))
            parser_unexpected(p, closer);
    }
    return items.first;
}

/* object: '{' [key ':' assignment {',' key ':' assignment} [',']] '}' */
static struct script_node *parse_object(struct parser *p)
{
    struct script_node *node = take(p, NODE_OBJECT);
    struct node_list pairs = { 0 };

    while (!parser_accept(p, "}")) {
        if (p->token.type == TOKEN_END)
            parser_unexpected(p, "}");
        bool is_word = p->token.type == TOKEN_WORD;

        if (p->token.type != TOKEN_NUMBER && !is_word && p->token.type != TOKEN_STRING &&
            !parser_sees(p, "[") && !parser_sees(p, "..."))
            parser_unexpected(p, "a key");
        if (!parser_foresees(p, ":"))
            parser_unsupported(p, "this kind of object");
        parser_append(&pairs, take(p, p->token.type == TOKEN_NUMBER ? NODE_NUMBER : NODE_STRING));
        parser_expect(p, ":");
        parser_append(&pairs, parse_assignment(p));
        if (!parser_accept(p, ",") && !parser_sees(p, "}"))
            parser_unexpected(p, "}");
    }
    return parser_attach(p, node, 0, pairs.first);
}

static struct script_node *parse_group(struct parser *p)
{
    parser_advance(p);
    struct script_node *node = parse_expression(p);

    parser_expect(p, ")");
    node->parenthesized = true;
    return node;
}

static struct script_node *parse_function_value(struct parser *p)
{
    const char *at = p->token.span.text;

    parser_advance(p);
    if (!parser_sees_name(p))
        return parse_function(p, NODE_FUNCTION);
    parser_advance(p);
    parse_function(p, NODE_FUNCTION);
    return beyond(p, at, "a named function as a value");
}

static struct script_node *parse_new(struct parser *p)
{
    const char *at = p->token.span.text;

    parser_advance(p);
    parser_descend(p);
    parse_primary(p);
    p->nesting--;
    return beyond(p, at, "`new`");
}

static struct script_node *parse_primary(struct parser *p)
{
    const char *at = p->token.span.text;

    if (p->token.type == TOKEN_NUMBER || p->token.type == TOKEN_STRING)
        return take(p, p->token.type == TOKEN_NUMBER ? NODE_NUMBER : NODE_STRING);
    if (parser_sees(p, "class") || parser_sees(p, "import") || parser_sees(p, "async"))
        parser_unsupported(p, "`class`, `import` and `async`");
    if (parser_sees_name(p))
        return take(p, NODE_NAME);
    if (parser_sees(p, "("))
        return parse_group(p);
    if (parser_sees(p, "true") || parser_sees(p, "false")) {
        p->token.number = parser_sees(p, "true");
        return take(p, NODE_BOOLEAN);
    }
    if (parser_sees(p, "null") || parser_sees(p, "this"))
        return take(p, parser_sees(p, "null") ? NODE_NULL : NODE_THIS);
    if (parser_accept(p, "["))
        return wrap(p, NODE_ARRAY, at, parse_items(p, "]"));
    if (parser_sees(p, "{"))
        return parse_object(p);
    if (parser_sees(p, "function"))
        return parse_function_value(p);
    if (parser_sees(p, "new"))
        return parse_new(p);
    if (p->token.type != TOKEN_SYMBOL || *at != '/' || !script_lexer_pattern(&p->token))
        parser_unexpected(p, "a value");
    parser_advance(p);
    return beyond(p, at, "regular expressions");
}

static struct script_node *parse_member(struct parser *p, struct script_node *object)
{
    if (p->token.type != TOKEN_WORD)
        parser_unexpected(p, "a name");
    return parser_attach(p, take(p, NODE_MEMBER), 0, object);
}

static struct script_node *parse_index(struct parser *p, struct script_node *object)
{
    struct script_node *key = parse_expression(p);

    parser_expect(p, "]");
    /* a["atk"] is a.atk. */
    if (key->type == NODE_STRING && key->name.length && key->name.text[0] > '9') {
        key->type = NODE_MEMBER;
        return parser_attach(p, key, 0, object);
    }
    return parser_attach(p, wrap(p, NODE_INDEX, key->at, object), 1, key);
}

static bool is_math_function(const struct script_node *node)
{
    return node->type == NODE_MEMBER && node->parts[0]->type == NODE_NAME &&
           script_is(node->parts[0]->name, "Math");
}

static struct script_node *parse_call(struct parser *p, struct script_node *callee)
{
    struct script_node *arguments = parse_items(p, ")");

    /* Math.max.apply(null, list) is the older way to write Math.max(...list). */
    if (callee->type == NODE_MEMBER && script_is(callee->name, "apply") &&
        is_math_function(callee->parts[0]) && arguments && arguments->height == 0 &&
        arguments->next && !arguments->next->next) {
        callee = callee->parts[0];
        arguments = wrap(p, NODE_SPREAD, arguments->at, arguments->next);
    }
    return parser_attach(p, wrap(p, NODE_CALL, callee->at, callee), 1, arguments);
}

/* chain: primary {['?.'] ('.' word | '[' expression ']' | '(' items)} */
static struct script_node *parse_chain(struct parser *p)
{
    struct script_node *node = parse_primary(p);

    for (bool has_optional = false;;) {
        bool optional = parser_accept(p, "?.");

        if (optional && parser_sees(p, "("))
            parser_unsupported(p, "`?.(`");
        if (p->token.type == TOKEN_STRING && *p->token.span.text == '`')
            parser_unsupported(p, "tagged templates");
        if (optional)
            node = wrap(p, NODE_OPTIONAL, node->at, node);
        has_optional |= optional;
        if (parser_accept(p, "["))
            node = parse_index(p, node);
        else if (optional || parser_accept(p, "."))
            node = parse_member(p, node);
        else if (parser_accept(p, "("))
            node = parse_call(p, node);
        else
            return has_optional ? wrap(p, NODE_CHAIN, node->at, node) : node;
    }
}

static struct script_node *store(struct parser *p, enum script_node_type type,
                                 struct script_node *target, enum script_operator operation)
{
    if ((target->type == NODE_ARRAY || target->type == NODE_OBJECT) && type == NODE_ASSIGN)
        parser_unsupported(p, "destructuring");
    /* Browsers let a call stand there, and throw once it has run. */
    if (target->type != NODE_NAME && target->type != NODE_MEMBER && target->type != NODE_INDEX &&
        target->type != NODE_CALL && target->type != NODE_BEYOND)
        parser_fail(p, SCRIPT_SYNTAX_ERROR, "this is not something that can be assigned to");
    if (target->type == NODE_NAME)
        parser_note_write(p, target);
    struct script_node *node = wrap(p, type, target->at, target);

    node->operation = operation;
    return node;
}

static struct script_node *combine(struct parser *p, enum script_operator operation,
                                   struct script_node *left, struct script_node *right)
{
    if (operation == SCRIPT_NO_OPERATOR)
        return beyond(p, left->at, "`in` and `instanceof`");
    if (operation < SCRIPT_LESS && left->type == NODE_NUMBER && right->type == NODE_NUMBER)
        return number(p, left->at, script_calculate(operation, left->number, right->number));
    struct script_node *node =
        wrap(p, operation < SCRIPT_AND ? NODE_BINARY : NODE_LOGICAL, left->at, left);

    node->operation = operation;
    return parser_attach(p, node, 1, right);
}

static struct script_node *apply_prefix(struct parser *p, struct script_span prefix,
                                        struct script_node *operand)
{
    const char *at = prefix.text;

    switch (*at) {
    case '+':
        return combine(p, SCRIPT_MULTIPLY, operand, number(p, at, 1));
    case '-':
        return combine(p, SCRIPT_MULTIPLY, operand, number(p, at, -1));
    case '~':
        return combine(p, SCRIPT_BIT_XOR, operand, number(p, at, -1));
    case 'd':
        return beyond(p, at, "`delete`");
    default:
        return wrap(p, *at == '!' ? NODE_NOT : *at == 't' ? NODE_TYPEOF : NODE_VOID, at, operand);
    }
}

static bool sees_step(const struct parser *p)
{
    return parser_sees(p, "++") || parser_sees(p, "--");
}

/* unary: ('+' | '-' | '~' | '!' | 'typeof' | 'void' | 'delete' | step) unary | chain [step] */
static struct script_node *choose_unary(struct parser *p)
{
    static const char *const prefixes[] = { "+", "-", "~", "!", "typeof", "void", "delete" };
    struct script_span first = p->token.span;

    if (sees_step(p)) {
        parser_advance(p);
        return store(p, NODE_PREFIX, parse_unary(p),
                     *first.text == '+' ? SCRIPT_ADD : SCRIPT_SUBTRACT);
    }
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (!parser_accept(p, prefixes[i]))
            continue;
        struct script_node *operand = parse_unary(p);

        if (parser_sees(p, "**"))
            parser_fail(p, SCRIPT_SYNTAX_ERROR, "a sign before `**` needs parentheses");
        return apply_prefix(p, first, operand);
    }
    struct script_node *node = parse_chain(p);

    if (sees_step(p) && !p->token.starts_line) {
        node = store(p, NODE_POSTFIX, node, parser_sees(p, "++") ? SCRIPT_ADD : SCRIPT_SUBTRACT);
        parser_advance(p);
    }
    return node;
}

static struct script_node *parse_unary(struct parser *p)
{
    parser_descend(p);
    struct script_node *node = choose_unary(p);

    p->nesting--;
    return node;
}

static bool is_bare_and_or(const struct script_node *node)
{
    return node->type == NODE_LOGICAL && node->operation != SCRIPT_COALESCE && !node->parenthesized;
}

/* binary: unary {infix unary} */
static struct script_node *parse_binary(struct parser *p, int loosest)
{
    struct script_node *left = parse_unary(p);

    for (const struct infix *infix;
         (infix = find_infix(p->token.span)) != NULL && infix->precedence >= loosest;) {
        parser_advance(p);
        parser_descend(p);
        struct script_node *right =
            parse_binary(p, infix->precedence + (infix->precedence != POWER));

        p->nesting--;
        if (infix->operation == SCRIPT_COALESCE && (is_bare_and_or(left) || is_bare_and_or(right)))
            parser_fail(p, SCRIPT_SYNTAX_ERROR, "`??` next to `&&` or `||` needs parentheses");
        left = combine(p, infix->operation, left, right);
    }
    return left;
}

/* Looks no further than names and commas, so that nested brackets are not read twice. */
static bool sees_arrow(const struct parser *p)
{
    struct script_lexer ahead = p->token;

    if (ahead.type == TOKEN_WORD)
        return parser_foresees(p, "=>");
    if (!parser_sees(p, "("))
        return false;
    do
        script_lexer_next(&ahead);
    while (ahead.type == TOKEN_WORD || script_is(ahead.span, ",") || script_is(ahead.span, "..."));
    if (!script_is(ahead.span, ")"))
        return false;
    script_lexer_next(&ahead);
    return script_is(ahead.span, "=>");
}

/* assignment: arrow | binary ['?' assignment ':' assignment | [infix] '=' assignment] */
static struct script_node *choose_assignment(struct parser *p)
{
    if (sees_arrow(p))
        return parse_function(p, NODE_ARROW);
    struct script_node *node = parse_binary(p, LOOSEST);
    struct script_span symbol = p->token.span;

    if (parser_accept(p, "?")) {
        node = wrap(p, NODE_CHOICE, node->at, node);
        parser_attach(p, node, 1, parse_assignment(p));
        parser_expect(p, ":");
        return parser_attach(p, node, 2, parse_assignment(p));
    }
    if (parser_sees(p, "=>") && node->parenthesized &&
        (node->type == NODE_ASSIGN || node->type == NODE_SEQUENCE || node->type == NODE_ARRAY))
        parser_unsupported(p, "default and destructured parameters");
    if (p->token.type != TOKEN_SYMBOL || symbol.text[--symbol.length] != '=')
        return node;
    const struct infix *infix = find_infix(symbol);

    node = store(p, NODE_ASSIGN, node, infix ? infix->operation : SCRIPT_NO_OPERATOR);
    parser_advance(p);
    return parser_attach(p, node, 1, parse_assignment(p));
}

struct script_node *parse_assignment(struct parser *p)
{
    parser_descend(p);
    struct script_node *node = choose_assignment(p);

    p->nesting--;
    return node;
}

/* expression: assignment {',' assignment} */
struct script_node *parse_expression(struct parser *p)
{
    struct script_node *node = parse_assignment(p);

    while (parser_accept(p, ",")) {
        node = wrap(p, NODE_SEQUENCE, node->at, node);
        parser_attach(p, node, 1, parse_assignment(p));
    }
    return node;
}
