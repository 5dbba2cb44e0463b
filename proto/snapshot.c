#include "proto/snapshot.h"

#include <math.h>
#include <stdlib.h>

union integer {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
};

/* A uint64_t travels as the int64_t with the same bits, which is all that jansson can hold. */
static inline int64_t load_integer(const struct field *field, const char *at)
{
    bool is_signed = field->type == FIELD_SIGNED;
    union integer value;

    switch (field->size) {
    case 1:
        memcpy(&value, at, 1);
        return is_signed ? (int64_t)value.i8 : value.u8;
    case 2:
        memcpy(&value, at, 2);
        return is_signed ? (int64_t)value.i16 : value.u16;
    case 4:
        memcpy(&value, at, 4);
        return is_signed ? (int64_t)value.i32 : value.u32;
    default:
        memcpy(&value, at, 8);
        return value.i64;
    }
}

static bool is_zero(const char *bytes, size_t size)
{
    return !*bytes && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void store_integer(const struct field *field, char *at, int64_t number)
{
    union integer value = { .i64 = number };

    if (field->size == 1)
        value.u8 = (uint8_t)number;
    else if (field->size == 2)
        value.u16 = (uint16_t)number;
    else if (field->size == 4)
        value.u32 = (uint32_t)number;
    memcpy(at, &value, field->size);
}

/* What JSON has no number for goes as text that strtod() reads. */
static void write_double(struct writer *writer, double value)
{
    if (isnan(value))
        write_text(writer, "nan");
    else if (isinf(value))
        write_text(writer, value > 0 ? "inf" : "-inf");
    else if (value == 0 && signbit(value))
        write_text(writer, "-0");
    else
        write_number(writer, value);
}

static void write_value(struct writer *writer, const struct field *field, const char *at)
{
    if (field->type == FIELD_STRUCT) {
        write_open(writer, '{');
        snapshot_write(writer, field->fields, at);
        write_close(writer, '}');
    } else if (field->type == FIELD_DOUBLE) {
        write_double(writer, *(const double *)at);
    } else if (field->type == FIELD_BOOL) {
        write_bool(writer, *at);
    } else if (field->words) {
        write_text(writer, field->words[load_integer(field, at)]);
    } else {
        write_int(writer, load_integer(field, at));
    }
}

static void write_values(struct writer *writer, const struct field *field, const char *at,
                         size_t count)
{
    write_open(writer, '[');
    for (size_t i = 0; i < count; i++)
        write_value(writer, field, at + i * field->size);
    write_close(writer, ']');
}

INLINED void snapshot_write_field(struct writer *writer, const struct field *field,
                                  const void *object)
{
    const char *at = (const char *)object + field->offset;
    size_t count = field->count;

    /* Most fields are one number, and most of those are 0. */
    if (count || field->type == FIELD_STRUCT ? is_zero(at, field->size * (count ? count : 1))
                                             : !load_integer(field, at))
        return;
    write_key(writer, field->name);
    if (!count) {
        write_value(writer, field, at);
        return;
    }
    while (is_zero(at + (count - 1) * field->size, field->size))
        count--;
    write_values(writer, field, at, count);
}

void snapshot_write_list(struct writer *writer, const struct field *field, const void *object)
{
    write_values(write_key(writer, field->name), field, (const char *)object + field->offset,
                 field->count);
}

void snapshot_write(struct writer *writer, const struct field *fields, const void *object)
{
    for (const struct field *field = fields; field->name; field++)
        snapshot_write_field(writer, field, object);
}

static void read_integer_field(const struct node *node, const struct field *field, char *at)
{
    int64_t number = field->words ? read_word(node, field->words) : json_integer_value(node->json);

    store_integer(field, at, number);
    if (!field->words && (!json_is_integer(node->json) || load_integer(field, at) != number))
        node_fail(node, PROBLEM_OUT_OF_RANGE, "%s does not fit its field", field->name);
}

static void read_value(const struct node *node, const struct field *field, char *at)
{
    if (field->type == FIELD_STRUCT)
        snapshot_read(node, field->fields, at);
    else if (field->type == FIELD_DOUBLE && json_is_string(node->json))
        *(double *)at = strtod(read_text(node), NULL);
    else if (field->type == FIELD_DOUBLE)
        *(double *)at = read_number(node, -INFINITY, INFINITY);
    else if (field->type == FIELD_BOOL)
        *(bool *)at = read_bool_or(node, false);
    else
        read_integer_field(node, field, at);
}

void snapshot_read_field(const struct node *node, const struct field *field, void *object)
{
    struct node member = node_member(node, field->name);
    char *at = (char *)object + field->offset;

    if (!member.json)
        return;
    if (!field->count) {
        read_value(&member, field, at);
        return;
    }
    for (size_t i = 0, length = read_length(&member, field->count); i < length; i++)
        read_value(ITEM(&member, i), field, at + i * field->size);
}

void snapshot_read(const struct node *node, const struct field *fields, void *object)
{
    if (!read_object(node, NULL))
        return;
    for (const struct field *field = fields; field->name; field++)
        snapshot_read_field(node, field, object);
}

bool snapshot_require(const struct node *node, bool holds, const char *what)
{
    return holds ||
           node_fail(node, PROBLEM_INVALID,
                     "the snapshot is damaged, or is of another game: look at its %s", what);
}

void snapshot_limit(const struct node *node, const struct field *fields, const void *object,
                    int64_t limit)
{
    for (const struct field *field = fields; field->name; field++) {
        const char *at = (const char *)object + field->offset;

        for (size_t i = 0; i < LARGER(field->count, 1); i++, at += field->size) {
            if (field->type == FIELD_SIGNED && !within(load_integer(field, at), -limit, limit))
                snapshot_require(node, false, field->name);
            else if (field->type == FIELD_STRUCT && !is_zero(at, field->size))
                snapshot_limit(node, field->fields, at, limit);
        }
    }
}
