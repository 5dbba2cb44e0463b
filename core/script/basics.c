/* JavaScript's global functions, Math, and the methods of numbers and strings. */
#include "core/script/lexer.h"
#include "core/script/names.h"
#include "core/script/shorthand.h"

#include <float.h>
#include <stdio.h>

struct script_value script_do_nothing(const struct script_call *call)
{
    (void)call;
    return script_undefined();
}

struct script_value script_singleton(const struct script_call *call)
{
    return script_object((uint32_t)call->member->detail, 0, NULL);
}

static struct script_span text_argument(const struct script_call *call, uint32_t index)
{
    struct script_span text = script_to_text(call->vm, script_argument(call, index));

    script_spend(call->vm, text.length);
    return text;
}

static double extreme(const struct script_call *call, double (*pick)(double, double), double value)
{
    for (uint32_t i = 0; i < call->count; i++)
        value = pick(value, script_number_argument(call, i));
    return value;
}

static double hypotenuse(const struct script_call *call)
{
    enum { SIDE_LIMIT = 32 };
    double sides[SIDE_LIMIT];
    uint32_t count = SMALLER(call->count, SIDE_LIMIT);

    if (count < call->count)
        script_doubt(call->vm);
    for (uint32_t i = 0; i < count; i++)
        sides[i] = script_number_argument(call, i);
    return math_hypot(sides, count);
}

static struct script_span drop(struct script_span text, uint32_t bytes)
{
    return (struct script_span){ text.text + bytes, text.length - bytes };
}

/* Takes a sign off the text. */
static double read_sign(struct script_span *text)
{
    bool negative = text->length && *text->text == '-';

    *text = drop(*text, negative || (text->length && *text->text == '+'));
    return negative ? -1 : 1;
}

static double parse_float(const struct script_call *call)
{
    struct script_span text = script_trim(text_argument(call, 0));
    double sign = read_sign(&text), value;

    if (text.length >= strlen("Infinity") && !memcmp(text.text, "Infinity", strlen("Infinity")))
        return sign * INFINITY;
    return script_scan_decimal(text, &value) ? sign * value : NAN;
}

static double parse_int(const struct script_call *call)
{
    struct script_span text = script_trim(text_argument(call, 0));
    double sign = read_sign(&text), value;
    int radix = (int)script_calculate(SCRIPT_BIT_OR, script_number_argument(call, 1), 0);

    if ((radix == 0 || radix == 16) && script_radix_prefix(text) == 16) {
        text = drop(text, 2);
        radix = 16;
    }
    if (radix < 0 || radix == 1 || radix > 36)
        return NAN;
    return script_scan_digits(text, radix ? radix : 10, &value) ? sign * value : NAN;
}

static bool is_whole(struct script_value value)
{
    return value.kind == SCRIPT_NUMBER && isfinite(value.number) &&
           value.number == trunc(value.number);
}

static struct script_value to_fixed(const struct script_call *call)
{
    double places = call->count ? script_number_argument(call, 0) : 0;
    double size = fabs(call->self.number);
    char text[NUMBER_TEXT_SIZE];

    if (!isfinite(size))
        return script_string(script_to_text(call->vm, call->self));
    if (!(places >= 0 && places <= 6 && size < 1e9))
        return script_stop(call->vm, SCRIPT_BEYOND);
    /* printf() takes an exact half to the even side, and JavaScript away from zero. */
    if (fmod(ldexp(size, (int)places + 1), 2) == 1)
        size = nextafter(size, INFINITY);
    snprintf(text, sizeof text, "%.*f", (int)places, size);
    if (places >= 1)
        text[strspn(text, "0123456789")] = '.';
    return script_string(script_concatenate(call->vm, script_span(call->self.number < 0 ? "-" : ""),
                                            script_span(text)));
}

static struct script_value to_string(const struct script_call *call)
{
    if (call->count)
        return script_stop(call->vm, SCRIPT_BEYOND);
    return script_string(script_to_text(call->vm, call->self));
}

static struct script_value to_string_or_empty(const struct script_call *call)
{
    return script_string(call->count ? text_argument(call, 0) : script_span(""));
}

/* JavaScript counts in UTF-16. */
static double count_units(const struct script_call *call, uint32_t bytes)
{
    uint32_t units = 0;

    script_spend(call->vm, bytes / 8);
    for (uint32_t i = 0; i < bytes; i++) {
        uint8_t byte = (uint8_t)call->self.text[i];

        units += (uint32_t)((byte & 0xC0) != 0x80) + (byte >= 0xF0);
    }
    return units;
}

static bool is_ascii(const struct script_call *call)
{
    if (count_units(call, (uint32_t)call->self.id) != call->self.id)
        script_stop(call->vm, SCRIPT_BEYOND);
    return !script_stopped(call->vm);
}

static struct script_value get_character(const struct script_call *call)
{
    int32_t index = script_to_index(call->arguments[0]);

    if (!is_ascii(call) || index >= call->self.id)
        return script_undefined();
    return script_string((struct script_span){ call->self.text + index, 1 });
}

/* The `detail` is the first letter of the case to leave. */
static struct script_value change_case(const struct script_call *call)
{
    char *text = is_ascii(call) ? script_allocate(call->vm, (size_t)call->self.id) : NULL;

    if (!text)
        return script_undefined();
    for (int32_t i = 0; i < call->self.id; i++) {
        char letter = call->self.text[i];

        text[i] = (unsigned)(letter - call->member->detail) < 26 ? (char)(letter ^ 0x20) : letter;
    }
    return script_string((struct script_span){ text, (uint32_t)call->self.id });
}

enum anchor { ANYWHERE, AT_START, AT_END };

/* Where the first argument is in the string, or -1. */
static double find_text(const struct script_call *call, enum anchor anchor)
{
    struct script_span text = script_text(call->self), part = text_argument(call, 0);

    if (call->count > 1)
        script_stop(call->vm, SCRIPT_BEYOND);
    if (part.length > text.length)
        return -1;
    uint32_t last = anchor == AT_START ? 0 : text.length - part.length;

    for (uint32_t at = anchor == AT_END ? last : 0; at <= last && script_spend(call->vm, 1); at++) {
        if (memcmp(text.text + at, part.text, part.length) == 0)
            return count_units(call, at);
    }
    return -1;
}

struct script_value script_string_includes(const struct script_call *call)
{
    return script_boolean(find_text(call, (enum anchor)call->member->detail) >= 0);
}

#define BASICS(X)                                                                              \
    X(GLOBAL, NaN, CONSTANT, NUMBER, NAN)                                                      \
    X(GLOBAL, Infinity, CONSTANT, NUMBER, INFINITY)                                            \
    X(GLOBAL, isNaN, FUNCTION, BOOLEAN, isnan(NUMBER_AT(0)))                                   \
    X(GLOBAL, isFinite, FUNCTION, BOOLEAN, isfinite(NUMBER_AT(0)))                             \
    X(GLOBAL, parseInt, FUNCTION, NUMBER, parse_int(call))                                     \
    X(GLOBAL, parseFloat, FUNCTION, NUMBER, parse_float(call))                                 \
    X(GLOBAL, Number, FUNCTION, NUMBER, call->count ? NUMBER_AT(0) : 0)                        \
    X(GLOBAL, Boolean, FUNCTION, BOOLEAN, script_is_truthy(FIRST))                             \
    X(GLOBAL, String, FUNCTION, STRING, to_string_or_empty(call))                              \
    X(MATH, PI, CONSTANT, NUMBER, M_PI)                                                        \
    X(MATH, E, CONSTANT, NUMBER, M_E)                                                          \
    X(MATH, LN2, CONSTANT, NUMBER, M_LN2)                                                      \
    X(MATH, LN10, CONSTANT, NUMBER, M_LN10)                                                    \
    X(MATH, LOG2E, CONSTANT, NUMBER, M_LOG2E)                                                  \
    X(MATH, LOG10E, CONSTANT, NUMBER, M_LOG10E)                                                \
    X(MATH, SQRT2, CONSTANT, NUMBER, M_SQRT2)                                                  \
    X(MATH, SQRT1_2, CONSTANT, NUMBER, M_SQRT1_2)                                              \
    X(MATH, max, FUNCTION | SCRIPT_KEEPS_NAN, NUMBER, extreme(call, script_max, -INFINITY))    \
    X(MATH, min, FUNCTION | SCRIPT_KEEPS_NAN, NUMBER, extreme(call, script_min, INFINITY))     \
    X(MATH, pow, FUNCTION, NUMBER, script_calculate(SCRIPT_POWER, NUMBER_AT(0), NUMBER_AT(1))) \
    X(MATH, atan2, FUNCTION, NUMBER, math_atan2(NUMBER_AT(0), NUMBER_AT(1)))                   \
    X(MATH, hypot, FUNCTION, NUMBER, hypotenuse(call))                                         \
    X(NUMBER_CLASS, MAX_VALUE, CONSTANT, NUMBER, DBL_MAX)                                      \
    X(NUMBER_CLASS, MIN_VALUE, CONSTANT, NUMBER, DBL_TRUE_MIN)                                 \
    X(NUMBER_CLASS, EPSILON, CONSTANT, NUMBER, DBL_EPSILON)                                    \
    X(NUMBER_CLASS, MAX_SAFE_INTEGER, CONSTANT, NUMBER, 0x1p53 - 1)                            \
    X(NUMBER_CLASS, MIN_SAFE_INTEGER, CONSTANT, NUMBER, 1 - 0x1p53)                            \
    X(NUMBER_CLASS, POSITIVE_INFINITY, CONSTANT, NUMBER, INFINITY)                             \
    X(NUMBER_CLASS, NEGATIVE_INFINITY, CONSTANT, NUMBER, -INFINITY)                            \
    X(NUMBER_CLASS, isInteger, FUNCTION, BOOLEAN, is_whole(FIRST))                             \
    X(NUMBER_CLASS, isNaN, FUNCTION, BOOLEAN, !script_identical(FIRST, FIRST))                 \
    X(STRING, length, CONSTANT, NUMBER, count_units(call, (uint32_t)call->self.id))            \
    X(STRING, indexOf, METHOD, NUMBER, find_text(call, ANYWHERE))

#define DEFINE_MATH(name, function) SCRIPT_DEFINE(MATH, name, 0, NUMBER, function(NUMBER_AT(0)))
#define MATH_ROW(name, function) SCRIPT_ROW(MATH, name, FUNCTION | SCRIPT_KEEPS_NAN, NUMBER, 0)

/* clang-format off */
BASICS(SCRIPT_DEFINE)
SCRIPT_FUNCTIONS_OF_ONE(DEFINE_MATH)

const struct script_member script_basic_members[] = {
    BASICS(SCRIPT_ROW)
    SCRIPT_FUNCTIONS_OF_ONE(MATH_ROW)
    { "undefined", GLOBAL, CONSTANT, UNDEFINED, script_do_nothing, 0 },
    { "Math", GLOBAL, GETTER, MATH, script_singleton, SCRIPT_MATH },
    { "Number", GLOBAL, GETTER, NUMBER_CLASS, script_singleton,
      SCRIPT_NUMBER_CLASS },
    { "console", GLOBAL, GETTER, CONSOLE, script_singleton, SCRIPT_CONSOLE },
    { "log info warn error debug dir table trace clear", CONSOLE, FUNCTION,
      UNDEFINED, script_do_nothing, 0 },
    { "toFixed", NUMBER, METHOD, STRING, to_fixed, 0 },
    { "toString", BOOLEAN | NUMBER | STRING | ARRAY, METHOD,
      STRING, to_string, 0 },
    { "[]", STRING, GETTER, STRING, get_character, 0 },
    { "includes", STRING, METHOD, BOOLEAN, script_string_includes, ANYWHERE },
    { "startsWith", STRING, METHOD, BOOLEAN, script_string_includes, AT_START },
    { "endsWith", STRING, METHOD, BOOLEAN, script_string_includes, AT_END },
    { "toLowerCase", STRING, METHOD, STRING, change_case, 'A' },
    { "toUpperCase", STRING, METHOD, STRING, change_case, 'a' },
    { 0 },
};
/* clang-format on */
