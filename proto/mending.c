#include "proto/mending.h"

#include <ctype.h>
#include <stdlib.h>

#define REPLACEMENT "\\ufffd"
#define LARGEST_DOUBLE "1.7976931348623157e308"

enum { ESCAPE_SIZE = sizeof REPLACEMENT - 1, SAFE_DIGITS = 18 };
enum { FIRST_HALF = 0xD800, SECOND_HALF = 0xDC00, HALF_MASK = 0xFC00 };

/* What the \uXXXX at `at` stands for, or -1 if there is none. */
static long escaped_unit(const char *at, const char *end)
{
    char digits[5] = "";

    if (end - at < ESCAPE_SIZE || memcmp(at, "\\u", 2) != 0)
        return -1;
    memcpy(digits, at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

/* Each of these copies one piece of the text, and returns how long it was. */
static size_t mend_escape(struct writer *out, const char *at, const char *end)
{
    long unit = escaped_unit(at, end), half = unit & HALF_MASK;
    size_t size = unit < 0 ? SMALLER((size_t)(end - at), 2) : ESCAPE_SIZE;

    if (half == FIRST_HALF && (escaped_unit(at + size, end) & HALF_MASK) == SECOND_HALF)
        size += ESCAPE_SIZE;
    else if (!unit || half == FIRST_HALF || half == SECOND_HALF)
        at = REPLACEMENT;
    write_raw(out, at, size);
    return size;
}

static bool overflows(const char *number, size_t size, size_t flags)
{
    json_error_t error;
    json_t *json = json_loadb(number, size, flags | JSON_DECODE_ANY, &error);
    bool is_too_large = !json && json_error_code(&error) == json_error_numeric_overflow;

    json_decref(json);
    return is_too_large;
}

static size_t mend_number(struct writer *out, const char *at, const char *end)
{
    size_t size = 0, digits = 0;

    for (; at + size < end && at[size] && strchr("0123456789+-.eE", at[size]); size++)
        digits += isdigit((unsigned char)at[size]) != 0;
    bool is_plain = digits == size && digits <= SAFE_DIGITS;

    if (!is_plain && overflows(at, size, JSON_DECODE_INT_AS_REAL)) {
        write_raw(out, LARGEST_DOUBLE, strlen(LARGEST_DOUBLE));
        return size;
    }
    write_raw(out, at, size);
    if (!is_plain && overflows(at, size, 0))
        write_raw(out, ".0", 2);
    return size;
}

void write_mended_json(struct writer *out, const char *text, size_t size)
{
    bool is_in_string = false;

    for (const char *at = text, *end = text + size; at < end;) {
        is_in_string ^= *at == '"';
        if (is_in_string && *at == '\\')
            at += mend_escape(out, at, end);
        else if (!is_in_string && isdigit((unsigned char)*at))
            at += mend_number(out, at, end);
        else
            write_raw(out, at++, 1);
    }
}
