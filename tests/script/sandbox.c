#include "tests/script/sandbox.h"

#include "core/script/arithmetic.h"
#include "core/script/shorthand.h"

#include <stdio.h>

#define POINT SCRIPT_TYPE(SCRIPT_HOST_KINDS)
#define SELF ((const struct point *)call->self.object)

struct point {
    double x, y, weight;
};

static const struct point a = { 10, 2.5, 7 }, b = { -3, 0, 7 };

static struct script_value trace_value(const struct script_call *call)
{
    struct trial *trial = call->host;
    size_t used = strlen(trial->trace);
    struct script_span text = script_to_text(call->vm, FIRST);

    if (!script_stopped(call->vm))
        snprintf(trial->trace + used, sizeof trial->trace - used, "%s%.*s;",
                 FIRST.kind == SCRIPT_STRING ? "'" : "", (int)text.length, text.text);
    return FIRST;
}

#define MEMBERS(X)                                                                        \
    X(POINT, x, CONSTANT, NUMBER, SELF->x)                                                \
    X(POINT, y, CONSTANT, NUMBER, SELF->y)                                                \
    X(POINT, magnitude, METHOD, NUMBER, fabs(SELF->x))                                    \
    X(GLOBAL, out, FUNCTION | SCRIPT_HAS_EFFECTS, SCRIPT_ANY, trace_value(call))          \
    X(GLOBAL, fill, FUNCTION, BOOLEAN, !!script_allocate(call->vm, (size_t)NUMBER_AT(0))) \
    X(GLOBAL, burn, FUNCTION, BOOLEAN, script_spend(call->vm, (size_t)NUMBER_AT(0)))

MEMBERS(SCRIPT_DEFINE)

static struct script_value load_global(struct script_vm *vm, void *host, uint32_t hash)
{
    (void)vm, (void)host, (void)hash;
    return script_object(SCRIPT_UNSET, 0, NULL);
}

static void store_global(void *host, uint32_t hash, struct script_value value)
{
    (void)host, (void)hash, (void)value;
}

static const struct script_member members[] = { MEMBERS(SCRIPT_ROW){ 0 } };

static const struct script_variable variables[] = {
    { "this", UNDEFINED, SCRIPT_CONSTANT },
    { "a", POINT, SCRIPT_CONSTANT },
    { "b", POINT, SCRIPT_CONSTANT },
};

static const struct script_host host = {
    .tables = (const struct script_member *const[]){ members, NULL },
    .stock = (const struct script_stock[]){ { POINT, 0, "rotate" }, { 0 } },
    .kind_names = (const char *const[]){ "a point" },
    .variables = variables,
    .variable_count = COUNT_OF(variables),
    .load_global = load_global,
    .store_global = store_global,
};

static bool resolve(const struct script_reading *reading, struct script_source *source)
{
    bool is_y = script_is(reading->member, "y"), is_b = script_is(reading->object, "b");

    source->subject = is_b ? SCRIPT_SECOND : SCRIPT_FIRST;
    source->offset = is_y ? offsetof(struct point, y) : offsetof(struct point, x);
    return !reading->called && (is_b || script_is(reading->object, "a")) &&
           (is_y || script_is(reading->member, "x"));
}

static void run_both_ways(struct trial *trial, const struct script_syntax *syntax,
                          struct arena *arena)
{
    struct script_value values[] = { script_undefined(), script_object(SCRIPT_HOST_KINDS, 0, &a),
                                     script_object(SCRIPT_HOST_KINDS, 0, &b) };
    struct script_options options = { .host = &host };
    struct script_subjects subjects = { resolve, offsetof(struct point, weight) };
    struct script_arithmetic arithmetic;
    const struct script_program *program =
        script_compile(syntax, &options, &trial->findings, arena, &trial->outline);

    trial->compiled = program != NULL;
    if (program)
        trial->outcome = script_run(program, trial, values, false);
    trial->is_arithmetic = script_compile_arithmetic(syntax, &subjects, arena, &arithmetic);
    if (trial->is_arithmetic)
        trial->fast_number = script_run_arithmetic(&arithmetic, NULL, &a, &b);
}

void sandbox_run(struct trial *trial, const char *text)
{
    struct arena arena = { 0 };
    struct script_syntax syntax;

    *trial = (struct trial){ 0 };
    script_findings_init(&trial->findings, text);
    if (script_parse(&trial->findings, &arena, &syntax))
        run_both_ways(trial, &syntax, &arena);
    arena_release(&arena);
}
