#include "proto/splice.h"

#include <stdlib.h>

#define BLANKS " \t\r\n"

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, BLANKS);
}

static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at + (*at == '"');
}

static const char *skip_value(const char *at)
{
    size_t depth = 0;

    if (*at != '"' && *at != '[' && *at != '{')
        return at + strcspn(at, BLANKS ",]}");
    do {
        if (*at == '[' || *at == '{')
            depth++;
        else if (*at == ']' || *at == '}')
            depth--;
        at = *at == '"' ? skip_string(at) : at + 1;
    } while (depth && *at);
    return at;
}

/* From the start of one entry of a list or an object to that of the next; NULL after the last. */
static const char *next_entry(const char *value)
{
    const char *end = skip_blanks(skip_value(value));

    return *end == ',' ? skip_blanks(end + 1) : NULL;
}

static const char *find_item(const char *list, const char *step)
{
    const char *at = skip_blanks(list + 1);

    for (unsigned long index = strtoul(step, NULL, 10); at && index; index--)
        at = next_entry(at);
    return at && *at != ']' ? at : NULL;
}

/* Of two members with one name the later counts, as in JavaScript. */
static const char *find_member(const char *object, const char *step)
{
    const char *found = NULL;

    for (const char *at = skip_blanks(object + 1); at && *at == '"';) {
        const char *colon = skip_blanks(skip_string(at));

        if (*colon != ':')
            return NULL;
        json_t *name = json_loadb(at, (size_t)(colon - at), JSON_DECODE_ANY, NULL);

        if (name && strcmp(json_string_value(name), step) == 0)
            found = skip_blanks(colon + 1);
        json_decref(name);
        at = next_entry(skip_blanks(colon + 1));
    }
    return found;
}

/* Moves past one step of a pointer, and returns it without its escapes. */
static const char *take_step(const char **pointer, struct writer *step)
{
    step->size = 0;
    for (++*pointer; **pointer && **pointer != '/'; ++*pointer) {
        if (**pointer == '~' && (*pointer)[1])
            write_raw(step, *++*pointer == '1' ? "/" : "~", 1);
        else
            write_raw(step, *pointer, 1);
    }
    return writer_text(step);
}

static const char *find_value(const char *text, const char *pointer)
{
    const char *at = text + strcspn(text, "[{"); /* Past a byte order mark too. */
    struct writer step = { 0 };

    while (at && *pointer) {
        const char *name = take_step(&pointer, &step);

        at = *at == '[' ? find_item(at, name) : *at == '{' ? find_member(at, name) : NULL;
    }
    free(step.bytes);
    return at;
}

bool splice_json(struct writer *text, const char *pointer, const json_t *value)
{
    const char *start = find_value(writer_text(text), pointer);
    struct writer spliced = { 0 };
    struct writer written = { 0 };

    if (!start)
        return false;
    const char *end = skip_value(start);

    write_json(&written, value);
    write_raw(&spliced, text->bytes, (size_t)(start - text->bytes));
    write_raw(&spliced, written.bytes, written.size);
    write_raw(&spliced, end, (size_t)(text->bytes + text->size - end));
    free(written.bytes);
    free(text->bytes);
    *text = spliced;
    return true;
}
