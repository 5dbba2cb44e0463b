/* The general machine: one dispatch loop over a stack of tagged values. */
#include "core/script/program.h"

/* The analyser cannot know that the compiler pushes every value that an instruction takes. */
/* NOLINTBEGIN(clang-analyzer-core.*) */

static struct script_value execute(struct script_vm *vm, uint32_t next);

static struct script_value unset(void)
{
    return script_object(SCRIPT_UNSET, 0, NULL);
}

static struct script_value call_function(struct script_vm *vm,
                                         const struct script_function *function,
                                         struct script_value self,
                                         const struct script_value *arguments, uint32_t count)
{
    struct script_value *slots = &vm->slots[function->first_slot], *saved = vm->top;
    uint32_t slot_count = function->end_slot - function->first_slot;

    if (vm->depth >= SCRIPT_CALL_LIMIT || slot_count >= vm->stack + SCRIPT_STACK_SIZE - saved)
        return script_stop(vm, SCRIPT_BEYOND);
    if (!script_spend(vm, slot_count))
        return script_undefined();
    for (uint32_t i = 0; i < slot_count; i++) {
        saved[i] = slots[i];
        slots[i] = unset();
    }
    slots[0] = self;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        slots[1 + i] = i < count ? arguments[i] : script_undefined();
    vm->top += slot_count;
    vm->depth++;
    struct script_value result = execute(vm, function->entry);

    vm->depth--;
    vm->top = saved;
    memcpy(slots, saved, slot_count * sizeof *slots);
    return result;
}

struct script_value script_invoke(struct script_vm *vm, struct script_value function,
                                  struct script_value self, const struct script_value *arguments,
                                  uint32_t count)
{
    if (function.kind == SCRIPT_FUNCTION)
        return call_function(vm, function.object, self, arguments, count);
    if (function.kind == SCRIPT_NUMBER_CLASS)
        return script_number(count ? script_to_number(vm, arguments[0]) : 0);
    if (function.kind != SCRIPT_NATIVE)
        return script_stop(vm, SCRIPT_THREW);
    if (!(function.member->flags & SCRIPT_STATIC))
        return script_stop(vm, SCRIPT_BEYOND);
    return script_call_native(vm, function.member, self, arguments, count);
}

/* Returns the new top of the stack. */
static struct script_value *call(struct script_vm *vm, struct script_instruction instruction,
                                 struct script_value *top)
{
    bool spread = instruction.count == SCRIPT_SPREAD;
    struct script_value *callee = top - 1 - (spread ? 1 : instruction.count);
    const struct script_value *arguments = spread ? callee[1].list->items : callee + 1;
    uint32_t count = spread ? callee[1].list->count : instruction.count;

    vm->top = top;
    if (instruction.opcode == OP_CALL)
        *callee = script_invoke(vm, *callee, script_undefined(), arguments, count);
    else
        *callee = script_call_member(vm, *callee, &vm->program->selectors[instruction.operand],
                                     arguments, count);
    return callee + 1;
}

static struct script_value load_global(struct script_vm *vm, struct script_instruction instruction)
{
    const struct script_program *program = vm->program;
    struct script_value value = vm->globals[instruction.operand];

    if (value.kind == SCRIPT_UNSET)
        value = program->host->load_global(vm, vm->host, program->globals[instruction.operand]);
    if (value.kind != SCRIPT_UNSET)
        return value;
    return instruction.count ? script_undefined() : script_stop(vm, SCRIPT_MISSED);
}

static void store_global(struct script_vm *vm, uint32_t global, struct script_value value)
{
    vm->globals[global] = value;
    vm->program->host->store_global(vm->host, vm->program->globals[global], value);
}

static struct script_value type_of(struct script_value value)
{
    static const char *const names[SCRIPT_HOST_KINDS] = {
        [SCRIPT_UNDEFINED] = "undefined",   [SCRIPT_BOOLEAN] = "boolean",
        [SCRIPT_NUMBER] = "number",         [SCRIPT_STRING] = "string",
        [SCRIPT_FUNCTION] = "function",     [SCRIPT_NATIVE] = "function",
        [SCRIPT_NUMBER_CLASS] = "function",
    };
    const char *name = value.kind < SCRIPT_HOST_KINDS ? names[value.kind] : NULL;

    return script_string(script_span(name ? name : "object"));
}

static bool is_iterable(struct script_vm *vm, struct script_value value)
{
    if (value.kind != SCRIPT_ARRAY)
        script_stop(vm, value.kind < SCRIPT_STRING ? SCRIPT_THREW : SCRIPT_BEYOND);
    return value.kind == SCRIPT_ARRAY;
}

static void append_all(struct script_vm *vm, struct script_value list, struct script_value array)
{
    if (!is_iterable(vm, array))
        return;
    for (uint32_t i = 0; i < array.list->count && script_spend(vm, 1); i++)
        script_push(vm, list, array.list->items[i]);
}

static bool short_circuits(enum script_operator operation, struct script_value left)
{
    if (operation == SCRIPT_COALESCE)
        return !script_is_nullish(left);
    return script_is_truthy(left) == (operation == SCRIPT_OR);
}

static inline struct script_value operate(struct script_vm *vm, enum script_operator operation,
                                          struct script_value left, struct script_value right)
{
    if (left.kind != SCRIPT_NUMBER || right.kind != SCRIPT_NUMBER)
        return script_operate(vm, operation, left, right);
    if (operation == SCRIPT_MULTIPLY)
        return script_number(left.number * right.number);
    if (operation == SCRIPT_ADD)
        return script_number(left.number + right.number);
    double result = script_calculate(operation, left.number, right.number);

    return operation < SCRIPT_LESS ? script_number(result) : script_boolean(result != 0);
}

static void stop_if(struct script_vm *vm, bool condition, enum script_end end)
{
    if (condition)
        script_stop(vm, end);
}

/* Runs from `next` until the code returns or the run is stopped. */
/* NOLINTNEXTLINE(readability-function-size): one case for each instruction */
static struct script_value execute(struct script_vm *vm, uint32_t next)
{
    const struct script_program *program = vm->program;
    const struct script_selector *selectors = program->selectors;
    struct script_value *top = vm->top;

    while (vm->end == SCRIPT_COMPLETED) {
        struct script_instruction instruction = program->code[next++];
        uint32_t operand = instruction.operand;

        if (--vm->steps_left < 0 || top == vm->stack + SCRIPT_STACK_SIZE) {
            script_stop(vm, vm->steps_left < 0 ? SCRIPT_EXHAUSTED : SCRIPT_BEYOND);
            break;
        }
        switch ((enum script_opcode)instruction.opcode) {
        case OP_CONSTANT:
            *top++ = program->constants[operand];
            break;
        case OP_POP:
            top--;
            break;
        case OP_LOAD:
            *top++ = vm->slots[operand];
            stop_if(vm, top[-1].kind == SCRIPT_UNSET, SCRIPT_THREW);
            break;
        case OP_ASSIGN:
            stop_if(vm, vm->slots[operand].kind == SCRIPT_UNSET, SCRIPT_THREW);
            vm->slots[operand] = top[-1];
            break;
        case OP_DEFINE:
            vm->slots[operand] = *--top;
            break;
        case OP_LOAD_GLOBAL:
            *top++ = load_global(vm, instruction);
            break;
        case OP_STORE_GLOBAL:
            store_global(vm, operand, top[-1]);
            break;
        case OP_GET:
            top[-1] = script_get(vm, top[-1], &selectors[operand]);
            break;
        case OP_SET:
            vm->top = --top;
            script_set(vm, top[0], &selectors[operand], top[-1]);
            break;
        case OP_GET_INDEX:
            top--;
            top[-1] =
                script_get_index(vm, top[-1], top[0], &selectors[operand], &program->code[next]);
            break;
        case OP_SET_INDEX:
            vm->top = top -= 2;
            script_set_index(vm, top[0], top[1], &selectors[operand], top[-1]);
            break;
        case OP_REQUIRE:
            stop_if(vm, script_is_nullish(top[-1]), SCRIPT_THREW);
            break;
        case OP_CALL_MEMBER:
        case OP_CALL:
            top = call(vm, instruction, top);
            break;
        case OP_OPERATE:
            top--;
            top[-1] = operate(vm, instruction.count, top[-1], top[0]);
            break;
        case OP_NOT:
            top[-1] = script_boolean(!script_is_truthy(top[-1]));
            break;
        case OP_TYPEOF:
            top[-1] = type_of(top[-1]);
            break;
        case OP_LIST:
            *top = script_array(vm);
            top++->kind = operand;
            break;
        case OP_APPEND:
            top--;
            script_push(vm, top[-1], top[0]);
            break;
        case OP_APPEND_ALL:
            top--;
            append_all(vm, top[-1], top[0]);
            break;
        case OP_ITERABLE:
            is_iterable(vm, top[-1]);
            break;
        case OP_THIS:
            stop_if(vm, top[-1].kind <= SCRIPT_STRING, SCRIPT_BEYOND);
            break;
        case OP_JUMP:
            next = operand;
            break;
        case OP_JUMP_IF_FALSE:
            next = script_is_truthy(*--top) ? next : operand;
            break;
        case OP_JUMP_IF_TRUE:
            next = script_is_truthy(*--top) ? operand : next;
            break;
        case OP_SHORT_CIRCUIT:
            if (short_circuits(instruction.count, top[-1]))
                next = operand;
            else
                top--;
            break;
        case OP_CUT_CHAIN:
            if (script_is_nullish(top[-1])) {
                top[-1] = script_undefined();
                next = operand;
            }
            break;
        case OP_NEXT:
            top -= 2;
            if (top[1].number < top[0].list->count) {
                top[0] = top[0].list->items[(size_t)top[1].number];
                top++;
            } else {
                next = operand;
            }
            break;
        case OP_COMPLETE:
            vm->completion = *--top;
            break;
        case OP_STOP:
            script_stop(vm, operand);
            break;
        case OP_RETURN:
            return top[-1];
        }
    }
    vm->stopped_at = next - 1;
    return script_undefined();
}

/* NOLINTEND(clang-analyzer-core.*) */

static void prepare(struct script_vm *vm, const struct script_program *program, void *host,
                    const struct script_value *variables)
{
    const struct script_host *around = program->host;

    vm->program = program;
    vm->host = host;
    vm->steps_left = SCRIPT_STEP_LIMIT;
    vm->depth = 0;
    vm->is_in_doubt = false;
    vm->loans = NULL;
    vm->heap_used = 0;
    for (uint32_t i = 0; i < program->slot_count; i++)
        vm->slots[i] = i < around->variable_count ? variables[i] : unset();
    for (uint32_t i = 0; i < program->global_count; i++)
        vm->globals[i] = unset();
}

/* Where to go on after the statement that stopped, or 0 if it cannot be skipped. */
static uint32_t find_resumption(const struct script_vm *vm)
{
    for (uint32_t i = 0; i < vm->program->skippable_count; i++) {
        struct script_range range = vm->program->skippable[i];

        if (vm->stopped_at >= range.start && vm->stopped_at < range.end)
            return range.end;
    }
    return 0;
}

struct script_outcome script_run(const struct script_program *program, void *host,
                                 const struct script_value *variables, bool forgiving)
{
    struct script_outcome outcome = { 0 };
    struct script_vm vm;

    prepare(&vm, program, host, variables);
    for (uint32_t next = 0;;) {
        vm.end = SCRIPT_COMPLETED;
        vm.top = vm.stack;
        vm.completion = script_undefined();
        execute(&vm, next);
        bool missed = vm.end == SCRIPT_MISSED && forgiving;

        next = missed || vm.end == SCRIPT_BEYOND ? find_resumption(&vm) : 0;
        if (!next)
            break;
        vm.steps_left -= (int32_t)program->skippable_count / 8;
        outcome.skipped_missed |= missed;
        outcome.skipped_beyond |= !missed;
    }
    outcome.is_number = vm.completion.kind == SCRIPT_NUMBER;
    outcome.truthy = script_is_truthy(vm.completion);
    outcome.is_in_doubt = vm.is_in_doubt;
    outcome.number = script_to_number(&vm, vm.completion);
    outcome.is_number_in_doubt = vm.is_in_doubt;
    outcome.end = vm.end;
    outcome.steps = (uint32_t)(SCRIPT_STEP_LIMIT - vm.steps_left);
    return outcome;
}
