/*
 * Each kind of step has a function for each place that its term can be in, and ends by calling the
 * next step's. An optimising compiler makes that a jump; without one, STEP_LIMIT bounds the depth.
 */
#include "core/script/steps.h"

struct step_frame {
    void *host;
    double scratch[SCRATCH_SIZE];
};

#define RUNNER(name)                                                             \
    static double name(const struct script_step *step, struct step_frame *frame, \
                       const char *first, const char *second, double value)

static inline double go_on(const struct script_step *next, struct step_frame *frame,
                           const char *first, const char *second, double value)
{
    return next->run(next, frame, first, second, value);
}

RUNNER(end)
{
    (void)step, (void)frame, (void)first, (void)second;
    return value;
}

RUNNER(save)
{
    frame->scratch[step->argument] = value;
    return go_on(step + 1, frame, first, second, value);
}

RUNNER(apply)
{
    return go_on(step + 1, frame, first, second, step->apply(value));
}

RUNNER(query)
{
    value =
        step->query(frame->host, step->term.base == SCRIPT_FIRST ? first : second, step->argument);
    return go_on(step + 1, frame, first, second, value);
}

RUNNER(negate)
{
    return go_on(step + 1, frame, first, second, !script_is_true(value));
}

RUNNER(skip)
{
    return go_on(step + 1 + step->argument, frame, first, second, value);
}

RUNNER(skip_if_true)
{
    if (script_is_true(value))
        step += step->argument;
    return go_on(step + 1, frame, first, second, value);
}

RUNNER(skip_if_false)
{
    if (!script_is_true(value))
        step += step->argument;
    return go_on(step + 1, frame, first, second, value);
}

#define WITH_TERM(name, result, reading)                     \
    RUNNER(name)                                             \
    {                                                        \
        double term = reading;                               \
                                                             \
        value = result;                                      \
        return go_on(step + 1, frame, first, second, value); \
    }
#define FIELD_OF(subject) script_read(subject, step->term.offset) * step->term.factor
#define DEFINE_RUNNERS(code, result)                   \
    WITH_TERM(code##_first, result, FIELD_OF(first))   \
    WITH_TERM(code##_second, result, FIELD_OF(second)) \
    WITH_TERM(code##_one, result, step->term.factor)   \
    WITH_TERM(code##_scratch, result, frame->scratch[step->term.offset])
#define LIST_RUNNERS(code, result) \
    [STEP_##code] = { code##_first, code##_second, code##_one, code##_scratch },

STEPS_WITH_TERM(DEFINE_RUNNERS)

step_runner *script_step_runner(const struct script_step *step)
{
    static step_runner *const plain[STEP_LOAD] = {
        [STEP_END] = end,
        [STEP_SAVE] = save,
        [STEP_APPLY] = apply,
        [STEP_QUERY] = query,
        [STEP_NOT] = negate,
        [STEP_SKIP] = skip,
        [STEP_SKIP_IF_TRUE] = skip_if_true,
        [STEP_SKIP_IF_FALSE] = skip_if_false,
    };
    static step_runner *const with_term[][SCRIPT_BASES] = { STEPS_WITH_TERM(LIST_RUNNERS) };

    return step->code < STEP_LOAD ? plain[step->code] : with_term[step->code][step->term.base];
}

double script_run_steps(const struct script_step *step, void *host, const void *first,
                        const void *second)
{
    struct step_frame frame;

    frame.host = host;
    return go_on(step, &frame, first, second, 0);
}
