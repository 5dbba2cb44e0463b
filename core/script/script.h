/* A subset of JavaScript, compiled to bytecode and run without allocating. */
#ifndef CORE_SCRIPT_SCRIPT_H
#define CORE_SCRIPT_SCRIPT_H

#include "core/script/host.h"
#include "core/script/syntax.h"

enum {
    SCRIPT_STEP_LIMIT = 200000,
    SCRIPT_CALL_LIMIT = 100,
    SCRIPT_HEAP_SIZE = 128 * 1024, /* For the arrays and strings of one run, on the C stack. */
    SCRIPT_SLOT_LIMIT = 512,       /* Variables. */
    SCRIPT_GLOBAL_LIMIT = 32,
    SCRIPT_NAME_LIMIT = 512, /* Distinct names of properties, methods and globals. */
};

struct script_options {
    const struct script_host *host; /* Must outlive the program. */
    uint32_t forbidden;             /* Flags that make a finding. */
    /* Optional: whether some other script may have assigned an undeclared variable. */
    bool (*is_global)(void *context, struct script_span name);
    /* Optional: whether one may have given some object, or the window, a property of that name. */
    bool (*is_property)(void *context, struct script_span name);
    void *context;
    bool wants_number; /* Its value is stored where nothing else can be. */
};

/* What can be told of a program without running it. */
struct script_outline {
    uint32_t flags; /* Of every member that it might use. */
    bool is_futile; /* Every run throws, or gives what converts to NaN. */
};

/* NULL, with a finding, if it does not compile. Other findings leave it able to run. */
const struct script_program *script_compile(const struct script_syntax *syntax,
                                            const struct script_options *options,
                                            struct script_findings *findings, struct arena *arena,
                                            struct script_outline *outline);

struct script_outcome {
    enum script_end end;
    /* Statements that were passed over because they ended in SCRIPT_BEYOND or SCRIPT_MISSED. */
    bool skipped_beyond, skipped_missed;
    bool is_in_doubt, is_number_in_doubt; /* See script_doubt(). The second includes `number`. */
    uint32_t steps;
    bool is_number, truthy;
    double number; /* What the completion value converts to. */
};

/*
 * `variables` are the values of the host's. A call statement that is beyond the model is skipped;
 * with `forgiving`, so is one that misses a name.
 */
struct script_outcome script_run(const struct script_program *program, void *host,
                                 const struct script_value *variables, bool forgiving);

/* What the host's load_global() and store_global() are given for a name. */
uint32_t script_hash(struct script_span name);

#endif
