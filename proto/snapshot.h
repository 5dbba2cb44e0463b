/*
 * Stores a struct as JSON, by the names of its fields, so that what is stored does not depend on
 * the struct's layout. Zeros are left out: a field added later reads as 0 from an older snapshot.
 * A name in a table of fields is part of the storage format; keep it when a member is renamed.
 */
#ifndef PROTO_SNAPSHOT_H
#define PROTO_SNAPSHOT_H

#include "proto/reader.h"
#include "proto/writer.h"

enum field_type { FIELD_BOOL, FIELD_SIGNED, FIELD_UNSIGNED, FIELD_DOUBLE, FIELD_STRUCT };

/* A table of fields ends with END_OF_FIELDS. */
struct field {
    const char *name;
    enum field_type type;
    size_t offset, size;        /* `size` is that of one item. */
    size_t count;               /* 0 for a single value. */
    const struct field *fields; /* Of a struct. */
    const char *const *words;   /* Of an enum: a name for each value, ending in NULL. */
};

/* clang-format off */
#define FIELD_TYPE(value) _Generic(value, bool: FIELD_BOOL, double: FIELD_DOUBLE, \
    uint8_t: FIELD_UNSIGNED, uint16_t: FIELD_UNSIGNED, uint32_t: FIELD_UNSIGNED, \
    uint64_t: FIELD_UNSIGNED, int8_t: FIELD_SIGNED, int16_t: FIELD_SIGNED, \
    int32_t: FIELD_SIGNED, int64_t: FIELD_SIGNED)
#define FIELD_OF(S, m) (((S *)0)->m)
#define FIELD_ONE(S, m, type, fields, words) \
    { #m, type, offsetof(S, m), sizeof FIELD_OF(S, m), 0, fields, words }
#define FIELD_MANY(S, m, type, fields, words) \
    { #m, type, offsetof(S, m), sizeof *FIELD_OF(S, m), COUNT_OF(FIELD_OF(S, m)), fields, words }

#define FIELD(S, m) FIELD_ONE(S, m, FIELD_TYPE(FIELD_OF(S, m)), NULL, NULL)
#define ARRAY_FIELD(S, m) FIELD_MANY(S, m, FIELD_TYPE(*FIELD_OF(S, m)), NULL, NULL)
#define ENUM_FIELD(S, m, words) FIELD_ONE(S, m, FIELD_UNSIGNED, NULL, words)
#define ENUM_ARRAY_FIELD(S, m, words) FIELD_MANY(S, m, FIELD_UNSIGNED, NULL, words)
#define STRUCT_FIELD(S, m, fields) FIELD_ONE(S, m, FIELD_STRUCT, fields, NULL)
#define STRUCT_ARRAY_FIELD(S, m, fields) FIELD_MANY(S, m, FIELD_STRUCT, fields, NULL)
#define END_OF_FIELDS { NULL, FIELD_BOOL, 0, 0, 0, NULL, NULL }
/* clang-format on */

/* Writes the fields as members of an open object. */
void snapshot_write(struct writer *writer, const struct field *fields, const void *object);
/* Reads them into a zeroed struct. */
void snapshot_read(const struct node *node, const struct field *fields, void *object);

/* The same for one field, which a caller may build for an array whose length is not fixed. */
void snapshot_write_field(struct writer *writer, const struct field *field, const void *object);
/* Writes all `count` items, zeros too, so that the length is kept. */
void snapshot_write_list(struct writer *writer, const struct field *field, const void *object);
void snapshot_read_field(const struct node *node, const struct field *field, void *object);

/* For checking what was read. */

static inline bool within(int64_t value, int64_t min, int64_t max)
{
    return value >= min && value <= max;
}

/* Returns `holds`. If it does not, raises a problem that names `what`. */
bool snapshot_require(const struct node *node, bool holds, const char *what);
/* Raises a problem at the first signed integer that is further from 0 than `limit`. */
void snapshot_limit(const struct node *node, const struct field *fields, const void *object,
                    int64_t limit);

#endif
