#include "proto/letters.h"

#include <stdbool.h>
#include <utf8proc.h>

static bool is_control(utf8proc_int32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property(code);
    int bidi = property->bidi_class;

    return property->category == UTF8PROC_CATEGORY_CC || bidi == UTF8PROC_BIDI_CLASS_B ||
           (property->category == UTF8PROC_CATEGORY_CF && bidi != UTF8PROC_BIDI_CLASS_BN);
}

struct letter letter_take(const char **text)
{
    struct letter letter = { .bytes = *text };
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, -1, &letter.code);

    letter.size = size > 0 ? (size_t)size : 1;
    *text += letter.size;
    return size > 0 && !is_control(letter.code) ? letter : (struct letter){ ' ', " ", 1 };
}
