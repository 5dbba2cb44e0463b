#include "proto/writer.h"

#include "core/memory.h"
#include "proto/append.h"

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

struct writer *write_text_key(struct writer *writer, const char *key)
{
    write_text(writer, key);
    write_raw(writer, ":", 1);
    return writer;
}

struct writer *write_int_key(struct writer *writer, int64_t key)
{
    write_open(writer, '"');
    write_until(writer, append_int(writer_reserve(writer, NUMBER_ROOM), key));
    write_raw(writer, "\":", 2);
    return writer;
}

void write_int(struct writer *writer, int64_t value)
{
    write_until(writer, append_int(write_place(writer, NUMBER_ROOM), value));
}

void write_verbatim(struct writer *writer, const char *json, size_t size)
{
    char *at = write_place(writer, size);

    memcpy(at, json, size);
    write_until(writer, at + size);
}

void write_number(struct writer *writer, double value)
{
    write_until(writer, append_number(write_place(writer, NUMBER_ROOM), value));
}

void write_numbers(struct writer *writer, const double *values, size_t count)
{
    char *at = append_text(write_place(writer, count * (NUMBER_ROOM + 1) + 2), "[");

    for (size_t i = 0; i < count; i++)
        at = append_text(append_number(at, values[i]), ",");
    write_until(writer, append_list_end(at));
}

void write_bool(struct writer *writer, bool value)
{
    write_verbatim(writer, value ? "true" : "false", value ? 4 : 5);
}

static bool is_plain(char byte)
{
    return (unsigned char)byte >= ' ' && byte != '"' && byte != '\\';
}

/* JSON that is stored as text is full of quotes, which are too many to format. */
static void write_escaped(struct writer *writer, char byte)
{
    if ((unsigned char)byte < ' ')
        write_format(writer, "\\u%04x", byte);
    else
        write_raw(writer, (char[]){ '\\', byte }, 2);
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
        write_escaped(writer, *text++);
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
    write_open(writer, '[');
    for (size_t word = 0; word < count; word++) {
        for (uint64_t bits = words[word]; bits; bits &= bits - 1)
            write_int(writer, (int64_t)word * 64 + lowest_bit(bits));
    }
    write_close(writer, ']');
}
