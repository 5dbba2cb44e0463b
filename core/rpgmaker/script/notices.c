#include "core/rpgmaker/script/notices.h"

#include "core/rpgmaker/script/bindings.h"
#include "core/rpgmaker/script/globals.h"
#include "core/rpgmaker/script/hosts.h"
#include "core/script/script.h"

#include <stdio.h>

enum { NOTICE_SIZE = 2 * SCRIPT_MESSAGE_SIZE, LOOK_BACK = 256 };

static const struct notice by_flaw[] = {
    [SCRIPT_SYNTAX_ERROR] = { .code = "script_syntax_error", .level = NOTICE_MISTAKE },
    [SCRIPT_UNSUPPORTED_SYNTAX] = { .code = "script_unsupported", .level = NOTICE_UNMODELLED },
    [SCRIPT_TOO_LARGE] = { .code = "script_unsupported", .level = NOTICE_UNMODELLED },
    [SCRIPT_UNSUPPORTED_NAME] = { .code = "script_unsupported", .level = NOTICE_UNMODELLED },
    [SCRIPT_ADDED_NAME] = { .code = "script_unsupported", .level = NOTICE_UNMODELLED },
    [SCRIPT_UNKNOWN_NAME] = { .code = "script_unknown_name", .level = NOTICE_UNMODELLED },
    [SCRIPT_MISSPELT_NAME] = { .code = "script_typo", .level = NOTICE_MISTAKE },
    [SCRIPT_MISUSE] = { .code = "script_misuse", .level = NOTICE_MISTAKE },
};

/* Without the space around it. */
static struct script_span find_line(const char *text, uint32_t line)
{
    for (; line > 1; line--)
        text += strcspn(text, "\n") + 1;
    text += strspn(text, " \t\r\n");
    return (struct script_span){ text, (uint32_t)strcspn(text, "\r\n") };
}

/* Events often repeat a line. The notices of one row are added together. */
static uint32_t add_once(struct fray_game *game, struct notice notice)
{
    for (uint32_t back = 1; back <= game->notice_count && back <= LOOK_BACK; back++) {
        const struct notice *earlier = &game->notices[game->notice_count - back];

        if (earlier->row.table != notice.row.table || earlier->row.id != notice.row.id)
            break;
        if (strcmp(earlier->message, notice.message) == 0)
            return game->notice_count - back;
    }
    return game_add_notice(game, notice);
}

/* The message begins with the line of the text that it is about. */
static uint32_t add(const struct rm_script_site *site, struct notice notice, uint32_t line,
                    const char *rest)
{
    struct script_span quote = find_line(site->text, line);
    char message[NOTICE_SIZE + SCRIPT_MESSAGE_SIZE];

    snprintf(message, sizeof message, "the %s `%.*s%s`%s",
             site->use == RM_FORMULA ? "formula" : "script", SCRIPT_QUOTE(quote),
             quote.length > SCRIPT_QUOTE_LIMIT ? "..." : "", rest);
    notice.message = message;
    notice.row = site->row;
    return add_once(&site->game->base, notice);
}

static const char *verdict(const struct rm_script_site *site, const struct script_finding *finding,
                           bool deals_nothing)
{
    bool is_formula = site->use == RM_FORMULA;

    if (finding->flaw == SCRIPT_SYNTAX_ERROR)
        return is_formula ? "does not parse, so it always deals 0"
                          : "does not parse, which stops the game";
    if (finding->flaw == SCRIPT_MISSPELT_NAME && site->game->has_plugins)
        return deals_nothing ? "deals 0 unless a plugin supplies a name"
                             : "has a mistake, or needs a plugin";
    if (finding->flaw == SCRIPT_MISSPELT_NAME || finding->flaw == SCRIPT_MISUSE)
        return deals_nothing ? "always deals 0" : "has a mistake";
    if (finding->flaw == SCRIPT_UNKNOWN_NAME)
        return deals_nothing ? "deals 0 unless a plugin or a map's script supplies a name"
                             : "may need a plugin";
    return is_formula ? "is beyond fray, which skips that part or deals 0"
                      : "is beyond fray, which skips that part";
}

static uint32_t add_finding(const struct rm_script_site *site, struct notice notice,
                            const char *outcome, const struct script_finding *finding)
{
    char rest[NOTICE_SIZE];

    snprintf(rest, sizeof rest, " %s: at line %u, column %u, %s", outcome, finding->line,
             finding->column, finding->message);
    return add(site, notice, finding->line, rest);
}

uint32_t rm_notice_finding(const struct rm_script_site *site, const struct script_finding *finding,
                           bool deals_nothing)
{
    return add_finding(site, by_flaw[finding->flaw], verdict(site, finding, deals_nothing),
                       finding);
}

/* Whether a formula needs what only actors have, such as a level, of the battler in a variable. */
static bool fails_on_enemy(const struct rm_script_site *site, enum rm_script_variable battler,
                           struct script_findings *findings)
{
    struct script_host host = rm_formula_hosts[site->game->engine];
    struct script_options options = rm_script_options(site->game, &host);
    struct script_variable variables[RM_FORMULA_VARIABLES];
    struct script_outline outline = { 0 };
    struct script_syntax syntax;
    struct arena scratch = { 0 };

    host.variables = memcpy(variables, host.variables, sizeof variables);
    variables[battler].type = ENEMY;
    script_findings_init(findings, site->text);
    if (script_parse(findings, &scratch, &syntax))
        script_compile(&syntax, &options, findings, &scratch, &outline);
    arena_release(&scratch);
    return outline.is_futile && findings->count;
}

static bool is_used_by_enemies(const struct rm_script_site *site)
{
    const struct rm_game *game = site->game;

    for (int32_t id = 0; id < game->base.tables[TABLE_ENEMIES].count; id++) {
        for (size_t i = 0; i < game->enemies[id].pattern_count; i++) {
            if (game->enemies[id].patterns[i].skill == site->row.id)
                return site->row.table == TABLE_SKILLS;
        }
    }
    return false;
}

void rm_notice_futility(const struct rm_script_site *site, bool deals_nothing)
{
    struct notice notice = { .code = "formula_always_zero", .level = NOTICE_MISTAKE };
    bool is_hostile = rm_site_usable(site)->aim & RM_AIM_OPPONENTS;
    struct script_findings findings;

    if (deals_nothing) {
        notice.level = NOTICE_INFO;
        add(site, notice, 1, " always deals 0");
    } else if (site->game->has_plugins) {
        return; /* Many give enemies a level. */
    } else if (is_used_by_enemies(site) && fails_on_enemy(site, RM_A, &findings)) {
        add_finding(site, notice, "always deals 0 for the enemies that use it", findings.list);
    } else if (is_hostile != is_used_by_enemies(site) && fails_on_enemy(site, RM_B, &findings)) {
        add_finding(site, notice, "always deals 0 to an enemy", findings.list);
    }
}

uint32_t rm_notice_cut_short(const struct rm_script_site *site)
{
    struct notice notice = { "script_cut_short", .level = NOTICE_UNMODELLED, .latent = true };

    return add(site, notice, 1,
               " may not have run as it does in the game: it used a name that was not there, or a "
               "value that fray does not model, such as text in a variable");
}
