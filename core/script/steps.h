/* The fast path's machine. It has one register, which most steps combine with their term. */
#ifndef CORE_SCRIPT_STEPS_H
#define CORE_SCRIPT_STEPS_H

#include "core/script/arithmetic.h"

enum { STEP_LIMIT = 256, SCRATCH_SIZE = 16 };

/* X(code, the register's next `value`) */
#define STEPS_WITH_TERM(X)                                       \
    X(LOAD, term)                                                \
    X(ADD, (value) + (term))                                     \
    X(MULTIPLY, (value) * (term))                                \
    X(DIVIDE, (value) / (term))                                  \
    X(MAX, script_max(value, term))                              \
    X(MIN, script_min(value, term))                              \
    X(LESS, (value) < (term))                                    \
    X(GREATER, (value) > (term))                                 \
    X(CALCULATE, script_calculate(step->operation, value, term)) \
    X(SUBTRACT_FROM, (term) - (value))                           \
    X(DIVIDE_INTO, (term) / (value))                             \
    X(CALCULATE_FROM, script_calculate(step->operation, term, value))

enum step_code {
    STEP_END,
    STEP_SAVE,
    STEP_APPLY,
    STEP_QUERY,
    STEP_NOT,
    STEP_SKIP,
    STEP_SKIP_IF_TRUE,
    STEP_SKIP_IF_FALSE,
#define X(code, result) STEP_##code,
    STEPS_WITH_TERM(X)
#undef X
};

/* A double in memory, times a constant. */
struct script_term {
    enum script_base base;
    uint32_t offset;
    double factor;
};

struct step_frame;

/* Does its step and goes on to the rest. */
typedef double step_runner(const struct script_step *step, struct step_frame *frame,
                           const char *first, const char *second, double value);

struct script_step {
    step_runner *run;
    struct script_term term; /* A query's subject is its base. */
    uint8_t code, operation;
    int32_t argument; /* A query's, a place in the scratch, or how many steps to skip. */
    union {
        script_query *query;
        double (*apply)(double);
    };
};

step_runner *script_step_runner(const struct script_step *step);

#endif
