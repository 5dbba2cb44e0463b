/*
 * Pieces of JSON, appended in room that the caller has taken with write_place(). Each function
 * returns the end, for the next one or for write_until(). This is several times faster than a
 * writer's own functions, and is for the long lists in a battle's state.
 */
#ifndef PROTO_APPEND_H
#define PROTO_APPEND_H

#include "core/compiler.h"
#include "core/text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The most that one number takes, and a list of the bits of one word. */
enum { NUMBER_ROOM = NUMBER_TEXT_SIZE + 2, BITS_ROOM = 3 * 64 + 2 };

/* For text that needs no escapes. The length of a literal costs nothing. */
static inline char *append_text(char *at, const char *text)
{
    size_t size = strlen(text);

    memcpy(at, text, size); /* NOLINT(bugprone-not-null-terminated-result) */
    return at + size;
}

/* The same for a short word that is no literal. */
static inline char *append_word(char *at, const char *word)
{
    while (*word)
        *at++ = *word++;
    return at;
}

char *append_large_int(char *at, int64_t value);
char *append_fraction(char *at, double value);

/* Most numbers in a state are places, ids and zeros. */
static inline char *append_int(char *at, int64_t value)
{
    if (value < 0 || value >= 100)
        return append_large_int(at, value);
    *at = (char)('0' + (unsigned)value / 10);
    at += value >= 10;
    *at = (char)('0' + (unsigned)value % 10);
    return at + 1;
}

/* The shortest digits that read back exactly; null for what is not finite. */
static inline char *append_number(char *at, double value)
{
    if (fabs(value) <= 1e18 && value == (double)(int64_t)value)
        return append_int(at, (int64_t)value);
    return append_fraction(at, value);
}

/* Closes a list in which a comma follows each entry. */
static inline char *append_list_end(char *at)
{
    at -= at[-1] == ',';
    return append_text(at, "]");
}

/* The indexes of the set bits, as a list. */
static inline char *append_bits(char *at, uint64_t bits)
{
    for (*at++ = '['; bits; bits &= bits - 1)
        at = append_text(append_int(at, lowest_bit(bits)), ",");
    return append_list_end(at);
}

#endif
