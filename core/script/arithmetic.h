/*
 * The fast path. A text that only computes with what it reads runs on plain doubles: true and false
 * are 1 and 0, and `undefined` is NaN. Every operation rounds as it would in JavaScript.
 */
#ifndef CORE_SCRIPT_ARITHMETIC_H
#define CORE_SCRIPT_ARITHMETIC_H

#include "core/script/syntax.h"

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
    unsigned marks; /* The host's own, which a text gathers from all that it reads. */
};

/* Returns false to leave the whole text to the general machine. */
typedef bool script_resolver(const struct script_reading *reading, struct script_source *source);

struct script_subjects {
    script_resolver *resolve;
    uint32_t
        positive_field; /* Always finite and above 0, so that a sum can read it to no effect. */
};

/* The shape of most formulas, which runs without a branch. */
struct script_sum {
    double before, factors[2], after, scale;
    uint32_t offsets[2]; /* Of a field in each subject. */
};

struct script_arithmetic {
    const struct script_step *steps; /* NULL if it is the sum. */
    struct script_sum sum;
    unsigned marks;
    bool is_never_positive; /* It is a constant, and not above 0. */
};

/* False if the text needs the general machine. */
bool script_compile_arithmetic(const struct script_syntax *syntax,
                               const struct script_subjects *subjects, struct arena *arena,
                               struct script_arithmetic *arithmetic);

double script_run_steps(const struct script_step *step, void *host, const void *first,
                        const void *second);

static inline double script_read(const void *subject, uint32_t offset)
{
    return *(const double *)((const char *)subject + offset);
}

static inline double script_run_arithmetic(const struct script_arithmetic *arithmetic, void *host,
                                           const void *first, const void *second)
{
    const struct script_sum *sum = &arithmetic->sum;

    if (arithmetic->steps)
        return script_run_steps(arithmetic->steps, host, first, second);
    return (sum->before + script_read(first, sum->offsets[0]) * sum->factors[0] +
            script_read(second, sum->offsets[1]) * sum->factors[1] + sum->after) *
           sum->scale;
}

#endif
