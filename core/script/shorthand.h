/* Short words for the files that hold tables of members. */
#ifndef CORE_SCRIPT_SHORTHAND_H
#define CORE_SCRIPT_SHORTHAND_H

#include "core/script/host.h"

#define UNDEFINED SCRIPT_TYPE(SCRIPT_UNDEFINED)
#define BOOLEAN SCRIPT_TYPE(SCRIPT_BOOLEAN)
#define NUMBER SCRIPT_TYPE(SCRIPT_NUMBER)
#define STRING SCRIPT_TYPE(SCRIPT_STRING)
#define ARRAY SCRIPT_TYPE(SCRIPT_ARRAY)
#define GLOBAL SCRIPT_TYPE(SCRIPT_GLOBAL)
#define MATH SCRIPT_TYPE(SCRIPT_MATH)
#define NUMBER_CLASS SCRIPT_TYPE(SCRIPT_NUMBER_CLASS)
#define CONSOLE SCRIPT_TYPE(SCRIPT_CONSOLE)

#define GETTER SCRIPT_GETTER
#define SETTER SCRIPT_SETTER
#define METHOD SCRIPT_METHOD
#define CONSTANT (SCRIPT_GETTER | SCRIPT_FIXED)
#define FUNCTION (SCRIPT_METHOD | SCRIPT_STATIC)

#define FIRST script_argument(call, 0)
#define NUMBER_AT(index) script_number_argument(call, index)

/*
 * Most members are one expression of `call`. A list of X(owner, name, flags, gives, expression),
 * whose owner is one word, makes their functions with SCRIPT_DEFINE and their rows with SCRIPT_ROW.
 * The expression is a value, or a C number that stands for a boolean if that is what it gives.
 */
#define SCRIPT_DEFINE(owner, name, flags, gives, expression)                  \
    static struct script_value owner##_##name(const struct script_call *call) \
    {                                                                         \
        (void)call;                                                           \
        return SCRIPT_WRAP(gives, expression);                                \
    }
#define SCRIPT_ROW(owner, name, flags, gives, expression) \
    { #name, owner, flags, gives, owner##_##name, 0 },
/* clang-format off */
#define SCRIPT_WRAP(type, expression) \
    _Generic(expression, struct script_value: script_as_is, default: script_as)(type, expression)
/* clang-format on */

static inline struct script_value script_as(script_type type, double number)
{
    return type == SCRIPT_TYPE(SCRIPT_BOOLEAN) ? script_boolean(number != 0)
                                               : script_number(number);
}

static inline struct script_value script_as_is(script_type type, struct script_value value)
{
    (void)type;
    return value;
}

#endif
