#include "proto/writer.h"

#include "core/memory.h"
#include "core/text.h"

#include <math.h>
#include <stdio.h>

enum { FIRST_ROOM = 256 };

void writer_grow(struct writer *writer, size_t more)
{
    size_t room = writer->room ? writer->room : FIRST_ROOM;

    while (room - writer->size <= more)
        room *= 2;
    writer->bytes = memory_resize(writer->bytes, room, 1);
    writer->room = room;
}

const char *writer_text(struct writer *writer)
{
    *writer_reserve(writer, 1) = '\0';
    return writer->bytes;
}

const char *text_keep(struct writer *writer, struct arena *arena)
{
    const char *kept = arena_text(arena, writer_text(writer));

    text_release(writer);
    return kept;
}

/* These return the end. */
static OUT_OF_LINE char *put_many_digits(char *at, int64_t value)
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

/* Most numbers in a state are places, ids and zeros. */
static inline char *put_digits(char *at, int64_t value)
{
    if (value < 0 || value >= 100)
        return put_many_digits(at, value);
    if (value >= 10)
        *at++ = (char)('0' + (unsigned)value / 10);
    *at = (char)('0' + (unsigned)value % 10);
    return at + 1;
}

struct writer *write_text_key(struct writer *writer, const char *key)
{
    write_text(writer, key);
    write_raw(writer, ":", 1);
    return writer;
}

struct writer *write_int_key(struct writer *writer, int64_t key)
{
    write_open(writer, '"');
    write_until(writer, put_digits(writer_reserve(writer, NUMBER_TEXT_SIZE), key));
    write_raw(writer, "\":", 2);
    return writer;
}

void write_int(struct writer *writer, int64_t value)
{
    write_until(writer, put_digits(write_place(writer, NUMBER_TEXT_SIZE), value));
}

void write_verbatim(struct writer *writer, const char *json, size_t size)
{
    char *at = write_place(writer, size);

    memcpy(at, json, size);
    write_until(writer, at + size);
}

static void write_fraction(struct writer *writer, double value)
{
    char text[NUMBER_TEXT_SIZE];

    number_to_text(value, text);
    write_verbatim(writer, text, strlen(text));
    /* Many parsers refuse an integer past 64 bits. */
    if (!strpbrk(text, ".e"))
        write_raw(writer, ".0", 2);
}

void write_number(struct writer *writer, double value)
{
    if (fabs(value) <= 1e18 && value == (double)(int64_t)value)
        write_int(writer, (int64_t)value);
    else if (isfinite(value))
        write_fraction(writer, value);
    else
        write_text(writer, NULL);
}

void write_bool(struct writer *writer, bool value)
{
    write_verbatim(writer, value ? "true" : "false", value ? 4 : 5);
}

static bool is_plain(char byte)
{
    return (unsigned char)byte >= ' ' && byte != '"' && byte != '\\';
}

void write_text(struct writer *writer, const char *text)
{
    if (!text) {
        write_verbatim(writer, "null", 4);
        return;
    }
    const char *end = text + strlen(text);
    char *at = write_place(writer, (size_t)(end - text) + 2);

    for (*at++ = '"';; at = writer_reserve(writer, (size_t)(end - text) + 1)) {
        while (is_plain(*text))
            *at++ = *text++;
        if (text == end)
            break;
        write_until(writer, at);
        write_format(writer, (unsigned char)*text < ' ' ? "\\u%04x" : "\\%c", *text);
        text++;
    }
    *at = '"';
    write_until(writer, at + 1);
}

static int take_bytes(const char *bytes, size_t size, void *writer)
{
    write_raw(writer, bytes, size);
    return 0;
}

/* jansson guards each list and object against cycles, which costs more than writing it. */
void write_json(struct writer *writer, const json_t *json)
{
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;

    if (json_is_object(json)) {
        write_open(writer, '{');
        json_object_foreach((json_t *)json, key, value)
            write_json(write_text_key(writer, key), value);
        write_close(writer, '}');
    } else if (json_is_array(json)) {
        write_open(writer, '[');
        json_array_foreach(json, index, value)
            write_json(writer, value);
        write_close(writer, ']');
    } else if (json_is_integer(json)) {
        write_int(writer, json_integer_value(json));
    } else if (json_is_real(json)) {
        write_number(writer, json_real_value(json));
    } else if (json_is_string(json) &&
               strlen(json_string_value(json)) == json_string_length(json)) {
        write_text(writer, json_string_value(json));
    } else {
        write_until(writer, write_place(writer, 0));
        json_dump_callback(json ? json : json_null(), take_bytes, writer, JSON_ENCODE_ANY);
    }
}

void write_vformat(struct writer *writer, const char *format, va_list arguments)
{
    va_list again;

    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again);

    va_end(again);
    vsnprintf(writer_reserve(writer, size), size + 1, format, arguments);
    writer->size += size;
}

void write_format(struct writer *writer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_vformat(writer, format, arguments);
    va_end(arguments);
}

void write_bits(struct writer *writer, const uint64_t *words, size_t count)
{
    char before = '[';

    write_until(writer, write_place(writer, 0));
    for (size_t word = 0; word < count; word++) {
        for (uint64_t bits = words[word]; bits; bits &= bits - 1, before = ',') {
            char *at = writer_reserve(writer, NUMBER_TEXT_SIZE);

            *at = before;
            write_until(writer, put_digits(at + 1, (int64_t)word * 64 + lowest_bit(bits)));
        }
    }
    if (before == '[')
        write_raw(writer, "[", 1);
    write_close(writer, ']');
}
