/* Splits JavaScript into tokens, well enough to see what a file defines. Nothing is ever run. */
#ifndef PROTO_RPGMAKER_LOAD_TOKENS_H
#define PROTO_RPGMAKER_LOAD_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum rm_token_kind { RM_TOKEN_END, RM_TOKEN_WORD, RM_TOKEN_QUOTED, RM_TOKEN_SIGN };

/* A string's text leaves out its quotes and keeps its escapes. */
struct rm_token {
    enum rm_token_kind kind;
    const char *text;
    size_t length;
    const char *rest; /* Where the next one is looked for. */
};

/* `text` ends in a NUL. Comments are skipped, and a regular expression is one sign. */
struct rm_token rm_first_token(const char *text);
struct rm_token rm_next_token(struct rm_token token);

/* Whether it is this word or sign, or a string that holds just that. */
static inline bool rm_token_is(struct rm_token token, const char *text)
{
    return *token.text == *text && token.length == strlen(text) &&
           !memcmp(token.text, text, token.length);
}

static inline bool rm_token_is_sign(struct rm_token token, const char *signs)
{
    return token.kind == RM_TOKEN_SIGN && token.length == 1 && strchr(signs, *token.text);
}

#endif
