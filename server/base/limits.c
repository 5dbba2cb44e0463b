#include "server/base/limits.h"

#include "proto/reader.h"

#include <stdlib.h>
#include <string.h>

/* Small enough to be turned from seconds into nanoseconds. */
#define LARGEST_SECONDS (UINT64_C(1) << 32)
#define LARGEST_WORKERS 256 /* Each has a thread. */
#define LARGEST_OTHER (UINT64_C(1) << 48)

#define X(name, value, bounds) .name = (value),
const struct limits default_limits = { LIMITS(X) };
#undef X

#define X(name, value, bounds) #name,
static const char *const names[] = { LIMITS(X) NULL };
#undef X

bool limits_set(struct limits *limits, const char *assignment, struct problem *problem)
{
#define X(name, value, bounds) &limits->name,
    uint64_t *const values[] = { LIMITS(X) };
#undef X
    size_t length = strcspn(assignment, "=");
    const char *digits = assignment[length] ? assignment + length + 1 : "";
    json_t *name = json_stringn_nocheck(assignment, length);
    struct node root = node_root(NULL, NULL, problem);
    int index = read_word(&(struct node){ name, &root, "--limit", 0, problem }, names);
    uint64_t largest = strstr(names[index], "_seconds") ? LARGEST_SECONDS : LARGEST_OTHER;
    uint64_t value = strtoull(digits, NULL, 10);

    if (strstr(names[index], "_workers"))
        largest = LARGEST_WORKERS;
    json_decref(name);
    problem->pointer[0] = '\0';
    if (problem->kind)
        return false;
    if (digits[strspn(digits, "0123456789")] || value < 1 || value > largest)
        return problem_raise(problem, PROBLEM_OUT_OF_RANGE,
                             "--limit %s needs a whole number from 1 to %ju after \"=\"",
                             names[index], (uintmax_t)largest);
    *values[index] = value;
    return true;
}
