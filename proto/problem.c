#include "proto/problem.h"
#include "core/text.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static const struct {
    const char *code;
    int status;
} kinds[] = { { "none", 200 },
#define X(constant, code, status) { code, status },
              PROBLEMS(X)
#undef X
};

/* Quoted input may be cut in mid-character or hold control codes; each such byte becomes '?'. */
static void copy_printable(char *to, size_t size, const char *from)
{
    snprintf(to, size, "%s", from);
    for (size_t left = strlen(to); left;) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t width = utf8proc_iterate((uint8_t *)to, (utf8proc_ssize_t)left, &code);

        if (width < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC) {
            *to = '?';
            width = 1;
        }
        to += width;
        left -= (size_t)width;
    }
}

bool problem_raise_at(struct problem *problem, enum problem_kind kind, const char *file,
                      const char *pointer, const char *detail)
{
    if (problem->kind)
        return false;
    problem->kind = kind;
    copy_printable(problem->file, sizeof problem->file, file ? file : "");
    copy_printable(problem->pointer, sizeof problem->pointer, pointer);
    copy_printable(problem->detail, sizeof problem->detail, detail);
    return false;
}

bool problem_raise(struct problem *problem, enum problem_kind kind, const char *format, ...)
{
    char detail[sizeof problem->detail];

    FORMAT_ARGUMENTS(detail, sizeof detail, format);
    return problem_raise_at(problem, kind, NULL, "", detail);
}

const char *problem_code(const struct problem *problem)
{
    return kinds[problem->kind].code;
}

int problem_status(const struct problem *problem)
{
    return kinds[problem->kind].status;
}

const char *problem_text(const struct problem *problem, char text[PROBLEM_TEXT_SIZE])
{
    snprintf(text, PROBLEM_TEXT_SIZE, "%s%s%s%s%s", problem->file, *problem->file ? ": " : "",
             problem->pointer, *problem->pointer ? ": " : "", problem->detail);
    return text;
}
