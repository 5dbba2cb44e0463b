/* Text that is not JSON, into a writer. */
#ifndef SERVER_TEXT_H
#define SERVER_TEXT_H

#include "core/memory.h"
#include "proto/writer.h"

static inline void text_add(struct writer *writer, const char *text)
{
    write_raw(writer, text, strlen(text));
}

PRINTF_LIKE(2, 3) void text_format(struct writer *writer, const char *format, ...);

/* Frees the bytes and leaves the writer empty. */
void text_release(struct writer *writer);

#endif
