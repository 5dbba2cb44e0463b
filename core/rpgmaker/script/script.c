#include "core/rpgmaker/script.h"

#include "core/rpgmaker/script/readings.h"

struct rm_script {
    struct script_arithmetic arithmetic;
    bool is_arithmetic;
    uint32_t notice;
};

static struct rm_script *compile(const char *text, script_resolver *resolve, struct arena *arena)
{
    struct rm_script *script = arena_new(arena, 1, sizeof *script);
    struct arena scratch = { 0 };
    struct script_findings findings;
    struct script_syntax syntax;

    script_findings_init(&findings, text);
    script->is_arithmetic = script_parse(&findings, &scratch, &syntax) &&
                            script_compile_arithmetic(&syntax, resolve, arena, &script->arithmetic);
    arena_release(&scratch);
    return script;
}

const struct rm_script *rm_script_compile(struct rm_game *game, const char *text,
                                          enum rm_script_use use, struct row row)
{
    struct rm_script *script = compile(text, rm_resolve_in_formula, &game->base.arena);

    if (!script->is_arithmetic || use != RM_FORMULA)
        script->notice = game_add_notice(
            &game->base, (struct notice){ .code = "script_unsupported_syntax",
                                          .message = "fray runs only arithmetic formulas.",
                                          .level = NOTICE_UNMODELLED,
                                          .row = row });
    return script;
}

unsigned rm_script_abilities(const struct rm_script *script)
{
    (void)script;
    return 0;
}

double rm_formula_value(struct rm_battle *battle, const struct rm_usable *usable,
                        struct rm_battler *a, struct rm_battler *b)
{
    if (usable->formula->is_arithmetic)
        return script_run_arithmetic(&usable->formula->arithmetic, battle, a, b);
    battle_note(&battle->base, usable->formula->notice);
    return 0;
}

struct rm_script_result rm_script_run(struct rm_battle *battle, const struct rm_script *script)
{
    battle_note(&battle->base, script->notice);
    return (struct rm_script_result){ .end = RM_SCRIPT_SKIPPED };
}

const struct rm_script *rm_condition_compile(const struct rm_game *game, const char *text,
                                             struct arena *arena, struct script_finding *error)
{
    struct rm_script *script = compile(text, rm_resolve_in_condition, arena);

    (void)game;
    *error = (struct script_finding){ SCRIPT_UNSUPPORTED_SYNTAX, 1, 1, "it is not arithmetic" };
    return script->is_arithmetic ? script : NULL;
}

bool rm_condition_holds(const struct rm_battle *battle, const struct rm_script *condition,
                        const struct rm_battler *a, const struct rm_battler *b)
{
    return script_is_true(
        script_run_arithmetic(&condition->arithmetic, rm_at(battle, 0), a, b ? b : a));
}
