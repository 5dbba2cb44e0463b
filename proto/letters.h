/* A user's text, a character at a time, for showing it to people. */
#ifndef PROTO_LETTERS_H
#define PROTO_LETTERS_H

#include <stddef.h>
#include <stdint.h>

struct letter {
    int32_t code;
    const char *bytes;
    size_t size;
};

/*
 * Moves past the first character of a text that is not empty. It comes back as a space if it is not
 * UTF-8, would command a terminal, or would turn the rest of its line round.
 */
struct letter letter_take(const char **text);

#endif
