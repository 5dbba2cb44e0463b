/*
 * Arrays that the host lends, such as a battler's states. The engine hands out the array itself and
 * the host a copy, so each copy is read again after every effect. The engine changes some arrays in
 * place and replaces others, so a change to one that the script still holds puts the run in doubt.
 */
#include "core/script/program.h"

enum { SEARCH_DEPTH = 2 };

struct script_loan {
    const struct script_member *getter; /* It takes no arguments. */
    struct script_value owner, array;
    struct script_loan *next;
};

static struct script_value run(struct script_vm *vm, const struct script_member *member,
                               struct script_value self, const struct script_value *arguments,
                               uint32_t count)
{
    return member->run(&(struct script_call){ vm, vm->host, member, self, arguments, count });
}

/* Asking twice gives the same array, as it does in the engine. */
static struct script_value lend(struct script_vm *vm, struct script_loan wanted)
{
    for (struct script_loan *loan = vm->loans; loan && script_spend(vm, 1); loan = loan->next) {
        if (loan->getter == wanted.getter && script_identical(loan->owner, wanted.owner))
            return loan->array;
    }
    struct script_loan *loan = script_allocate(vm, sizeof *loan);

    if (loan) {
        *loan = wanted;
        vm->loans = loan;
    }
    return wanted.array;
}

/* Whether `list` is among the values, or inside one. What lies too deep is taken to hold it. */
static bool holds(struct script_vm *vm, const struct script_value *values, size_t count,
                  const struct script_list *list, int depth)
{
    for (const struct script_value *at = values; count-- && script_spend(vm, 1); at++) {
        if (at->kind != SCRIPT_ARRAY && at->kind != SCRIPT_OBJECT)
            continue;
        if (at->list == list || !depth ||
            holds(vm, at->list->items, at->list->count, list, depth - 1))
            return true;
    }
    return false;
}

static bool is_held(struct script_vm *vm, const struct script_list *list)
{
    return holds(vm, vm->stack, (size_t)(vm->top - vm->stack), list, SEARCH_DEPTH) ||
           holds(vm, vm->slots, vm->program->slot_count, list, SEARCH_DEPTH) ||
           holds(vm, vm->globals, vm->program->global_count, list, SEARCH_DEPTH);
}

static bool have_same_items(const struct script_list *one, const struct script_list *other)
{
    for (uint32_t i = 0; i < one->count && i < other->count; i++) {
        if (!script_identical(one->items[i], other->items[i]))
            return false;
    }
    return one->count == other->count;
}

static void renew(struct script_vm *vm, const struct script_loan *loan)
{
    size_t heap_used = vm->heap_used;
    const struct script_list *fresh = run(vm, loan->getter, loan->owner, NULL, 0).list;

    if (have_same_items(fresh, loan->array.list)) {
        vm->heap_used = heap_used;
        return;
    }
    if (is_held(vm, loan->array.list))
        script_doubt(vm);
    *loan->array.list = *fresh;
}

struct script_value script_call_native(struct script_vm *vm, const struct script_member *member,
                                       struct script_value self,
                                       const struct script_value *arguments, uint32_t count)
{
    struct script_value value = run(vm, member, self, arguments, count);

    if (value.kind == SCRIPT_ARRAY && value.list->borrowed && self.kind >= SCRIPT_HOST_KINDS)
        return lend(vm, (struct script_loan){ member, self, value, vm->loans });
    for (const struct script_loan *loan = vm->loans;
         loan && member->flags & SCRIPT_HAS_EFFECTS && script_spend(vm, 1); loan = loan->next)
        renew(vm, loan);
    return value;
}
