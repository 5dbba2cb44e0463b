#include "core/script/number.h"

#include <stdio.h>
#include <stdlib.h>

enum { DIGIT_LIMIT = 80, EXPONENT_LIMIT = 1000000 };

static uint32_t to_bits(double value)
{
    return isfinite(value) ? (uint32_t)(int64_t)fmod(value, 0x1p32) : 0;
}

double script_calculate(enum script_operator operation, double left, double right)
{
    switch (operation) {
    case SCRIPT_ADD:
        return left + right;
    case SCRIPT_SUBTRACT:
        return left - right;
    case SCRIPT_MULTIPLY:
        return left * right;
    case SCRIPT_DIVIDE:
        return left / right;
    case SCRIPT_REMAINDER:
        return fmod(left, right);
    case SCRIPT_POWER:
        return math_pow(left, right);
    case SCRIPT_BIT_AND:
        return (int32_t)(to_bits(left) & to_bits(right));
    case SCRIPT_BIT_OR:
        return (int32_t)(to_bits(left) | to_bits(right));
    case SCRIPT_BIT_XOR:
        return (int32_t)(to_bits(left) ^ to_bits(right));
    case SCRIPT_SHIFT_LEFT:
        return (int32_t)(to_bits(left) << (to_bits(right) & 31));
    case SCRIPT_SHIFT_RIGHT:
        return (int32_t)to_bits(left) >> (to_bits(right) & 31);
    case SCRIPT_SHIFT_UNSIGNED:
        return to_bits(left) >> (to_bits(right) & 31);
    case SCRIPT_LESS:
        return left < right;
    case SCRIPT_LESS_EQUAL:
        return left <= right;
    case SCRIPT_GREATER:
        return left > right;
    case SCRIPT_GREATER_EQUAL:
        return left >= right;
    case SCRIPT_EQUAL:
    case SCRIPT_IDENTICAL:
        return left == right;
    default:
        return left != right;
    }
}

/* Halves go up, also below zero. */
double script_round(double value)
{
    double below = floor(value);

    return copysign(below + (value - below >= 0.5), value);
}

double script_sign(double value)
{
    return script_is_true(value) ? copysign(1, value) : value;
}

static char byte_at(struct script_span text, size_t at)
{
    return at < text.length ? text.text[at] : '\0';
}

static int digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z' ? (c | 0x20) - 'a' + 10 : INT8_MAX;
}

size_t script_scan_digits(struct script_span text, int radix, double *value)
{
    size_t at = 0;

    for (*value = 0; digit_value(byte_at(text, at)) < radix; at++)
        *value = *value * radix + digit_value(text.text[at]);
    return at;
}

int script_radix_prefix(struct script_span text)
{
    int letter = byte_at(text, 0) == '0' ? byte_at(text, 1) | 0x20 : 0;

    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

static size_t scan_exponent(struct script_span text, size_t at, long *exponent)
{
    char sign_mark = byte_at(text, at + 1);
    uint32_t first = (uint32_t)at + 1 + (sign_mark == '+' || sign_mark == '-');
    double size;

    if ((byte_at(text, at) | 0x20) != 'e' || digit_value(byte_at(text, first)) > 9)
        return at;
    at = first + script_scan_digits((struct script_span){ text.text + first, text.length - first },
                                    10, &size);
    *exponent += (sign_mark == '-' ? -1 : 1) * (long)fmin(size, EXPONENT_LIMIT);
    return at;
}

/* strtod() gets digits and an exponent but no point, which would depend on the locale. */
size_t script_scan_decimal(struct script_span text, double *value)
{
    char digits[DIGIT_LIMIT + NUMBER_TEXT_SIZE] = "0";
    size_t count = 1, at = 0;
    long exponent = 0;
    bool fraction = false;

    for (char c; digit_value(c = byte_at(text, at)) <= 9 || (c == '.' && !fraction); at++) {
        if (c == '.') {
            fraction = true;
            continue;
        }
        exponent += (count == DIGIT_LIMIT) - fraction;
        if (count < DIGIT_LIMIT && (c != '0' || count > 1))
            digits[count++] = c;
    }
    if (at == (size_t)fraction)
        return 0;
    at = scan_exponent(text, at, &exponent);
    if (exponent)
        snprintf(digits + count, NUMBER_TEXT_SIZE, "e%ld", exponent);
    *value = strtod(digits, NULL);
    return at;
}
