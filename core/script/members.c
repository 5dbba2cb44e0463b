/* Reading, writing and calling the members of a value while a script runs. */
#include "core/script/program.h"

/* What it costs to look up a name that is only known at run time. */
enum { LOOKUP_STEPS = 1000 };

/* Where an object literal keeps the value for a key, or NULL. */
static struct script_value *find_entry(struct script_vm *vm, struct script_value object,
                                       struct script_span key)
{
    if (object.kind != SCRIPT_OBJECT || !script_spend(vm, object.list->count))
        return NULL;
    /* Of two with one key, the later counts. */
    for (uint32_t end = object.list->count & ~1U; end > 0; end -= 2) {
        if (script_same(script_text(object.list->items[end - 2]), key))
            return &object.list->items[end - 1];
    }
    return NULL;
}

static void put_entry(struct script_vm *vm, struct script_value object, struct script_span key,
                      struct script_value value)
{
    struct script_value *entry = find_entry(vm, object, key);

    if (entry) {
        *entry = value;
        return;
    }
    script_push(vm, object, script_string(key));
    script_push(vm, object, value);
}

struct script_value script_get(struct script_vm *vm, struct script_value object,
                               const struct script_selector *selector)
{
    script_type kind = SCRIPT_TYPE(object.kind);
    const struct script_member *member = script_find(selector, kind, SCRIPT_GETTER);

    if (member)
        return script_call_native(vm, member, object, NULL, 0);
    if (script_is_nullish(object))
        return script_stop(vm, SCRIPT_THREW);
    const struct script_value *entry = find_entry(vm, object, selector->name);

    if (entry)
        return *entry;
    member = script_find(selector, kind, SCRIPT_METHOD);
    if (member)
        return script_object(SCRIPT_NATIVE, 0, member);
    return selector->stock & kind ? script_stop(vm, SCRIPT_BEYOND) : script_undefined();
}

void script_set(struct script_vm *vm, struct script_value object,
                const struct script_selector *selector, struct script_value value)
{
    script_type kind = SCRIPT_TYPE(object.kind);
    const struct script_member *member = script_find(selector, kind, SCRIPT_SETTER);

    if (member)
        script_call_native(vm, member, object, &value, 1);
    else if (script_is_nullish(object))
        script_stop(vm, SCRIPT_THREW);
    else if (object.kind == SCRIPT_OBJECT)
        put_entry(vm, object, selector->name, value);
    else if (object.kind > SCRIPT_STRING && !script_find(selector, kind, SCRIPT_FIXED))
        script_stop(vm, SCRIPT_BEYOND);
}

/* Whether the code from there on asks only if the top of the stack is true. */
static bool only_tests(const struct script_vm *vm, const struct script_instruction *next)
{
    while (next->opcode == OP_SHORT_CIRCUIT && next->count != SCRIPT_COALESCE)
        next = &vm->program->code[next->operand];
    return next->opcode == OP_JUMP_IF_FALSE || next->opcode == OP_JUMP_IF_TRUE ||
           next->opcode == OP_NOT;
}

struct script_value script_get_index(struct script_vm *vm, struct script_value object,
                                     struct script_value key, const struct script_selector *indexer,
                                     const struct script_instruction *next)
{
    int32_t index = script_to_index(key);
    const struct script_member *member =
        script_find(indexer, SCRIPT_TYPE(object.kind), SCRIPT_GETTER);
    struct script_selector selector;

    if (script_is_nullish(object))
        return script_stop(vm, SCRIPT_THREW);
    if (member && member->flags & SCRIPT_ONLY_TRUTH && !only_tests(vm, next))
        script_doubt(vm);
    if (member && index >= 0)
        return script_call_native(vm, member, object, &key, 1);
    if (object.kind == SCRIPT_OBJECT) {
        const struct script_value *entry = find_entry(vm, object, script_to_text(vm, key));

        if (entry || key.kind != SCRIPT_STRING)
            return entry ? *entry : script_undefined();
    }
    if (key.kind < SCRIPT_STRING || index >= 0)
        return script_undefined();
    if (key.kind != SCRIPT_STRING || !script_spend(vm, LOOKUP_STEPS))
        return script_stop(vm, SCRIPT_BEYOND);
    script_select(vm->program->host, script_text(key), &selector);
    /* The compiler must see every method by name, to know what a script can do. */
    if (script_find(&selector, SCRIPT_TYPE(object.kind), SCRIPT_METHOD))
        return script_stop(vm, SCRIPT_BEYOND);
    return script_get(vm, object, &selector);
}

void script_set_index(struct script_vm *vm, struct script_value object, struct script_value key,
                      const struct script_selector *indexer, struct script_value value)
{
    const struct script_member *member =
        script_find(indexer, SCRIPT_TYPE(object.kind), SCRIPT_SETTER);

    if (member && script_to_index(key) >= 0)
        script_call_native(vm, member, object, (struct script_value[]){ key, value }, 2);
    else if (object.kind == SCRIPT_OBJECT)
        put_entry(vm, object, script_to_text(vm, key), value);
    else
        script_stop(vm, script_is_nullish(object) ? SCRIPT_THREW : SCRIPT_BEYOND);
}

struct script_value script_call_member(struct script_vm *vm, struct script_value object,
                                       const struct script_selector *selector,
                                       const struct script_value *arguments, uint32_t count)
{
    const struct script_member *member =
        script_find(selector, SCRIPT_TYPE(object.kind), SCRIPT_METHOD);

    if (member)
        return script_call_native(vm, member, object, arguments, count);
    struct script_value function = script_get(vm, object, selector);

    if (function.kind == SCRIPT_UNDEFINED)
        return script_stop(vm, SCRIPT_MISSED);
    return script_invoke(vm, function, object, arguments, count);
}
