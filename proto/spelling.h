/* How close a typed name is to a real one. */
#ifndef PROTO_SPELLING_H
#define PROTO_SPELLING_H

#include <stddef.h>

/* Edits between two names, ignoring case and the way Unicode composes a letter. */
size_t spelling_distance(const char *typed, const char *name);

/* Writes the indexes of up to `room` names nearest to `typed`, best first, skipping NULL and "". */
size_t spelling_nearest(const char *typed, const char *const *names, size_t count, size_t *nearest,
                        size_t room);

#endif
