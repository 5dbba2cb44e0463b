/* JavaScript's numbers: their operators, and how they are read and written. */
#ifndef CORE_SCRIPT_NUMBER_H
#define CORE_SCRIPT_NUMBER_H

#include "core/math/functions.h"
#include "core/script/findings.h"
#include "core/text.h"

#include <math.h>

enum script_operator {
    SCRIPT_ADD,
    SCRIPT_SUBTRACT,
    SCRIPT_MULTIPLY,
    SCRIPT_DIVIDE,
    SCRIPT_REMAINDER,
    SCRIPT_POWER,
    SCRIPT_BIT_AND,
    SCRIPT_BIT_OR,
    SCRIPT_BIT_XOR,
    SCRIPT_SHIFT_LEFT,
    SCRIPT_SHIFT_RIGHT,
    SCRIPT_SHIFT_UNSIGNED,
    /* These give booleans. */
    SCRIPT_LESS,
    SCRIPT_LESS_EQUAL,
    SCRIPT_GREATER,
    SCRIPT_GREATER_EQUAL,
    SCRIPT_EQUAL,
    SCRIPT_UNEQUAL,
    SCRIPT_IDENTICAL,
    SCRIPT_NOT_IDENTICAL,
    /* These may skip their right side. */
    SCRIPT_AND,
    SCRIPT_OR,
    SCRIPT_COALESCE,
    SCRIPT_NO_OPERATOR,
};

/* Any operator before SCRIPT_AND, with 1 and 0 for true and false. */
double script_calculate(enum script_operator operation, double left, double right);

static inline bool script_is_true(double value)
{
    return fabs(value) > 0;
}

static inline double script_max(double one, double other)
{
    if (one > other || isnan(one))
        return one;
    return one == other && !signbit(one) ? one : other;
}

static inline double script_min(double one, double other)
{
    if (one < other || isnan(one))
        return one;
    return one == other && signbit(one) ? one : other;
}

double script_round(double value);
double script_sign(double value);

/* The functions of Math that take one number: X(name, the C function). */
/* clang-format off */
#define SCRIPT_FUNCTIONS_OF_ONE(X) \
    X(floor, floor) X(round, script_round) X(ceil, ceil) X(trunc, trunc) X(abs, fabs) \
    X(sign, script_sign) X(sqrt, sqrt) X(cbrt, math_cbrt) X(exp, math_exp) X(expm1, math_expm1) \
    X(log, math_log) X(log2, math_log2) X(log10, math_log10) X(log1p, math_log1p) \
    X(sin, math_sin) X(cos, math_cos) X(tan, math_tan) X(asin, math_asin) X(acos, math_acos) \
    X(atan, math_atan) X(sinh, math_sinh) X(cosh, math_cosh) X(tanh, math_tanh)
/* clang-format on */

/* These two read as much as they can at the start of `text`, and return how many bytes that was. */
size_t script_scan_decimal(struct script_span text, double *value);
size_t script_scan_digits(struct script_span text, int radix, double *value);
/* The radix that a leading 0x, 0o or 0b announces, or 0. */
int script_radix_prefix(struct script_span text);

#endif
