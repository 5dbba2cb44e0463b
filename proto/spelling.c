#include "proto/spelling.h"

#include "core/memory.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Text that is too long or not UTF-8 has no letters, and so is far from every name. */
static void fold(const char *text, struct letters *letters)
{
    utf8proc_ssize_t count = utf8proc_decompose(
        (const uint8_t *)text, 0, letters->at, EDIT_LETTER_LIMIT,
        UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);

    letters->count = count < 0 || count > EDIT_LETTER_LIMIT ? 0 : (size_t)count;
}

size_t spelling_distance(const char *typed, const char *name)
{
    struct letters a;
    struct letters b;

    fold(typed, &a);
    fold(name, &b);
    if (!a.count && !b.count)
        return strcmp(typed, name) ? EDIT_LETTER_LIMIT : 0;
    return edit_distance(&a, &b);
}

/* Letters that a longer name merely adds count little, so that "ogre" finds "Ogre Chieftain". */
static size_t remoteness(const char *typed, const char *name)
{
    size_t extra = strlen(name) - SMALLER(strlen(typed), strlen(name));
    size_t edits = spelling_distance(typed, name);

    return 8 * edits - 7 * SMALLER(extra, edits);
}

size_t spelling_nearest(const char *typed, const char *const *names, size_t count, size_t *nearest,
                        size_t room)
{
    size_t *scores = memory_new(count, sizeof *scores);
    size_t found = 0;

    for (size_t i = 0; i < count; i++) {
        if (!names[i] || !*names[i])
            continue;
        size_t place = found;

        scores[i] = remoteness(typed, names[i]);
        for (; place && scores[nearest[place - 1]] > scores[i]; place--) {
            if (place < room)
                nearest[place] = nearest[place - 1];
        }
        if (place < room)
            nearest[place] = i;
        found = SMALLER(found + 1, room);
    }
    free(scores);
    return found;
}
