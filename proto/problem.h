/* An error for a person to read, with a stable code and the HTTP status that goes with it. */
#ifndef PROTO_PROBLEM_H
#define PROTO_PROBLEM_H

#include "core/memory.h"

#include <stdbool.h>

/* X(constant, code, HTTP status) */
#define PROBLEMS(X)                                \
    X(MALFORMED, "malformed", 400)                 \
    X(UNKNOWN_FIELD, "unknown_field", 400)         \
    X(MISSING_FIELD, "missing_field", 400)         \
    X(WRONG_TYPE, "wrong_type", 400)               \
    X(UNAUTHORIZED, "unauthorized", 401)           \
    X(FORBIDDEN, "forbidden", 403)                 \
    X(NOT_FOUND, "not_found", 404)                 \
    X(WRONG_METHOD, "wrong_method", 405)           \
    X(TOO_SLOW, "too_slow", 408)                   \
    X(STALE, "stale", 409)                         \
    X(ENDED, "ended", 409)                         \
    X(NOT_AWAITING, "not_awaiting", 409)           \
    X(CONFLICT, "conflict", 409)                   \
    X(TOO_LARGE, "too_large", 413)                 \
    X(BAD_EXPECTATION, "bad_expectation", 417)     \
    X(OUT_OF_RANGE, "out_of_range", 422)           \
    X(UNKNOWN_ID, "unknown_id", 422)               \
    X(INVALID, "invalid", 422)                     \
    X(ILLEGAL, "illegal_command", 422)             \
    X(BAD_GAME, "bad_game", 422)                   \
    X(UNSUPPORTED, "unsupported", 422)             \
    X(HEADERS_TOO_LARGE, "headers_too_large", 431) \
    X(INTERNAL, "internal", 500)                   \
    X(NOT_IMPLEMENTED, "not_implemented", 501)     \
    X(NO_MEMORY, "out_of_memory", 503)             \
    X(UNCERTAIN, "storage_uncertain", 503)         \
    X(BUSY, "busy", 503)                           \
    X(STORAGE, "storage_failed", 503)

enum problem_kind {
    PROBLEM_NONE,
#define X(constant, code, status) PROBLEM_##constant,
    PROBLEMS(X)
#undef X
};

/* Zeroed, there is no problem. The first one raised is kept. All text is valid UTF-8. */
struct problem {
    enum problem_kind kind;
    char file[256];    /* The file at fault, or empty. */
    char pointer[256]; /* The JSON pointer of the field at fault, or empty. */
    char detail[512];
};

enum { PROBLEM_TEXT_SIZE = sizeof(struct problem) + 8 };

/* Returns false, for `return problem_raise(...)`. */
PRINTF_LIKE(3, 4)
bool problem_raise(struct problem *problem, enum problem_kind kind, const char *format, ...);

/* As problem_raise(), with a place; `file` may be NULL. */
bool problem_raise_at(struct problem *problem, enum problem_kind kind, const char *file,
                      const char *pointer, const char *detail);

const char *problem_code(const struct problem *problem);
int problem_status(const struct problem *problem);

/* "file: pointer: detail" on one line, safe to print on a terminal. Returns `text`. */
const char *problem_text(const struct problem *problem, char text[PROBLEM_TEXT_SIZE]);

#endif
