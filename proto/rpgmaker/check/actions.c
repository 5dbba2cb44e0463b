/* Enemy actions that can never be chosen. One that a seal could make room for is a fallback. */
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/data/codes.h"
#include "proto/rpgmaker/check/check.h"

#include <stdio.h>
#include <stdlib.h>

/* What the traits of one enemy, and of all states together, can do to its use of skills. */
struct survey {
    struct rm_site site;
    const struct rm_enemy *enemy;
    int32_t *sealers;      /* By skill: BY_A_STATE, or the last enemy whose own traits seal it. */
    uint64_t sealed_types; /* By rm_id_bit(). */
    bool own_traits_ease_mp, states_ease_mp;
};

enum { BY_A_STATE = -1 };

static bool eases_mp(const struct rm_trait *trait)
{
    if (trait->code == RM_CODE_SPARAM)
        return trait->id == RM_MCR - RM_TGR && trait->value < 1;
    return trait->code == RM_CODE_PARAM && trait->id == RM_MMP && trait->value > 1;
}

static void add_traits(struct survey *survey, const struct rm_traits *traits, int32_t owner)
{
    for (size_t i = 0; i < traits->count; i++) {
        const struct rm_trait *trait = &traits->list[i];

        if (trait->code == RM_CODE_SKILL_TYPE_SEAL)
            survey->sealed_types |= rm_id_bit(trait->id);
        if (trait->code == RM_CODE_SKILL_SEAL &&
            rm_exists(survey->site.game, TABLE_SKILLS, trait->id) &&
            survey->sealers[trait->id] != BY_A_STATE)
            survey->sealers[trait->id] = owner;
        if (owner == BY_A_STATE)
            survey->states_ease_mp |= eases_mp(trait);
        else
            survey->own_traits_ease_mp |= eases_mp(trait);
    }
}

static bool is_always_open(const struct survey *survey, const struct rm_pattern *pattern)
{
    const struct rm_game *game = survey->site.game;

    if (pattern->condition != RM_IF_ALWAYS || !rm_exists(game, TABLE_SKILLS, pattern->skill))
        return false;
    const struct rm_usable *skill = &game->skills[pattern->skill];
    int32_t sealer = survey->sealers[pattern->skill];

    return rm_is_for_battle(skill) && skill->mp_cost <= 0 && skill->tp_cost <= 0 &&
           sealer != BY_A_STATE && sealer != survey->site.row.id &&
           !(survey->sealed_types & rm_id_bit(skill->skill_type));
}

static const char *flaw_of_condition(const struct rm_game *game, const struct rm_pattern *pattern)
{
    switch (pattern->condition) {
    case RM_IF_TURN:
        if (game->engine == RM_MZ && pattern->param1 == 0 && pattern->param2 == 0)
            return "it waits for turn 0, and MZ counts an enemy's turns from 1";
        return NULL;
    case RM_IF_HP:
        if (pattern->param1 > pattern->param2 || pattern->param2 <= 0)
            return "no living enemy is in its range of HP";
        return NULL;
    case RM_IF_MP:
        return pattern->param1 > pattern->param2 ? "its range of MP is empty" : NULL;
    case RM_IF_PARTY_LEVEL:
        return pattern->param1 > game->base.max_level ? "no actor can reach its level" : NULL;
    default:
        return NULL;
    }
}

static const char *flaw_of_skill(const struct survey *survey, const struct rm_usable *skill,
                                 char text[RM_FINDING_SIZE])
{
    if (!rm_is_for_battle(skill))
        return "the skill cannot be used in battle";
    if (skill->tp_cost > RM_MAX_TP)
        return "the skill costs more TP than anyone can have";
    if (survey->sealers[skill->row.id] == survey->site.row.id)
        return "the enemy's own traits seal the skill";
    if (skill->mp_cost <= survey->enemy->params[RM_MMP] || survey->own_traits_ease_mp)
        return NULL;
    snprintf(text, RM_FINDING_SIZE, "it costs %g MP and the enemy has %g%s", skill->mp_cost,
             survey->enemy->params[RM_MMP],
             survey->states_ease_mp ? ", unless a state changes either" : "");
    return text;
}

static const char *flaw_of_rating(const struct rm_game *game, const struct rm_pattern *pattern,
                                  const struct rm_pattern *best, char text[RM_FINDING_SIZE])
{
    if (!best || pattern->rating > best->rating - RM_RATING_RANGE)
        return NULL;
    snprintf(text, RM_FINDING_SIZE,
             "its rating of %d is %d or more below the %d of \"%.80s\", which is always possible",
             pattern->rating, RM_RATING_RANGE, best->rating,
             game->base.tables[TABLE_SKILLS].names[best->skill]);
    return text;
}

static void check_pattern(const struct survey *survey, size_t index, const struct rm_pattern *best)
{
    const struct rm_game *game = survey->site.game;
    const struct rm_pattern *pattern = &survey->enemy->patterns[index];
    const char *name = game_name(&game->base, (struct row){ TABLE_SKILLS, pattern->skill });
    char text[RM_FINDING_SIZE];

    if (!name)
        return;
    const char *flaw = flaw_of_skill(survey, &game->skills[pattern->skill], text);

    if (!flaw)
        flaw = flaw_of_condition(game, pattern);
    if (!flaw)
        flaw = flaw_of_rating(game, pattern, best, text);
    if (flaw)
        rm_report(&survey->site, NOTICE_MISTAKE, "action_never_chosen",
                  "action %zu, \"%.80s\", is never chosen: %s", index + 1, name, flaw);
}

static void check_enemy(struct survey survey)
{
    const struct rm_pattern *best = NULL;

    add_traits(&survey, &survey.enemy->traits, survey.site.row.id);
    for (size_t i = 0; i < survey.enemy->pattern_count; i++) {
        const struct rm_pattern *pattern = &survey.enemy->patterns[i];

        if (is_always_open(&survey, pattern) && (!best || pattern->rating > best->rating))
            best = pattern;
    }
    for (size_t i = 0; i < survey.enemy->pattern_count; i++)
        check_pattern(&survey, i, best);
}

void rm_check_enemy_actions(struct rm_game *game)
{
    const struct table *tables = game->base.tables;
    struct survey survey = {
        .site = { .game = game },
        .sealers = memory_new((size_t)tables[TABLE_SKILLS].count, sizeof *survey.sealers),
    };

    for (int32_t id = 1; id < tables[TABLE_STATES].count; id++) {
        if (rm_exists(game, TABLE_STATES, id))
            add_traits(&survey, &game->states[id].traits, BY_A_STATE);
    }
    for (int32_t id = 1; id < tables[TABLE_ENEMIES].count; id++) {
        survey.site.row = (struct row){ TABLE_ENEMIES, id };
        survey.enemy = &game->enemies[id];
        if (rm_exists(game, TABLE_ENEMIES, id))
            check_enemy(survey);
    }
    free(survey.sealers);
}
