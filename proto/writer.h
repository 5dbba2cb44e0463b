/*
 * Writes JSON straight into a buffer. Building a jansson tree for each answer would cost several
 * times the rest of a request. Commas are placed for the caller; text must be valid UTF-8.
 */
#ifndef PROTO_WRITER_H
#define PROTO_WRITER_H

#include "core/memory.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Zeroed, it is empty. Set `size` to 0 to use it again, and free `bytes` at the end. */
struct writer {
    char *bytes;
    size_t size, room;
};

void writer_grow(struct writer *writer, size_t more);

/* The bytes so far as a C string, valid until the next write. */
const char *writer_text(struct writer *writer);

/* Where the next `more` bytes go; the caller then adds to `size`. */
static inline char *writer_reserve(struct writer *writer, size_t more)
{
    if (writer->room - writer->size <= more)
        writer_grow(writer, more);
    return writer->bytes + writer->size;
}

static inline void write_raw(struct writer *writer, const char *bytes, size_t size)
{
    memcpy(writer_reserve(writer, size), bytes, size);
    writer->size += size;
}

/* A comma, unless this is the first thing in the buffer, its line, its list or its member. */
static inline void write_separator(struct writer *writer)
{
    char *end = writer_reserve(writer, 1);

    if (writer->size && end[-1] != ':' && end[-1] != '[' && end[-1] != '{' && end[-1] > ' ') {
        *end = ',';
        writer->size++;
    }
}

/* `bracket` is one of { [ for write_open() and one of } ] for write_close(). */
static inline void write_open(struct writer *writer, char bracket)
{
    write_separator(writer);
    write_raw(writer, &bracket, 1);
}

static inline void write_close(struct writer *writer, char bracket)
{
    write_raw(writer, &bracket, 1);
}

/* For a key that needs no escapes. Returns the writer: write_int(write_key(w, "hp"), hp). */
static inline struct writer *write_key(struct writer *writer, const char *key)
{
    write_open(writer, '"');
    write_raw(writer, key, strlen(key));
    write_raw(writer, "\":", 2);
    return writer;
}

struct writer *write_text_key(struct writer *writer, const char *key);
struct writer *write_int_key(struct writer *writer, int64_t key);

void write_int(struct writer *writer, int64_t value);
/* The shortest digits that read back exactly; null for what is not finite. */
void write_number(struct writer *writer, double value);
void write_bool(struct writer *writer, bool value);
void write_text(struct writer *writer, const char *text); /* null for NULL. */
/* A value that is JSON already. */
void write_verbatim(struct writer *writer, const char *json, size_t size);
void write_json(struct writer *writer, const json_t *json);

/* Text that is not JSON. */
PRINTF_LIKE(2, 3) void write_format(struct writer *writer, const char *format, ...);
PRINTF_LIKE(2, 0) void write_vformat(struct writer *writer, const char *format, va_list arguments);

#endif
