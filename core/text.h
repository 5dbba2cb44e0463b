/* Small algorithms on text. None depends on the locale. */
#ifndef CORE_TEXT_H
#define CORE_TEXT_H

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

enum { NUMBER_TEXT_SIZE = 32, EDIT_LETTER_LIMIT = 256 };

#define EMPTY_TEXT_HASH UINT32_C(2166136261)

/* In a function like printf(), writes its arguments into a buffer of `size` bytes. */
#define FORMAT_ARGUMENTS(text, size, format)      \
    do {                                          \
        va_list arguments;                        \
        va_start(arguments, format);              \
        vsnprintf(text, size, format, arguments); \
        va_end(arguments);                        \
    } while (0)

/* Writes the fewest digits that read back as the number, as JavaScript's String() does. */
void number_to_text(double value, char text[NUMBER_TEXT_SIZE]);

/* Continues a 32-bit FNV-1a hash. Its values are stored. */
static inline uint32_t text_hash(uint32_t hash, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * UINT32_C(16777619);
    return hash;
}

struct letters {
    int32_t at[EDIT_LETTER_LIMIT];
    size_t count;
};

/* How many insertions, deletions, changes and swaps of neighbours turn one into the other. */
size_t edit_distance(const struct letters *from, const struct letters *to);

#endif
