/* Writes those members of one object of a state that a view wants. */
#ifndef PROTO_SHEET_H
#define PROTO_SHEET_H

#include "proto/view.h"

struct sheet {
    struct writer *writer;
    const struct view *view;
    const char *group; /* The list that the object is an entry of, or NULL for the state itself. */
};

/* Writes the key if it is wanted; the caller then writes the value. */
static inline bool put_key(const struct sheet *sheet, const char *name)
{
    return view_wants(sheet->view, sheet->group, name) && write_key(sheet->writer, name);
}

/* Also opens a list or an object, which the caller closes. */
static inline bool put_open(const struct sheet *sheet, const char *name, char bracket)
{
    return put_key(sheet, name) && (write_open(sheet->writer, bracket), true);
}

/* `type` ends the name of a function that writes a value: PUT(sheet, "hp", int, hp). */
#define PUT(sheet, name, type, ...) \
    (put_key(sheet, name) ? write_##type((sheet)->writer, __VA_ARGS__) : (void)0)

#endif
