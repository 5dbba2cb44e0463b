#include "core/text.h"

#include "core/memory.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns how many of them precede the point. The locale's point is written, read and dropped. */
static int shortest_digits(double size, char digits[NUMBER_TEXT_SIZE])
{
    char text[NUMBER_TEXT_SIZE];
    const char *at = text;
    /* Where fewer than DBL_DIG would do, the others come out as zeros. */
    int precision = size < DBL_MIN ? 0 : DBL_DIG - 1;
    size_t count = 0;

    do
        snprintf(text, sizeof text, "%.*e", precision++, size);
    while (strtod(text, NULL) != size);
    for (; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9')
            digits[count++] = *at;
    }
    while (count > 1 && digits[count - 1] == '0')
        count--;
    digits[count] = '\0';
    return (int)strtol(at + 1, NULL, 10) + 1;
}

static int write_size(double size, char *text, size_t room)
{
    static const char zeros[] = "000000000000000000000";
    char digits[NUMBER_TEXT_SIZE] = "";
    int point = shortest_digits(size, digits);
    int count = (int)strlen(digits);

    if (point > 21 || point <= -6)
        return snprintf(text, room, "%c%s%se%+d", *digits, count > 1 ? "." : "", digits + 1,
                        point - 1);
    if (point >= count)
        return snprintf(text, room, "%s%.*s", digits, point - count, zeros);
    return point > 0 ? snprintf(text, room, "%.*s.%s", point, digits, digits + point)
                     : snprintf(text, room, "0.%.*s%s", -point, zeros, digits);
}

void number_to_text(double value, char text[NUMBER_TEXT_SIZE])
{
    if (value < 0)
        *text++ = '-';
    if (!isfinite(value) || write_size(fabs(value), text, NUMBER_TEXT_SIZE - 1) < 0)
        snprintf(text, NUMBER_TEXT_SIZE - 1, "%s", isnan(value) ? "NaN" : "Infinity");
}

size_t edit_distance(const struct letters *from, const struct letters *to)
{
    size_t rows[3][EDIT_LETTER_LIMIT + 1]; /* For the last three lengths of `from`. */

    for (size_t i = 0; i <= from->count; i++) {
        size_t *row = rows[i % 3];
        const size_t *last = rows[(i + 2) % 3], *earlier = rows[(i + 1) % 3];

        for (size_t j = 0; j <= to->count; j++) {
            row[j] = i + j;
            if (i && j)
                row[j] = SMALLER(SMALLER(last[j], row[j - 1]) + 1,
                                 last[j - 1] + (from->at[i - 1] != to->at[j - 1]));
            if (i > 1 && j > 1 && from->at[i - 1] == to->at[j - 2] &&
                from->at[i - 2] == to->at[j - 1])
                row[j] = SMALLER(row[j], earlier[j - 2] + 1);
        }
    }
    return rows[from->count % 3][to->count];
}
