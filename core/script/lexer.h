/* Cuts UTF-8 text into JavaScript's tokens. A copy of a lexer can look ahead. */
#ifndef CORE_SCRIPT_LEXER_H
#define CORE_SCRIPT_LEXER_H

#include "core/script/findings.h"

enum script_token_type {
    TOKEN_END,
    TOKEN_WORD, /* A name or a keyword. */
    TOKEN_NUMBER,
    TOKEN_STRING, /* With its quotes and escapes. */
    TOKEN_SYMBOL,
    TOKEN_INVALID,     /* `problem` says why. */
    TOKEN_UNSUPPORTED, /* Likewise. */
};

struct script_lexer {
    const char *at, *end;
    /* The current token. */
    enum script_token_type type;
    struct script_span span;
    bool starts_line;
    double number;
    const char *problem;
};

/* Reads the first token. */
void script_lexer_init(struct script_lexer *lexer, const char *text);
void script_lexer_next(struct script_lexer *lexer);

/* Reads the current token, a slash, again as a regular expression. False if it is not closed. */
bool script_lexer_pattern(struct script_lexer *lexer);

/* Writes what a string token stands for, which is never longer than the token. */
struct script_span script_unquote(struct script_span token, char *text);

/* Drops JavaScript's white space from both ends. */
struct script_span script_trim(struct script_span text);

#endif
