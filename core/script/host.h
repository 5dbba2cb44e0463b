/* How a game engine gives names to its scripts. */
#ifndef CORE_SCRIPT_HOST_H
#define CORE_SCRIPT_HOST_H

#include "core/script/value.h"

/*
 * A type is the set of kinds that an expression may have. If it has SCRIPT_ARRAY, and is not
 * SCRIPT_ANY, the other kinds are those of its items. Types decide findings, never results.
 */
typedef uint64_t script_type;

#define SCRIPT_TYPE(kind) (UINT64_C(1) << (kind))
#define SCRIPT_ANY UINT64_MAX
#define SCRIPT_ARRAY_OF(type) (SCRIPT_TYPE(SCRIPT_ARRAY) | (type))
#define SCRIPT_ANY_ARRAY (SCRIPT_ANY & ~SCRIPT_TYPE(SCRIPT_UNSET))

enum script_flag {
    /* A member is one of these three. */
    SCRIPT_GETTER = 1 << 0,
    SCRIPT_METHOD = 1 << 1,
    SCRIPT_SETTER = 1 << 2, /* Gets the value as its last argument. */

    SCRIPT_FIXED = 1 << 3,        /* The engine ignores assignments to it. */
    SCRIPT_STATIC = 1 << 4,       /* It has no use for `this`. */
    SCRIPT_CALLS_BACK = 1 << 5,   /* It may call its arguments, and does not keep them. */
    SCRIPT_KEEPS_NAN = 1 << 6,    /* It gives NaN if any argument is. */
    SCRIPT_ONLY_TRUTH = 1 << 7,   /* Of what an index gives, only whether it is true is modelled. */
    SCRIPT_ONLY_NUMBERS = 1 << 8, /* It can store nothing but a number, its last argument. */

    /* What using it enables a script to do. */
    SCRIPT_DRAWS = 1 << 9,
    SCRIPT_HAS_EFFECTS = 1 << 10,
    SCRIPT_WRITES_GLOBALS = 1 << 11,

    SCRIPT_HOST_FLAG = 1 << 12, /* This and those above it are the host's. */
};

struct script_call {
    struct script_vm *vm;
    void *host;
    const struct script_member *member;
    struct script_value self;
    const struct script_value *arguments;
    uint32_t count;
};

typedef struct script_value script_native(const struct script_call *call);

/* A property or a method. One named "[]" answers for keys that are indexes, its first argument. */
struct script_member {
    const char *names; /* Separated by spaces. NULL ends a table. */
    script_type owners;
    uint32_t flags;
    script_type gives;
    script_native *run;
    int32_t detail; /* For a function that serves several members. */
};

/* Names that the real engine has, whether or not a member implements them. */
struct script_stock {
    script_type owners;
    uint32_t flags;
    const char *names; /* Separated by spaces. NULL ends a table. */
};

enum script_binding {
    SCRIPT_MUTABLE,
    SCRIPT_CONSTANT,
    SCRIPT_PENDING, /* A constant that is still waiting for its value. */
    SCRIPT_WATCHED, /* The engine would read it afterwards, so assigning to it is unsupported. */
};

/* A variable in the code around the script. */
struct script_variable {
    const char *name;
    script_type type;
    enum script_binding binding;
};

struct script_host {
    const struct script_member *const *tables; /* Ends in NULL. */
    const struct script_stock *stock;
    uint32_t absent;               /* Members and stock with one of these flags do not exist. */
    const char *const *kind_names; /* From SCRIPT_HOST_KINDS on: "an enemy". */
    const struct script_variable *variables; /* The first one is `this`. */
    uint32_t variable_count;

    /* Undeclared variables, by a hash of the name that never changes. SCRIPT_UNSET is absence. */
    struct script_value (*load_global)(struct script_vm *vm, void *host, uint32_t hash);
    void (*store_global)(void *host, uint32_t hash, struct script_value value);
};

static inline struct script_value script_argument(const struct script_call *call, uint32_t index)
{
    return index < call->count ? call->arguments[index] : script_undefined();
}

static inline double script_number_argument(const struct script_call *call, uint32_t index)
{
    return script_to_number(call->vm, script_argument(call, index));
}

script_native script_do_nothing;
/* Gives the one object of the kind in `detail`. */
script_native script_singleton;
/* For hosts that have other names for them. */
script_native script_array_includes, script_array_slice, script_string_includes;

#endif
