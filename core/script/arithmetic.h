/*
 * The fast path. A text that only computes with what it reads runs on plain doubles: true and false
 * are 1 and 0, and `undefined` is NaN. Every operation rounds as it would in JavaScript.
 */
#ifndef CORE_SCRIPT_ARITHMETIC_H
#define CORE_SCRIPT_ARITHMETIC_H

#include "core/script/syntax.h"

enum { SCRIPT_SUM_TERMS = 3 };

/* What a term is read from. The host has two subjects. */
enum script_base { SCRIPT_FIRST, SCRIPT_SECOND, SCRIPT_ONE, SCRIPT_SCRATCH, SCRIPT_BASES };

/* What a double stands for. A set of these describes an expression. */
enum script_sort { SCRIPT_IS_NUMBER = 1, SCRIPT_IS_BOOLEAN = 2, SCRIPT_IS_UNDEFINED = 4 };

typedef double script_query(void *host, const void *subject, int32_t argument);

/* One of `object.member`, `object.member()`, `object.member(5)` and `object[5]`. */
struct script_reading {
    struct script_span object, member;
    bool called;
    int32_t argument; /* -1 for none. */
};

/* How the host answers a reading: by a double at `offset` in a subject, or by a query. */
struct script_source {
    enum script_base subject;
    uint32_t offset;
    script_query *query;
    int32_t argument;
    unsigned sorts;
};

/* Returns false to leave the whole text to the general machine. */
typedef bool script_resolver(const struct script_reading *reading, struct script_source *source);

/* A double in memory, times a constant. */
struct script_term {
    uint32_t base, offset;
    double factor;
};

struct script_arithmetic {
    const struct script_step *steps; /* NULL if it is just the sum of the terms, scaled. */
    struct script_term terms[SCRIPT_SUM_TERMS];
    double scale;
};

/* False if the text needs the general machine. */
bool script_compile_arithmetic(const struct script_syntax *syntax, script_resolver *resolve,
                               struct arena *arena, struct script_arithmetic *arithmetic);

/* Whether it is a constant, and at most 0. */
bool script_is_never_positive(const struct script_arithmetic *arithmetic);

double script_run_steps(const struct script_step *step, void *host, const void *first,
                        const void *second);

static inline double script_read_term(const struct script_term *term, const void *const *bases)
{
    return *(const double *)((const char *)bases[term->base] + term->offset) * term->factor;
}

static inline double script_run_arithmetic(const struct script_arithmetic *arithmetic, void *host,
                                           const void *first, const void *second)
{
    static const double one = 1;

    if (arithmetic->steps)
        return script_run_steps(arithmetic->steps, host, first, second);
    const void *bases[] = { first, second, &one };
    const struct script_term *terms = arithmetic->terms;

    return (script_read_term(&terms[0], bases) + script_read_term(&terms[1], bases) +
            script_read_term(&terms[2], bases)) *
           arithmetic->scale;
}

#endif
