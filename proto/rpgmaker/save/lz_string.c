/*
 * lz-string, which no system packages for C. It is LZW over UTF-16 units with a dictionary that
 * starts empty: the codes 0 and 1 bring in a new unit of 8 or 16 bits, and 2 ends the text.
 */
#include "proto/rpgmaker/save/unpack.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { NARROW_UNIT, WIDE_UNIT, END_OF_TEXT, FIRST_PHRASE };
enum { DIGIT_BITS = 6, REPLACEMENT = 0xFFFD };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* Every phrase has been written before, so the dictionary only points into the output. */
struct phrase {
    uint32_t start, length;
};

struct decoder {
    const char *at, *end;
    unsigned digit, bits_left;
    enum rm_unpacked status;
    struct writer units, phrases; /* Of uint16_t and struct phrase. */
};

static unsigned read_bit(struct decoder *in)
{
    while (!in->bits_left && !in->status) {
        const char *digit = in->at < in->end ? memchr(digits, *in->at, sizeof digits - 1) : NULL;

        if (digit) {
            in->digit = (unsigned)(digit - digits);
            in->bits_left = DIGIT_BITS;
        } else if (in->at == in->end) {
            in->status = RM_CUT_SHORT;
            break;
        } else if (!strchr("= \t\r\n", *in->at)) {
            in->status = RM_DAMAGED;
        }
        in->at++;
    }
    return in->status ? 0 : in->digit >> --in->bits_left & 1;
}

static uint32_t read_bits(struct decoder *in, unsigned count)
{
    uint32_t value = 0;

    for (unsigned bit = 0; bit < count; bit++)
        value |= read_bit(in) << bit;
    return value;
}

static uint32_t unit_count(const struct decoder *in)
{
    return (uint32_t)(in->units.size / sizeof(uint16_t));
}

static uint32_t next_code(const struct decoder *in)
{
    return FIRST_PHRASE + (uint32_t)(in->phrases.size / sizeof(struct phrase));
}

static void add_phrase(struct decoder *in, uint32_t start, uint32_t length)
{
    write_raw(&in->phrases, (const char *)&(struct phrase){ start, length }, sizeof(struct phrase));
}

static void write_new_unit(struct decoder *in, unsigned bits)
{
    uint16_t unit = (uint16_t)read_bits(in, bits);

    add_phrase(in, unit_count(in), 1);
    write_raw(&in->units, (const char *)&unit, sizeof unit);
}

/* Byte by byte, as the newest phrase ends in its own first unit. */
static void write_phrase(struct decoder *in, uint32_t code)
{
    struct phrase phrase;

    memcpy(&phrase, in->phrases.bytes + (code - FIRST_PHRASE) * sizeof phrase, sizeof phrase);
    size_t size = phrase.length * sizeof(uint16_t);
    char *to = writer_reserve(&in->units, size);

    for (size_t i = 0; i < size; i++)
        to[i] = in->units.bytes[phrase.start * sizeof(uint16_t) + i];
    in->units.size += size;
}

static void decode(struct decoder *in)
{
    uint32_t previous = 0; /* Where the last phrase was written. */

    for (unsigned width = 2; !in->status;) {
        uint32_t start = unit_count(in);

        width += next_code(in) >> width != 0;
        uint32_t code = read_bits(in, width);

        if (code == END_OF_TEXT)
            return;
        if (code < END_OF_TEXT)
            write_new_unit(in, code == WIDE_UNIT ? 16 : 8);
        if (start)
            add_phrase(in, previous, start - previous + 1);
        if (code >= next_code(in))
            in->status = RM_DAMAGED;
        else if (code >= FIRST_PHRASE)
            write_phrase(in, code);
        if (unit_count(in) > RM_SAVE_SIZE_LIMIT)
            in->status = RM_TOO_LARGE;
        previous = start;
    }
}

static void write_utf8(struct writer *text, const uint16_t *units, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int32_t point = units[i];

        if (point >> 10 == 0xD800 >> 10 && i + 1 < count && units[i + 1] >> 10 == 0xDC00 >> 10)
            point = 0x10000 + ((point & 0x3FF) << 10 | (units[++i] & 0x3FF));
        text->size +=
            (size_t)utf8proc_encode_char(utf8proc_codepoint_valid(point) ? point : REPLACEMENT,
                                         (utf8proc_uint8_t *)writer_reserve(text, sizeof point));
    }
}

enum rm_unpacked rm_unpack_lz_string(const char *base64, size_t size, struct writer *text)
{
    struct decoder in = { .at = base64, .end = base64 + size };

    decode(&in);
    if (!in.status)
        write_utf8(text, (const uint16_t *)(void *)in.units.bytes, unit_count(&in));
    free(in.units.bytes);
    free(in.phrases.bytes);
    return in.status;
}
