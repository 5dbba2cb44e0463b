#include "proto/rpgmaker/load/tokens.h"

#include <ctype.h>

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || !isascii(byte);
}

static const char *skip_comment(const char *at)
{
    if (at[1] == '/')
        return at + strcspn(at, "\r\n");
    for (at += 2; *at; at++) {
        if (at[0] == '*' && at[1] == '/')
            return at + 2;
    }
    return at;
}

static const char *skip_blanks(const char *at)
{
    for (;; at = skip_comment(at)) {
        at += strspn(at, " \t\r\n\f\v");
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
            return at;
    }
}

/* Only a template spans lines, which keeps a misjudged slash from spoiling the rest of a file. */
static const char *find_closing(const char *opening)
{
    const char *at = opening + 1;
    bool in_class = false;

    for (; *at && (*at != *opening || in_class) && (*at != '\n' || *opening == '`'); at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*opening == '/' && (*at == '[' || *at == ']'))
            in_class = *at == '[';
    }
    return at;
}

/* After a value a slash divides; anywhere else it opens a regular expression. */
static bool ends_value(struct rm_token token)
{
    if (token.kind == RM_TOKEN_WORD)
        return !rm_token_is(token, "return");
    return token.kind == RM_TOKEN_QUOTED || rm_token_is_sign(token, ")]");
}

struct rm_token rm_next_token(struct rm_token token)
{
    const char *start = skip_blanks(token.rest);
    const char *end = start;
    enum rm_token_kind kind = RM_TOKEN_SIGN;

    if (!*start) {
        kind = RM_TOKEN_END;
    } else if (is_word_byte(*start)) {
        kind = RM_TOKEN_WORD;
        while (is_word_byte(*end))
            end++;
    } else if (strchr("\"'`", *start)) {
        end = find_closing(start++);
        return (struct rm_token){ RM_TOKEN_QUOTED, start, (size_t)(end - start), end + !!*end };
    } else if (*start == '/' && !ends_value(token)) {
        end = find_closing(start);
        end += !!*end;
    } else {
        end += *start == '=' ? strspn(start, "=") : 1;
    }
    return (struct rm_token){ kind, start, (size_t)(end - start), end };
}

struct rm_token rm_first_token(const char *text)
{
    return rm_next_token((struct rm_token){ .rest = text });
}
