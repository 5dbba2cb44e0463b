/*
 * A small host for testing the language alone. Script sees two points, `a` with x 10 and y 2.5 and
 * `b` with x -3 and y 0, and these functions:
 *
 *     out(value)    adds its type and text to the trace, and gives it back
 *     fill(bytes)   uses up that much of the heap
 *     burn(steps)   uses up that many steps
 */
#ifndef TESTS_SCRIPT_SANDBOX_H
#define TESTS_SCRIPT_SANDBOX_H

#include "core/script/script.h"

struct trial {
    struct script_findings findings;
    struct script_outline outline;
    bool compiled;
    struct script_outcome outcome;
    char trace[4096];
    bool is_arithmetic; /* Then the fast path ran it as well. */
    double fast_number;
};

void sandbox_run(struct trial *trial, const char *text);

#endif
