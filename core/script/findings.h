/* What the compiler has to say about a text. */
#ifndef CORE_SCRIPT_FINDINGS_H
#define CORE_SCRIPT_FINDINGS_H

#include "core/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { SCRIPT_FINDING_LIMIT = 6, SCRIPT_MESSAGE_SIZE = 256, SCRIPT_QUOTE_LIMIT = 48 };

/* Part of a text, without a terminator. */
struct script_span {
    const char *text;
    uint32_t length;
};

/* The arguments for "%.*s", cut short between two characters if the span is long. */
#define SCRIPT_QUOTE(span) script_quoted_length(span), (span).text

int script_quoted_length(struct script_span span);

static inline bool script_same(struct script_span one, struct script_span other)
{
    return one.length == other.length && memcmp(one.text, other.text, one.length) == 0;
}

static inline struct script_span script_span(const char *text)
{
    return (struct script_span){ text, (uint32_t)strlen(text) };
}

static inline bool script_is(struct script_span span, const char *word)
{
    return span.length && *span.text == *word && script_same(span, script_span(word));
}

enum script_flaw {
    SCRIPT_SYNTAX_ERROR,
    SCRIPT_UNSUPPORTED_SYNTAX, /* JavaScript has it and this subset does not. */
    SCRIPT_TOO_LARGE,
    SCRIPT_UNKNOWN_NAME,     /* The real engine does not have it either. */
    SCRIPT_MISSPELT_NAME,    /* Likewise, but it is close to one that it has. */
    SCRIPT_UNSUPPORTED_NAME, /* The real engine has it. */
    SCRIPT_ADDED_NAME,       /* Some script of the game adds it. */
    SCRIPT_MISUSE,           /* A known name, used in a way that cannot work. */
    SCRIPT_FORBIDDEN,        /* It has an ability that the caller ruled out. */
};

struct script_finding {
    enum script_flaw flaw;
    uint32_t line, column; /* From 1, in characters. */
    char message[SCRIPT_MESSAGE_SIZE];
};

struct script_findings {
    const char *source;
    size_t count;
    unsigned flaws; /* A bit for each kind found, listed or not. */
    struct script_finding list[SCRIPT_FINDING_LIMIT];
};

void script_findings_init(struct script_findings *findings, const char *source);

/* `at` points into the source. A repeated message is dropped. */
PRINTF_LIKE(4, 5)
void script_report(struct script_findings *findings, enum script_flaw flaw, const char *at,
                   const char *format, ...);

#endif
