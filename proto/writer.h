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
#include <stdlib.h>
#include <string.h>

/* Zeroed, it is empty. Set `size` to 0 to use it again, and free `bytes` at the end. */
struct writer {
    char *bytes;
    size_t size, room;
};

void writer_grow(struct writer *writer, size_t more);

/* The bytes so far as a C string, valid until the next write. */
const char *writer_text(struct writer *writer);

/* Frees the bytes and leaves the writer empty. */
static inline void text_release(struct writer *writer)
{
    free(writer->bytes);
    *writer = (struct writer){ 0 };
}

/* The same, after copying them into an arena as a C string. */
const char *text_keep(struct writer *writer, struct arena *arena);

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

/*
 * Where a value of at most `size` bytes goes: behind a comma, unless it is the first thing in the
 * buffer, its line, its list or its member. The caller then passes its end to write_until().
 */
static inline char *write_place(struct writer *writer, size_t size)
{
    char *at = writer_reserve(writer, size + 1);

    if (writer->size && at[-1] != ':' && at[-1] != '[' && at[-1] != '{' && at[-1] > ' ')
        *at++ = ',';
    return at;
}

static inline void write_until(struct writer *writer, const char *end)
{
    writer->size = (size_t)(end - writer->bytes);
}

/* `bracket` is one of { [ for write_open() and one of } ] for write_close(). */
static inline void write_open(struct writer *writer, char bracket)
{
    char *at = write_place(writer, 1);

    *at = bracket;
    write_until(writer, at + 1);
}

static inline void write_close(struct writer *writer, char bracket)
{
    write_raw(writer, &bracket, 1);
}

/* For a key that needs no escapes. Returns the writer: write_int(write_key(w, "hp"), hp). */
static inline struct writer *write_key(struct writer *writer, const char *key)
{
    size_t size = strlen(key);
    char *at = write_place(writer, size + 3);

    at[0] = '"';
    memcpy(at + 1, key, size); /* NOLINT(bugprone-not-null-terminated-result) */
    at[size + 1] = '"';
    at[size + 2] = ':';
    write_until(writer, at + size + 3);
    return writer;
}

struct writer *write_text_key(struct writer *writer, const char *key);
struct writer *write_int_key(struct writer *writer, int64_t key);

void write_int(struct writer *writer, int64_t value);
/* The shortest digits that read back exactly; null for what is not finite. */
void write_number(struct writer *writer, double value);
void write_numbers(struct writer *writer, const double *values, size_t count);
void write_bool(struct writer *writer, bool value);
void write_text(struct writer *writer, const char *text); /* null for NULL. */
/* The indexes of the set bits, as a list. */
void write_bits(struct writer *writer, const uint64_t *words, size_t count);
/* A value that is JSON already. */
void write_verbatim(struct writer *writer, const char *json, size_t size);
void write_json(struct writer *writer, const json_t *json);

/* Text that is not JSON. */
static inline void text_add(struct writer *writer, const char *text)
{
    write_raw(writer, text, strlen(text));
}

PRINTF_LIKE(2, 3) void write_format(struct writer *writer, const char *format, ...);
PRINTF_LIKE(2, 0) void write_vformat(struct writer *writer, const char *format, va_list arguments);

#endif
