/* The compiler's bookkeeping: code, jumps, variables and names. */
#include "core/script/compiler.h"

#include <stdlib.h>

void *compiler_append(struct growing *list, size_t size)
{
    list->items = memory_extend(list->items, list->count, 1, size);
    return (char *)list->items + size * list->count++;
}

static void *keep(struct arena *arena, struct growing *list, size_t size)
{
    void *kept = list->count ? arena_copy(arena, list->items, list->count * size) : NULL;

    free(list->items);
    return kept;
}

void compiler_emit_counted(struct compiler *c, enum script_opcode opcode, uint32_t operand,
                           uint32_t count)
{
    struct script_instruction *instruction = compiler_append(&c->code, sizeof *instruction);

    *instruction = (struct script_instruction){ (uint8_t)opcode, (uint8_t)count, operand };
}

void compiler_emit(struct compiler *c, enum script_opcode opcode, uint32_t operand)
{
    compiler_emit_counted(c, opcode, operand, 0);
}

script_type compiler_emit_constant(struct compiler *c, struct script_value value)
{
    compiler_emit(c, OP_CONSTANT, c->constants.count);
    *(struct script_value *)compiler_append(&c->constants, sizeof value) = value;
    return SCRIPT_TYPE(value.kind);
}

void compiler_jump(struct compiler *c, enum script_opcode opcode, uint32_t count, jump_list *list)
{
    compiler_emit_counted(c, opcode, *list, count);
    *list = c->code.count;
}

void compiler_land(struct compiler *c, jump_list list)
{
    while (list) {
        struct script_instruction *jump = (struct script_instruction *)c->code.items + list - 1;

        list = jump->operand;
        jump->operand = c->code.count;
    }
}

void compiler_fail(struct compiler *c, enum script_flaw flaw, const char *at, const char *message)
{
    if (!c->failed) {
        script_findings_init(c->findings, c->findings->source);
        script_report(c->findings, flaw, at, "%s", message);
    }
    c->failed = true;
}

script_type compiler_beyond(struct compiler *c, const char *at, struct script_span what)
{
    script_report(c->findings, SCRIPT_UNSUPPORTED_SYNTAX, at, "fray does not support %.*s",
                  (int)what.length, what.text);
    compiler_emit(c, OP_STOP, SCRIPT_BEYOND);
    return TYPE_NEVER;
}

script_type compiler_throws(struct compiler *c)
{
    c->outline.is_futile |= !c->branch_depth;
    return TYPE_NEVER;
}

void compiler_enable(struct compiler *c, const struct script_node *node, uint32_t flags)
{
    uint32_t forbidden = flags & c->options->forbidden;
    struct script_span name = node->name.length ? node->name : script_span("[...]");

    c->outline.flags |= flags;
    if (forbidden)
        script_report(c->findings, SCRIPT_FORBIDDEN, node->at, "`%.*s` would %s",
                      SCRIPT_QUOTE(name),
                      forbidden == SCRIPT_DRAWS ? "draw a random number" : "change the battle");
}

uint32_t compiler_new_slot(struct compiler *c, const char *at)
{
    if (c->slot_count < SCRIPT_SLOT_LIMIT)
        return c->slot_count++;
    compiler_fail(c, SCRIPT_TOO_LARGE, at, "it has more variables than fray allows");
    return 0;
}

uint32_t compiler_count_writes(const struct compiler *c, struct script_span name)
{
    uint32_t count = 0;

    for (const struct script_node *write = c->syntax->last_write; write && count < 2;
         write = write->previous_write)
        count += script_same(write->name, name);
    return count;
}

struct variable *compiler_declare(struct compiler *c, struct script_span name, const char *at)
{
    uint32_t slot = compiler_new_slot(c, at);

    c->variable_count += c->variable_count < SCRIPT_SLOT_LIMIT;
    struct variable *variable = &c->variables[c->variable_count - 1];

    *variable = (struct variable){ .name = name, .slot = slot, .type = SCRIPT_ANY };
    return variable;
}

struct variable *compiler_find(struct compiler *c, struct script_span name, uint32_t start)
{
    for (uint32_t i = c->variable_count; i > start; i--) {
        if (script_same(c->variables[i - 1].name, name))
            return &c->variables[i - 1];
    }
    return NULL;
}

uint32_t script_hash(struct script_span name)
{
    return text_hash(EMPTY_TEXT_HASH, name.text, name.length);
}

uint32_t compiler_global(struct compiler *c, const struct script_node *name)
{
    uint32_t hash = script_hash(name->name);

    for (uint32_t i = 0; i < c->global_count; i++) {
        if (c->globals[i] == hash)
            return i;
    }
    if (c->global_count == SCRIPT_GLOBAL_LIMIT) {
        compiler_fail(c, SCRIPT_TOO_LARGE, name->at,
                      "it has more undeclared variables than fray allows");
        return 0;
    }
    c->globals[c->global_count] = hash;
    return c->global_count++;
}

uint32_t compiler_selector(struct compiler *c, struct script_span name)
{
    for (uint32_t i = 0; i < c->selectors.count; i++) {
        if (script_same(selector_at(c, i)->name, name))
            return i;
    }
    if (c->selectors.count == SCRIPT_NAME_LIMIT) {
        compiler_fail(c, SCRIPT_TOO_LARGE, c->findings->source,
                      "it has more names than fray allows");
        return 0;
    }
    name.text = arena_copy(c->arena, name.text, name.length);
    script_select(c->options->host, name,
                  compiler_append(&c->selectors, sizeof(struct script_selector)));
    return c->selectors.count - 1;
}

static void declare_surroundings(struct compiler *c)
{
    const struct script_host *host = c->options->host;

    for (uint32_t i = 0; i < host->variable_count; i++) {
        struct script_span name = script_span(host->variables[i].name);
        struct variable *variable = compiler_declare(c, name, c->findings->source);

        variable->binding = host->variables[i].binding;
        if (!compiler_count_writes(c, name))
            variable->type = host->variables[i].type;
    }
}

static const struct script_program *finish(struct compiler *c)
{
    struct script_program program = {
        .host = c->options->host,
        .code = keep(c->arena, &c->code, sizeof *program.code),
        .constants = keep(c->arena, &c->constants, sizeof *program.constants),
        .selectors = keep(c->arena, &c->selectors, sizeof *program.selectors),
        .skippable = keep(c->arena, &c->skippable, sizeof *program.skippable),
        .globals = arena_copy(c->arena, c->globals, c->global_count * sizeof *c->globals),
        .skippable_count = c->skippable.count,
        .global_count = c->global_count,
        .slot_count = c->slot_count,
    };

    return c->failed ? NULL : arena_copy(c->arena, &program, sizeof program);
}

const struct script_program *script_compile(const struct script_syntax *syntax,
                                            const struct script_options *options,
                                            struct script_findings *findings, struct arena *arena,
                                            struct script_outline *outline)
{
    struct compiler c = { .options = options,
                          .syntax = syntax,
                          .findings = findings,
                          .arena = arena,
                          .completion = TYPE(UNDEFINED) };

    declare_surroundings(&c);
    compile_body(&c, syntax->block);
    if (options->wants_number)
        check_stored(&c, findings->source, c.completion);
    c.outline.is_futile |= type_is_nan(c.completion);
    /* What fray cannot follow may supply whatever the rest seems to lack. */
    c.outline.is_futile &=
        !(findings->flaws & (1U << SCRIPT_ADDED_NAME | 1U << SCRIPT_UNSUPPORTED_SYNTAX |
                             1U << SCRIPT_UNSUPPORTED_NAME));
    *outline = c.failed ? (struct script_outline){ 0 } : c.outline;
    /* What was found after a failure may only follow from it. */
    if (c.failed) {
        findings->count = 1;
        findings->flaws = 1U << findings->list[0].flaw;
    }
    return finish(&c);
}
