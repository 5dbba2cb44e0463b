/*
 * Runs the scripts on its input in the sandbox, for differential.js. Scripts and answers each end
 * in a NUL. An answer is "END NUMBER FAST-NUMBER TRACE", with "-" for a number that is not there.
 */
#include "tests/script/sandbox.h"

#include <stdio.h>
#include <stdlib.h>

static const char *describe_end(const struct trial *trial)
{
    if (!trial->compiled)
        return trial->findings.flaws >> SCRIPT_SYNTAX_ERROR & 1 ? "syntax" : "beyond";
    if (trial->outcome.skipped_beyond || trial->outcome.is_in_doubt ||
        trial->outcome.end >= SCRIPT_BEYOND)
        return "beyond";
    return trial->outcome.end == SCRIPT_COMPLETED ? "completed" : "threw";
}

static void print_number(bool is_there, double number)
{
    char text[NUMBER_TEXT_SIZE];

    number_to_text(number, text);
    printf(" %s", !is_there ? "-" : number == 0 && signbit(number) ? "-0" : text);
}

int main(void)
{
    char *text = NULL;
    size_t room = 0;

    while (getdelim(&text, &room, '\0', stdin) > 0) {
        struct trial trial;

        sandbox_run(&trial, text);
        fputs(describe_end(&trial), stdout);
        print_number(trial.compiled && trial.outcome.end == SCRIPT_COMPLETED, trial.outcome.number);
        print_number(trial.is_arithmetic, trial.fast_number);
        printf(" %s%c", trial.trace, '\0');
    }
    free(text);
    return 0;
}
