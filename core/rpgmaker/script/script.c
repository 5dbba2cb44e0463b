#include "core/rpgmaker/script/script.h"

#include "core/rpgmaker/script/bindings.h"
#include "core/rpgmaker/script/globals.h"
#include "core/rpgmaker/script/hosts.h"
#include "core/rpgmaker/script/notices.h"
#include "core/rpgmaker/script/readings.h"
#include "core/script/script.h"

struct rm_script {
    struct script_arithmetic arithmetic;
    bool is_arithmetic;
    const struct script_program *program; /* NULL if it is arithmetic or does not compile. */
    struct script_outline outline;
    unsigned flaws;
    struct row row;
    uint32_t notice_count, notices[SCRIPT_FINDING_LIMIT]; /* Those of its findings. */
    uint32_t cut_short;
};

/* Without `subjects` it does not try the fast path. */
static struct rm_script *compile(const struct script_options *options,
                                 const struct script_subjects *subjects,
                                 struct script_findings *findings, struct arena *arena)
{
    struct rm_script *script = arena_new(arena, 1, sizeof *script);
    struct arena scratch = { 0 };
    struct script_syntax syntax;

    if (script_parse(findings, &scratch, &syntax)) {
        script->is_arithmetic =
            subjects && script_compile_arithmetic(&syntax, subjects, arena, &script->arithmetic);
        if (!script->is_arithmetic)
            script->program = script_compile(&syntax, options, findings, arena, &script->outline);
    }
    script->flaws = findings->flaws;
    arena_release(&scratch);
    return script;
}

static void add_notices(struct rm_script *script, const struct rm_script_site *site,
                        const struct script_findings *findings)
{
    bool is_zero = site->use == RM_FORMULA &&
                   (script->arithmetic.is_never_positive || script->outline.is_futile);

    for (size_t i = 0; i < findings->count; i++)
        script->notices[script->notice_count++] =
            rm_notice_finding(site, &findings->list[i], is_zero);
    /* A plain sum of stats works for anyone. */
    if (site->use == RM_FORMULA && !findings->count &&
        (is_zero || script->program || script->arithmetic.steps))
        rm_notice_futility(site, is_zero);
    if (script->program)
        script->cut_short = rm_notice_cut_short(site);
}

const struct rm_script *rm_script_compile(struct rm_game *game, const char *text,
                                          enum rm_script_use use, struct row row)
{
    struct rm_script_site site = { game, text, use, row };
    struct script_options options = rm_script_options(
        game, &(use == RM_FORMULA ? rm_formula_hosts : rm_event_hosts)[game->engine]);
    struct script_findings findings;

    options.wants_number = use == RM_VARIABLE_SCRIPT;
    script_findings_init(&findings, text);
    struct rm_script *script = compile(&options, use == RM_FORMULA ? &rm_formula_subjects : NULL,
                                       &findings, &game->base.arena);

    script->row = row;
    add_notices(script, &site, &findings);
    return script;
}

unsigned rm_script_abilities(const struct rm_script *script)
{
    uint32_t flags = script->outline.flags;

    return (flags & SCRIPT_HAS_EFFECTS ? RM_SCRIPT_HAS_EFFECTS : 0U) |
           (flags & (WRITES_ENTRIES | SCRIPT_WRITES_GLOBALS) ? RM_SCRIPT_WRITES_ENTRIES : 0U) |
           (flags & NAMES_ACTORS ? RM_SCRIPT_NAMES_ACTORS : 0U) |
           (flags & CALLS_EVENTS ? RM_SCRIPT_CALLS_EVENTS : 0U);
}

static bool has_flaw(const struct rm_script *script, enum script_flaw flaw)
{
    return script->flaws >> flaw & 1;
}

static bool lacks_names(const struct rm_script *script)
{
    return has_flaw(script, SCRIPT_UNKNOWN_NAME) || has_flaw(script, SCRIPT_MISSPELT_NAME) ||
           has_flaw(script, SCRIPT_ADDED_NAME);
}

/* Whether the run fell short in a way that none of its findings has foretold. */
static bool is_unforeseen(const struct rm_script *script, const struct script_outcome *outcome)
{
    bool beyond = outcome->end == SCRIPT_BEYOND || outcome->skipped_beyond || outcome->is_in_doubt;
    bool missed = outcome->end == SCRIPT_MISSED || outcome->skipped_missed;

    return (missed && !lacks_names(script)) ||
           (beyond && !has_flaw(script, SCRIPT_UNSUPPORTED_NAME) &&
            !has_flaw(script, SCRIPT_UNSUPPORTED_SYNTAX));
}

static struct script_outcome run(struct rm_battle *battle, const struct rm_script *script,
                                 const struct script_value *variables, bool forgiving)
{
    for (uint32_t i = 0; i < script->notice_count; i++)
        battle_note(&battle->base, script->notices[i]);
    if (!script->program)
        return (struct script_outcome){
            .end = has_flaw(script, SCRIPT_SYNTAX_ERROR) ? SCRIPT_THREW : SCRIPT_BEYOND,
        };
    /* The battle is about to end, so nothing more is worth a script's whole budget. */
    if (battle->base.fault)
        return (struct script_outcome){ .end = SCRIPT_BEYOND };
    struct script_outcome outcome = script_run(script->program, battle, variables, forgiving);

    /* The engine catches what a formula throws, so what would crash an event may not matter. */
    outcome.is_in_doubt |= !forgiving && (outcome.is_number_in_doubt || battle->base.fault);
    rm_spend_work(battle, outcome.steps);
    if (outcome.end == SCRIPT_EXHAUSTED)
        rm_fault(battle, RM_FAULT_SCRIPT_LOOP, script->row.table, script->row.id);
    if (is_unforeseen(script, &outcome))
        battle_note(&battle->base, script->cut_short);
    return outcome;
}

static struct script_value variable_list(const struct rm_battle *battle)
{
    return script_object(RM_KIND_VARIABLE_LIST, 0, battle);
}

double rm_formula_value(struct rm_battle *battle, const struct rm_usable *usable,
                        struct rm_battler *a, struct rm_battler *b)
{
    if (usable->arithmetic)
        return script_run_arithmetic(usable->arithmetic, battle, a, b);
    bool is_under_way = battle->subject == a->ref && battle->running.user == a->ref &&
                        battle->running.action.usable == usable;
    struct rm_script_action action = { a, usable, NULL };
    struct script_value variables[RM_FORMULA_VARIABLES] = {
        [RM_THIS] = script_object(RM_KIND_ACTION, 0, is_under_way ? NULL : &action),
        [RM_A] = rm_battler_value(a),
        [RM_B] = rm_battler_value(b),
        [RM_V] = variable_list(battle),
        [RM_ITEM] = rm_usable_value(usable),
        [RM_SIGN] = script_number(usable->sign),
        [RM_TARGET] = rm_battler_value(b),
    };
    struct script_outcome outcome = run(battle, usable->formula, variables, false);

    return outcome.end == SCRIPT_COMPLETED ? outcome.number : 0;
}

const struct script_arithmetic *rm_script_arithmetic(const struct rm_script *script)
{
    return script->is_arithmetic ? &script->arithmetic : NULL;
}

struct rm_script_result rm_script_run(struct rm_battle *battle, const struct rm_script *script)
{
    struct script_value interpreter = script_object(RM_KIND_INTERPRETER, 0, battle);
    struct script_outcome outcome = run(battle, script, &interpreter, true);
    bool skipped = outcome.skipped_beyond || outcome.skipped_missed;

    /* With its plugins, or with what was skipped, the game might not have thrown. */
    if (outcome.end == SCRIPT_THREW && !skipped && !lacks_names(script))
        return (struct rm_script_result){ .end = RM_SCRIPT_CRASHED };
    if (outcome.end != SCRIPT_COMPLETED || skipped)
        return (struct rm_script_result){ .end = RM_SCRIPT_SKIPPED };
    return (struct rm_script_result){
        outcome.is_number ? RM_SCRIPT_GAVE_NUMBER : RM_SCRIPT_GAVE_OTHER,
        outcome.truthy,
        outcome.number,
    };
}

void rm_script_note_loss(struct rm_battle *battle, const struct rm_script *script)
{
    if (is_unforeseen(script, &(struct script_outcome){ .end = SCRIPT_BEYOND }))
        battle_note(&battle->base, script->cut_short);
}

const struct rm_script *rm_condition_compile(const struct rm_game *game, const char *text,
                                             struct arena *arena, struct script_finding *error)
{
    struct script_options options = {
        .host = &rm_condition_hosts[game->engine],
        .forbidden = SCRIPT_DRAWS | SCRIPT_HAS_EFFECTS | NAMES_ACTORS,
    };
    struct script_findings findings;

    script_findings_init(&findings, text);
    const struct rm_script *condition = compile(&options, &rm_condition_subjects, &findings, arena);

    if (findings.count)
        *error = findings.list[0];
    return findings.count ? NULL : condition;
}

bool rm_condition_holds(const struct rm_battle *battle, const struct rm_script *condition,
                        const struct rm_battler *a, const struct rm_battler *b)
{
    /* The compiler has refused whatever would write through this. */
    void *host = rm_at(battle, 0);

    if (condition->is_arithmetic)
        return script_is_true(script_run_arithmetic(&condition->arithmetic, host, a, b));
    struct script_value variables[RM_CONDITION_VARIABLES] = {
        [RM_A] = rm_battler_value(a),
        [RM_B] = rm_battler_value(b),
        [RM_V] = variable_list(battle),
    };
    struct script_outcome outcome = script_run(condition->program, host, variables, false);

    return outcome.end == SCRIPT_COMPLETED && outcome.truthy;
}
