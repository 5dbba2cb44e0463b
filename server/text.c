#include "server/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void text_format(struct writer *writer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);

    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(writer_reserve(writer, length), length + 1, format, arguments);
    va_end(arguments);
    writer->size += length;
}

void text_release(struct writer *writer)
{
    free(writer->bytes);
    *writer = (struct writer){ 0 };
}
