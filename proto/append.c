#include "proto/append.h"

char *append_large_int(char *at, int64_t value)
{
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;

    if (value < 0)
        *at++ = '-';
    /* No value reaches 10^19, the last power that fits. */
    for (uint64_t power = 10; power <= rest; power *= 10)
        at++;
    char *end = at + 1;

    for (; rest >= 10; rest /= 10)
        *at-- = (char)('0' + rest % 10);
    *at = (char)('0' + rest);
    return end;
}

char *append_fraction(char *at, double value)
{
    char text[NUMBER_TEXT_SIZE];

    if (!isfinite(value))
        return append_text(at, "null");
    number_to_text(value, text);
    at = append_text(at, text);
    /* Many parsers refuse an integer past 64 bits. */
    return strpbrk(text, ".e") ? at : append_text(at, ".0");
}
