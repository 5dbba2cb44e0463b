/* A writer as a buffer for text that is not JSON. */
#ifndef SERVER_BASE_TEXT_H
#define SERVER_BASE_TEXT_H

#include "proto/writer.h"

#include <stdlib.h>

static inline void text_add(struct writer *writer, const char *text)
{
    write_raw(writer, text, strlen(text));
}

/* Frees the bytes and leaves the writer empty. */
static inline void text_release(struct writer *writer)
{
    free(writer->bytes);
    *writer = (struct writer){ 0 };
}

#endif
