/* For differential.js: reads doubles, and writes what the named function gives for them. */
#include "core/math/functions.h"

#include <stdio.h>
#include <string.h>

/* clang-format off */
#define OF_ONE(X) \
    X(cbrt) X(exp) X(expm1) X(sinh) X(cosh) X(tanh) X(log) X(log1p) X(log2) X(log10) \
    X(sin) X(cos) X(tan) X(asin) X(acos) X(atan)
/* clang-format on */

static double calculate(const char *name, const double arguments[3])
{
#define X(function)               \
    if (!strcmp(name, #function)) \
        return math_##function(arguments[0]);
    OF_ONE(X)
#undef X
    if (!strcmp(name, "hypot"))
        return math_hypot(arguments, 3);
    return (strcmp(name, "pow") ? math_atan2 : math_pow)(arguments[0], arguments[1]);
}

int main(int argc, char **argv)
{
    double arguments[3];

    while (argc == 2 && fread(arguments, sizeof arguments, 1, stdin))
        fwrite(&(double){ calculate(argv[1], arguments) }, sizeof(double), 1, stdout);
    return argc != 2;
}
