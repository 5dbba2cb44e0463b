#include "core/script/lexer.h"
#include "core/script/program.h"

enum { BYTES_A_STEP = 64 };

struct script_value script_stop(struct script_vm *vm, enum script_end end)
{
    if (vm->end == SCRIPT_COMPLETED)
        vm->end = end;
    return script_undefined();
}

void script_doubt(struct script_vm *vm)
{
    vm->is_in_doubt = true;
}

bool script_stopped(const struct script_vm *vm)
{
    return vm->end != SCRIPT_COMPLETED;
}

bool script_spend(struct script_vm *vm, size_t steps)
{
    if (vm->steps_left < 0 || steps > (size_t)vm->steps_left)
        script_stop(vm, SCRIPT_EXHAUSTED);
    else
        vm->steps_left -= (int32_t)steps;
    return !script_stopped(vm);
}

void *script_allocate(struct script_vm *vm, size_t size)
{
    size_t unit = alignof(struct script_value);
    char *memory = vm->heap + vm->heap_used;

    if (size > SCRIPT_HEAP_SIZE - vm->heap_used) {
        script_stop(vm, SCRIPT_BEYOND);
        return NULL;
    }
    vm->heap_used += (size + unit - 1) / unit * unit;
    return memory;
}

struct script_value script_array(struct script_vm *vm)
{
    struct script_list *list = script_allocate(vm, sizeof *list);

    list = list ? list : &vm->no_list;
    *list = (struct script_list){ 0 };
    return (struct script_value){ .kind = SCRIPT_ARRAY, .list = list };
}

void script_push(struct script_vm *vm, struct script_value array, struct script_value item)
{
    struct script_list *list = array.list;

    if (list->count == list->room) {
        uint32_t room = list->room ? 2 * list->room : 4;
        struct script_value *items = script_allocate(vm, room * sizeof *items);

        if (!items)
            return;
        for (uint32_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
        list->items = items;
        list->room = room;
    }
    list->items[list->count++] = item;
}

struct script_span script_concatenate(struct script_vm *vm, struct script_span left,
                                      struct script_span right)
{
    char *text = script_allocate(vm, (size_t)left.length + right.length);

    if (!text)
        return script_span("");
    memcpy(text, left.text, left.length);
    memcpy(text + left.length, right.text, right.length);
    return (struct script_span){ text, left.length + right.length };
}

struct script_span script_join(struct script_vm *vm, const struct script_list *list,
                               struct script_span separator)
{
    struct script_span text = script_span("");

    /* An array can hold itself. */
    if (++vm->depth > SCRIPT_CALL_LIMIT)
        script_stop(vm, SCRIPT_BEYOND);
    for (uint32_t i = 0; i < list->count && script_spend(vm, 1); i++) {
        if (i)
            text = script_concatenate(vm, text, separator);
        if (!script_is_nullish(list->items[i]))
            text = script_concatenate(vm, text, script_to_text(vm, list->items[i]));
    }
    vm->depth--;
    return text;
}

struct script_span script_to_text(struct script_vm *vm, struct script_value value)
{
    char digits[NUMBER_TEXT_SIZE];

    switch (value.kind) {
    case SCRIPT_UNDEFINED:
        return script_span("undefined");
    case SCRIPT_NULL:
        return script_span("null");
    case SCRIPT_BOOLEAN:
        return script_span(script_is_truthy(value) ? "true" : "false");
    case SCRIPT_NUMBER:
        number_to_text(value.number, digits);
        script_spend(vm, NUMBER_TEXT_SIZE);
        return script_concatenate(vm, script_span(digits), script_span(""));
    case SCRIPT_STRING:
        return script_text(value);
    case SCRIPT_ARRAY:
        return script_join(vm, value.list, script_span(","));
    default:
        /* It may be a function, have a toString() of its own, or be an array to the engine. */
        script_doubt(vm);
        return script_span("[object Object]");
    }
}

double script_text_to_number(struct script_span text)
{
    text = script_trim(text);
    int radix = script_radix_prefix(text);
    bool negative = text.length && *text.text == '-';
    uint32_t skipped = radix ? 2 : negative || (text.length && *text.text == '+');
    struct script_span digits = { text.text + skipped, text.length - skipped };
    double value = INFINITY;

    if (!digits.length)
        return text.length ? NAN : 0;
    if (radix)
        return script_scan_digits(digits, radix, &value) == digits.length ? value : NAN;
    if (!script_is(digits, "Infinity") && script_scan_decimal(digits, &value) != digits.length)
        return NAN;
    return negative ? -value : value;
}

double script_convert_to_number(struct script_vm *vm, struct script_value value)
{
    if (value.kind == SCRIPT_BOOLEAN || value.kind == SCRIPT_NUMBER)
        return value.number;
    if (script_is_nullish(value) || value.kind == SCRIPT_FUNCTION || value.kind == SCRIPT_NATIVE)
        return value.kind == SCRIPT_NULL ? 0 : NAN;
    struct script_span text = script_to_text(vm, value);

    return script_spend(vm, text.length) ? script_text_to_number(text) : NAN;
}

int32_t script_to_index(struct script_value key)
{
    double index = key.kind == SCRIPT_NUMBER ? key.number : -1;

    if (key.kind == SCRIPT_STRING &&
        (!key.id || key.id > NUMBER_TEXT_SIZE || (key.id > 1 && *key.text == '0') ||
         script_scan_digits(script_text(key), 10, &index) != (size_t)key.id))
        return -1;
    return index >= 0 && index <= INT32_MAX && index == (int32_t)index ? (int32_t)index : -1;
}

bool script_identical(struct script_value left, struct script_value right)
{
    if (left.kind != right.kind)
        return false;
    if (left.kind == SCRIPT_BOOLEAN || left.kind == SCRIPT_NUMBER)
        return left.number == right.number;
    if (left.kind == SCRIPT_STRING)
        return script_same(script_text(left), script_text(right));
    return left.id == right.id && left.object == right.object;
}

int script_compare_texts(struct script_span left, struct script_span right)
{
    int order =
        memcmp(left.text, right.text, left.length < right.length ? left.length : right.length);

    return order ? order : (left.length > right.length) - (left.length < right.length);
}

static struct script_value to_primitive(struct script_vm *vm, struct script_value value)
{
    return value.kind > SCRIPT_STRING ? script_string(script_to_text(vm, value)) : value;
}

static bool loosely_equal(struct script_vm *vm, struct script_value left, struct script_value right)
{
    if (script_is_nullish(left) || script_is_nullish(right))
        return script_is_nullish(left) && script_is_nullish(right);
    if (left.kind > SCRIPT_STRING && right.kind > SCRIPT_STRING)
        return script_identical(left, right);
    left = to_primitive(vm, left);
    right = to_primitive(vm, right);
    if (left.kind == right.kind)
        return script_identical(left, right);
    return script_to_number(vm, left) == script_to_number(vm, right);
}

struct script_value script_operate(struct script_vm *vm, enum script_operator operation,
                                   struct script_value left, struct script_value right)
{
    if (left.kind == SCRIPT_STRING)
        script_spend(vm, (size_t)left.id / BYTES_A_STEP);
    if (operation >= SCRIPT_IDENTICAL)
        return script_boolean(script_identical(left, right) == (operation == SCRIPT_IDENTICAL));
    if (operation >= SCRIPT_EQUAL)
        return script_boolean(loosely_equal(vm, left, right) == (operation == SCRIPT_EQUAL));
    left = to_primitive(vm, left);
    right = to_primitive(vm, right);
    if (operation == SCRIPT_ADD && (left.kind == SCRIPT_STRING || right.kind == SCRIPT_STRING))
        return script_string(
            script_concatenate(vm, script_to_text(vm, left), script_to_text(vm, right)));
    if (operation >= SCRIPT_LESS && left.kind == SCRIPT_STRING && right.kind == SCRIPT_STRING) {
        left = script_number(script_compare_texts(script_text(left), script_text(right)));
        right = script_number(0);
    }
    double result =
        script_calculate(operation, script_to_number(vm, left), script_to_number(vm, right));

    return operation < SCRIPT_LESS ? script_number(result) : script_boolean(result != 0);
}
