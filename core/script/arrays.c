/* The methods of arrays. */
#include "core/script/names.h"
#include "core/script/shorthand.h"

enum visit { FOR_EACH, MAP, FILTER, SOME, EVERY, FIND, FIND_INDEX };

static bool may_change(const struct script_call *call)
{
    if (call->self.list->borrowed)
        script_stop(call->vm, SCRIPT_BEYOND);
    return script_spend(call->vm, call->self.list->count / 8);
}

static struct script_value item_at(const struct script_list *list, double index)
{
    return index >= 0 && index < list->count ? list->items[(size_t)index] : script_undefined();
}

static double whole_argument(const struct script_call *call, uint32_t index)
{
    double number = script_number_argument(call, index);

    return isnan(number) ? 0 : trunc(number);
}

/* An argument that counts from the end if it is negative. */
static uint32_t place_argument(const struct script_call *call, uint32_t index, uint32_t otherwise)
{
    double place = whole_argument(call, index), count = call->self.list->count;

    if (script_argument(call, index).kind == SCRIPT_UNDEFINED)
        return otherwise;
    return (uint32_t)(place < 0 ? fmax(count + place, 0) : fmin(place, count));
}

static struct script_value copy_range(const struct script_call *call, uint32_t start, uint32_t end)
{
    struct script_value copy = script_array(call->vm);

    for (uint32_t i = start; i < end && script_spend(call->vm, 1); i++)
        script_push(call->vm, copy, call->self.list->items[i]);
    return copy;
}

static struct script_value length(const struct script_call *call)
{
    return script_number(call->self.list->count);
}

static struct script_value get_item(const struct script_call *call)
{
    return item_at(call->self.list, script_to_index(call->arguments[0]));
}

static struct script_value set_item(const struct script_call *call)
{
    struct script_list *list = call->self.list;
    uint32_t index = (uint32_t)script_to_index(call->arguments[0]);

    /* Writing further out would leave holes. */
    if (list->borrowed || index > list->count)
        return script_stop(call->vm, SCRIPT_BEYOND);
    if (index == list->count)
        script_push(call->vm, call->self, call->arguments[1]);
    else
        list->items[index] = call->arguments[1];
    return script_undefined();
}

static struct script_value at(const struct script_call *call)
{
    double index = whole_argument(call, 0);

    return item_at(call->self.list, index < 0 ? index + call->self.list->count : index);
}

static bool is_nan(struct script_value value)
{
    return value.kind == SCRIPT_NUMBER && isnan(value.number);
}

static double search(const struct script_call *call, bool finds_nan)
{
    const struct script_list *list = call->self.list;
    struct script_value wanted = script_argument(call, 0);

    for (uint32_t i = place_argument(call, 1, 0); i < list->count && script_spend(call->vm, 1);
         i++) {
        if (script_identical(list->items[i], wanted) ||
            (finds_nan && is_nan(wanted) && is_nan(list->items[i])))
            return i;
    }
    return -1;
}

struct script_value script_array_includes(const struct script_call *call)
{
    return script_boolean(search(call, call->member->detail) >= 0);
}

static struct script_value index_of(const struct script_call *call)
{
    return script_number(search(call, false));
}

struct script_value script_array_slice(const struct script_call *call)
{
    return copy_range(call, place_argument(call, 0, 0),
                      place_argument(call, 1, call->self.list->count));
}

static struct script_value concat(const struct script_call *call)
{
    struct script_value result = copy_range(call, 0, call->self.list->count);

    for (uint32_t i = 0; i < call->count; i++) {
        struct script_value more = call->arguments[i];

        if (more.kind != SCRIPT_ARRAY)
            script_push(call->vm, result, more);
        for (uint32_t j = 0;
             more.kind == SCRIPT_ARRAY && j < more.list->count && script_spend(call->vm, 1); j++)
            script_push(call->vm, result, more.list->items[j]);
    }
    return result;
}

static struct script_value join(const struct script_call *call)
{
    struct script_value separator = script_argument(call, 0);

    return script_string(script_join(call->vm, call->self.list,
                                     separator.kind == SCRIPT_UNDEFINED
                                         ? script_span(",")
                                         : script_to_text(call->vm, separator)));
}

/* Replaces `removed` items at `start` with the call's arguments from `first` on. */
static void replace(const struct script_call *call, uint32_t start, uint32_t removed,
                    uint32_t first)
{
    struct script_list *list = call->self.list;
    uint32_t added = call->count > first ? call->count - first : 0;
    uint32_t tail = list->count - start - removed;

    if (!may_change(call))
        return;
    for (uint32_t i = removed; i < added; i++)
        script_push(call->vm, call->self, script_undefined());
    if (script_stopped(call->vm))
        return;
    if (tail)
        memmove(&list->items[start + added], &list->items[start + removed],
                tail * sizeof *list->items);
    for (uint32_t i = 0; i < added; i++)
        list->items[start + i] = call->arguments[first + i];
    list->count = start + added + tail;
}

/* The `detail` of these two is whether they work at the end. */
static struct script_value add_items(const struct script_call *call)
{
    replace(call, call->member->detail ? call->self.list->count : 0, 0, 0);
    return length(call);
}

static struct script_value take_item(const struct script_call *call)
{
    uint32_t count = call->self.list->count;
    uint32_t index = call->member->detail && count ? count - 1 : 0;
    struct script_value item = item_at(call->self.list, index);

    replace(call, index, count > 0, call->count);
    return item;
}

static struct script_value splice(const struct script_call *call)
{
    uint32_t start = place_argument(call, 0, 0), rest = call->self.list->count - start;
    uint32_t count =
        call->count == 1 ? rest : (uint32_t)fmin(fmax(whole_argument(call, 1), 0), rest);
    struct script_value removed = copy_range(call, start, start + count);

    replace(call, start, count, 2);
    return removed;
}

static void reverse_items(struct script_value *items, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        struct script_value item = items[i];

        items[i] = items[count - 1 - i];
        items[count - 1 - i] = item;
    }
}

static struct script_value reverse(const struct script_call *call)
{
    if (may_change(call))
        reverse_items(call->self.list->items, call->self.list->count);
    return call->self;
}

static bool has_callback(const struct script_call *call)
{
    uint32_t kind = script_argument(call, 0).kind;

    if (kind != SCRIPT_FUNCTION && kind != SCRIPT_NATIVE && kind != SCRIPT_NUMBER_CLASS)
        script_stop(call->vm, SCRIPT_THREW);
    return !script_stopped(call->vm);
}

static struct script_value visit_items(const struct script_call *call)
{
    enum visit visit = (enum visit)call->member->detail;
    const struct script_list *list = call->self.list;
    bool collects = visit == MAP || visit == FILTER;
    struct script_value result = collects ? script_array(call->vm) : script_undefined();

    if (!has_callback(call))
        return result;
    for (uint32_t i = 0, count = list->count;
         i < count && i < list->count && script_spend(call->vm, 1); i++) {
        struct script_value given[] = { list->items[i], script_number(i), call->self };
        struct script_value answer = script_invoke(
            call->vm, call->arguments[0], script_argument(call, 1), given, COUNT_OF(given));
        bool yes = script_is_truthy(answer);

        if (visit == MAP || (visit == FILTER && yes))
            script_push(call->vm, result, visit == MAP ? answer : given[0]);
        if ((visit == SOME && yes) || (visit == EVERY && !yes))
            return script_boolean(yes);
        if ((visit == FIND || visit == FIND_INDEX) && yes)
            return given[visit == FIND_INDEX];
    }
    if (visit == SOME || visit == EVERY)
        return script_boolean(visit == EVERY);
    return visit == FIND_INDEX ? script_number(-1) : result;
}

static struct script_value reduce(const struct script_call *call)
{
    const struct script_list *list = call->self.list;
    bool seeded = call->count > 1;

    if (!has_callback(call) || (!seeded && !list->count))
        return script_stop(call->vm, SCRIPT_THREW);
    struct script_value total = seeded ? call->arguments[1] : list->items[0];

    for (uint32_t i = !seeded, count = list->count;
         i < count && i < list->count && script_spend(call->vm, 1); i++) {
        struct script_value given[] = { total, list->items[i], script_number(i), call->self };

        total =
            script_invoke(call->vm, call->arguments[0], script_undefined(), given, COUNT_OF(given));
    }
    return total;
}

static bool precedes(const struct script_call *call, struct script_value one,
                     struct script_value other)
{
    struct script_vm *vm = call->vm;

    if (one.kind == SCRIPT_UNDEFINED || other.kind == SCRIPT_UNDEFINED)
        return other.kind == SCRIPT_UNDEFINED && one.kind != SCRIPT_UNDEFINED;
    if (!call->count)
        return script_compare_texts(script_to_text(vm, one), script_to_text(vm, other)) < 0;
    return script_to_number(vm, script_invoke(vm, call->arguments[0], script_undefined(),
                                              (struct script_value[]){ one, other }, 2)) < 0;
}

/* Puts the longest rising or falling start in order, and returns its length. */
static uint32_t order_first_run(const struct script_call *call, const struct script_list *list)
{
    bool falls = precedes(call, list->items[1], list->items[0]);
    uint32_t end = 2;

    while (end < list->count && precedes(call, list->items[end], list->items[end - 1]) == falls)
        end++;
    if (falls)
        reverse_items(list->items, end);
    return end;
}

/* A comparison may draw, so this asks what V8 asks of a short array, in the same order. */
static struct script_value sort(const struct script_call *call)
{
    struct script_list *copy = copy_range(call, 0, call->self.list->count).list;
    struct script_value *items = copy->items;

    if ((call->count && !has_callback(call)) || !may_change(call) || copy->count < 2)
        return call->self;
    for (uint32_t next = order_first_run(call, copy);
         next < copy->count && script_spend(call->vm, 1 + next / 8); next++) {
        struct script_value item = items[next];
        uint32_t low = 0;

        for (uint32_t high = next; low < high;) {
            uint32_t middle = low + (high - low) / 2;

            if (precedes(call, item, items[middle]))
                high = middle;
            else
                low = middle + 1;
        }
        memmove(&items[low + 1], &items[low], (next - low) * sizeof *items);
        items[low] = item;
    }
    *call->self.list = *copy;
    return call->self;
}

#define VISITOR (METHOD | SCRIPT_CALLS_BACK)

const struct script_member script_array_members[] = {
    { "length", ARRAY, GETTER, NUMBER, length, 0 },
    { "[]", ARRAY, GETTER, SCRIPT_ANY, get_item, 0 },
    { "[]", ARRAY, SETTER, SCRIPT_ANY, set_item, 0 },
    { "at", ARRAY, METHOD, SCRIPT_ANY, at, 0 },
    { "includes", ARRAY, METHOD, BOOLEAN, script_array_includes, true },
    { "indexOf", ARRAY, METHOD, NUMBER, index_of, 0 },
    { "slice", ARRAY, METHOD, ARRAY, script_array_slice, 0 },
    { "concat", ARRAY, METHOD, SCRIPT_ANY_ARRAY, concat, 0 },
    { "join", ARRAY, METHOD, STRING, join, 0 },
    { "push", ARRAY, METHOD, NUMBER, add_items, true },
    { "unshift", ARRAY, METHOD, NUMBER, add_items, false },
    { "pop", ARRAY, METHOD, SCRIPT_ANY, take_item, true },
    { "shift", ARRAY, METHOD, SCRIPT_ANY, take_item, false },
    { "splice", ARRAY, METHOD, ARRAY, splice, 0 },
    { "reverse", ARRAY, METHOD, ARRAY, reverse, 0 },
    { "sort", ARRAY, VISITOR, ARRAY, sort, 0 },
    { "reduce", ARRAY, VISITOR, SCRIPT_ANY, reduce, 0 },
    { "forEach", ARRAY, VISITOR, UNDEFINED, visit_items, FOR_EACH },
    { "map", ARRAY, VISITOR, SCRIPT_ANY_ARRAY, visit_items, MAP },
    { "filter", ARRAY, VISITOR, ARRAY, visit_items, FILTER },
    { "some", ARRAY, VISITOR, BOOLEAN, visit_items, SOME },
    { "every", ARRAY, VISITOR, BOOLEAN, visit_items, EVERY },
    { "find", ARRAY, VISITOR, SCRIPT_ANY, visit_items, FIND },
    { "findIndex", ARRAY, VISITOR, NUMBER, visit_items, FIND_INDEX },
    { 0 },
};
