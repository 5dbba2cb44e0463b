/* The verdict is read off the game's notices, so whatever the checks learn to find counts here. */
#include "proto/rpgmaker/check/verdict.h"

#include "core/rpgmaker/setup.h"

#include <stdio.h>

static bool has_code(const struct notice *notice, const char *const *codes)
{
    for (; *codes; codes++) {
        if (!strcmp(notice->code, *codes))
            return true;
    }
    return false;
}

/* A misspelt name stops the real game's event, where the native rules skip the statement. */
static bool is_about_skipped_script(const struct notice *notice)
{
    bool in_formula = notice->row.table == TABLE_SKILLS || notice->row.table == TABLE_ITEMS;

    return has_code(notice,
                    WORDS("script_unsupported", "script_unknown_name", "script_cut_short")) ||
           (!in_formula && has_code(notice, WORDS("script_typo")));
}

/* With no plugin its commands do nothing, and no back end has a map. */
static bool raises_doubt(const struct notice *notice, int32_t troop)
{
    if (notice->latent || (troop && notice->row.table == TABLE_TROOPS && notice->row.id != troop))
        return false;
    if (notice->level != NOTICE_UNMODELLED)
        return is_about_skipped_script(notice);
    return !has_code(notice, WORDS("plugin_command", "map_trigger", "map_command"));
}

static void describe(const struct fray_game *game, const struct notice *notice,
                     char text[REASON_SIZE])
{
    const char *name = game_name(game, notice->row);
    struct problem printable = { 0 };

    if (name)
        snprintf(text, REASON_SIZE, "in %s %d (%.60s), %s", game->tables[notice->row.table].label,
                 notice->row.id, name, notice->message);
    else
        snprintf(text, REASON_SIZE, "%s", notice->message);
    /* A name may hold control codes, and the text may have been cut in mid-character. */
    problem_raise_at(&printable, PROBLEM_BAD_GAME, NULL, "", text);
    snprintf(text, REASON_SIZE, "%.*s", REASON_SIZE - 1, printable.detail);
}

const char *rm_why_scripts(const struct fray_game *base, const struct fray_setup *setup,
                           char text[REASON_SIZE])
{
    int32_t troop = setup ? ((const struct rm_setup *)setup)->model->troop_id : 0;
    const struct notice *doubt = NULL;
    size_t plugins = 0;

    if (!((const struct rm_game *)base)->has_scripts)
        return NULL;
    for (uint32_t i = base->notice_count; i-- > 0;) {
        const struct notice *notice = &base->notices[i];

        plugins += has_code(notice, WORDS("plugin", "battle_plugin", "unclear_plugin"));
        if (raises_doubt(notice, troop) || has_code(notice, WORDS("plugins_unknown")))
            doubt = notice;
    }
    if (plugins)
        snprintf(text, REASON_SIZE, "it has %zu plugin%s", plugins, plugins == 1 ? "" : "s");
    else if (doubt)
        describe(base, doubt, text);
    return plugins || doubt ? text : NULL;
}

const struct notice *rm_skipped_script(const struct fray_battle *battle)
{
    for (size_t i = 0; i < battle->notice_count; i++) {
        const struct notice *notice = &battle->game->notices[battle->notices[i]];

        if (is_about_skipped_script(notice))
            return notice;
    }
    return NULL;
}
