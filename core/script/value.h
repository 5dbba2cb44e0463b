/* JavaScript's values, as the general machine and the functions that it calls handle them. */
#ifndef CORE_SCRIPT_VALUE_H
#define CORE_SCRIPT_VALUE_H

#include "core/script/number.h"

/* A host numbers its own kinds of object from SCRIPT_HOST_KINDS, up to 63. */
enum script_kind {
    SCRIPT_UNDEFINED,
    SCRIPT_NULL,
    SCRIPT_BOOLEAN,
    SCRIPT_NUMBER,
    SCRIPT_STRING,
    SCRIPT_ARRAY,
    SCRIPT_OBJECT,   /* A list of keys and values in turn. */
    SCRIPT_FUNCTION, /* One that the script defines. */
    SCRIPT_NATIVE,   /* A method that was read and not called. */
    SCRIPT_UNSET,    /* In a variable that has no value yet. */
    SCRIPT_NAN,      /* Only in types: a number that is sure to be NaN. */
    SCRIPT_GLOBAL,
    SCRIPT_MATH,
    SCRIPT_NUMBER_CLASS,
    SCRIPT_CONSOLE,
    SCRIPT_HOST_KINDS,
};

/* Two objects are the same if all three members are. */
struct script_value {
    uint32_t kind;
    int32_t id; /* For a string, its length in bytes. */
    union {
        const void *object;
        double number; /* Of a boolean too. */
        const char *text;
        struct script_list *list;
        const struct script_member *member;
    };
};

struct script_list {
    uint32_t count, room;
    bool borrowed; /* A copy of an array that the engine would share, so it may not change. */
    struct script_value *items;
};

enum script_end {
    SCRIPT_COMPLETED,
    SCRIPT_THREW,
    SCRIPT_MISSED,    /* It threw for lack of a name, which a plugin might have supplied. */
    SCRIPT_BEYOND,    /* It needs something that is not modelled, or more memory. */
    SCRIPT_EXHAUSTED, /* It ran out of steps. */
};

struct script_vm;

/*
 * Ends the run once the present instruction is over, so the caller goes on with something harmless,
 * such as the `undefined` that this returns. The first reason is kept.
 */
struct script_value script_stop(struct script_vm *vm, enum script_end end);
/* Lets the run go on, but marks that the engine may have done something else here. */
void script_doubt(struct script_vm *vm);
bool script_stopped(const struct script_vm *vm);
/* Counts work against the run's steps. False once the run is stopped. */
bool script_spend(struct script_vm *vm, size_t steps);
/* Memory that lasts until the run ends. NULL, with the run stopped, if there is no more. */
void *script_allocate(struct script_vm *vm, size_t size);

/* Calls a function value. */
struct script_value script_invoke(struct script_vm *vm, struct script_value function,
                                  struct script_value self, const struct script_value *arguments,
                                  uint32_t count);

static inline struct script_value script_object(uint32_t kind, int32_t id, const void *object)
{
    return (struct script_value){ .kind = kind, .id = id, .object = object };
}

static inline struct script_value script_undefined(void)
{
    return script_object(SCRIPT_UNDEFINED, 0, NULL);
}

static inline struct script_value script_null(void)
{
    return script_object(SCRIPT_NULL, 0, NULL);
}

static inline struct script_value script_number(double number)
{
    return (struct script_value){ .kind = SCRIPT_NUMBER, .number = number };
}

static inline struct script_value script_boolean(bool truth)
{
    return (struct script_value){ .kind = SCRIPT_BOOLEAN, .number = truth };
}

/* The text must outlive the run. */
static inline struct script_value script_string(struct script_span text)
{
    return script_object(SCRIPT_STRING, (int32_t)text.length, text.text);
}

static inline struct script_span script_text(struct script_value string)
{
    return (struct script_span){ string.text, (uint32_t)string.id };
}

static inline bool script_is_nullish(struct script_value value)
{
    return value.kind <= SCRIPT_NULL;
}

static inline bool script_is_truthy(struct script_value value)
{
    if (value.kind == SCRIPT_BOOLEAN || value.kind == SCRIPT_NUMBER)
        return script_is_true(value.number);
    return value.kind == SCRIPT_STRING ? value.id != 0 : !script_is_nullish(value);
}

double script_text_to_number(struct script_span text);
double script_convert_to_number(struct script_vm *vm, struct script_value value);

static inline double script_to_number(struct script_vm *vm, struct script_value value)
{
    return value.kind == SCRIPT_NUMBER ? value.number : script_convert_to_number(vm, value);
}

struct script_span script_to_text(struct script_vm *vm, struct script_value value);
/* The array index that a key stands for, or -1. */
int32_t script_to_index(struct script_value key);

struct script_span script_concatenate(struct script_vm *vm, struct script_span left,
                                      struct script_span right);
struct script_span script_join(struct script_vm *vm, const struct script_list *list,
                               struct script_span separator);
/* Below, at or above 0. */
int script_compare_texts(struct script_span left, struct script_span right);

bool script_identical(struct script_value left, struct script_value right);
/* Any operator before SCRIPT_AND. */
struct script_value script_operate(struct script_vm *vm, enum script_operator operation,
                                   struct script_value left, struct script_value right);

/* Always an array, even when memory has run out. */
struct script_value script_array(struct script_vm *vm);
void script_push(struct script_vm *vm, struct script_value array, struct script_value item);

#endif
