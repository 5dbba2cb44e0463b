/* Enemy actions that can never be chosen. One that a seal could make room for is a fallback. */
#include "proto/rpgmaker/check/check.h"
#include "proto/rpgmaker/load/codes.h"

#include <stdlib.h>

enum { RATING_RANGE = 3, MAX_TP = 100 };

/* What the traits of an enemy, or of all states together, can do to its use of skills. */
struct hindrances {
    uint64_t sealed_types; /* By rm_id_bit(). */
    bool changes_mp;       /* Its own traits raise the maximum or lower the costs. */
};

struct survey {
    struct rm_site site;
    const struct rm_enemy *enemy;
    struct hindrances hindrances;
    int32_t *sealers; /* By skill: BY_A_STATE, or the last enemy whose own traits seal it. */
};

enum { BY_A_STATE = -1 };

static void add_hindrances(struct survey *survey, const struct rm_traits *traits, int32_t sealer)
{
    for (const struct rm_trait *trait = traits->list; trait < traits->list + traits->count;
         trait++) {
        if (trait->code == RM_CODE_SKILL_TYPE_SEAL)
            survey->hindrances.sealed_types |= rm_id_bit(trait->id);
        if (trait->code == RM_CODE_SKILL_SEAL &&
            rm_exists(survey->site.game, TABLE_SKILLS, trait->id) &&
            survey->sealers[trait->id] != BY_A_STATE)
            survey->sealers[trait->id] = sealer;
        if (trait->code == RM_CODE_SPARAM && trait->id == RM_MCR - RM_TGR && trait->value < 1)
            survey->hindrances.changes_mp |= sealer != BY_A_STATE;
        if (trait->code == RM_CODE_PARAM && trait->id == RM_MMP && trait->value > 1)
            survey->hindrances.changes_mp |= sealer != BY_A_STATE;
    }
}

static bool is_for_battle(const struct rm_usable *skill)
{
    return skill->occasion == RM_ALWAYS || skill->occasion == RM_IN_BATTLE;
}

static bool is_always_open(const struct survey *survey, const struct rm_pattern *pattern)
{
    const struct rm_game *game = survey->site.game;

    if (pattern->condition != RM_IF_ALWAYS || !rm_exists(game, TABLE_SKILLS, pattern->skill))
        return false;
    const struct rm_usable *skill = &game->skills[pattern->skill];
    int32_t sealer = survey->sealers[pattern->skill];

    return is_for_battle(skill) && skill->mp_cost <= 0 && skill->tp_cost <= 0 &&
           sealer != BY_A_STATE && sealer != survey->site.row.id &&
           !(survey->hindrances.sealed_types & rm_id_bit(skill->skill_type));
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

static const char *flaw_of_skill(const struct survey *survey, const struct rm_usable *skill)
{
    if (!is_for_battle(skill))
        return "the skill cannot be used in battle";
    if (skill->mp_cost > survey->enemy->params[RM_MMP] && !survey->hindrances.changes_mp)
        return "the skill costs more MP than the enemy has";
    if (skill->tp_cost > MAX_TP)
        return "the skill costs more TP than anyone can have";
    if (survey->sealers[skill->row.id] == survey->site.row.id)
        return "the enemy's own traits seal the skill";
    return NULL;
}

static void check_pattern(const struct survey *survey, size_t index, const struct rm_pattern *best)
{
    const struct rm_game *game = survey->site.game;
    const char *const *names = game->base.tables[TABLE_SKILLS].names;
    const struct rm_pattern *pattern = &survey->enemy->patterns[index];

    if (!rm_exists(game, TABLE_SKILLS, pattern->skill))
        return;
    const char *flaw = flaw_of_skill(survey, &game->skills[pattern->skill]);

    if (!flaw)
        flaw = flaw_of_condition(game, pattern);
    if (flaw)
        rm_report(&survey->site, NOTICE_MISTAKE, "action_never_chosen",
                  "action %zu, \"%.80s\", is never chosen: %s", index + 1, names[pattern->skill],
                  flaw);
    else if (best && pattern->rating <= best->rating - RATING_RANGE)
        rm_report(&survey->site, NOTICE_MISTAKE, "action_never_chosen",
                  "action %zu, \"%.80s\", is never chosen: its rating of %d is 3 or more below "
                  "the %d of \"%.80s\", which is always possible",
                  index + 1, names[pattern->skill], pattern->rating, best->rating,
                  names[best->skill]);
}

static void check_enemy(struct survey survey)
{
    const struct rm_pattern *best = NULL;

    add_hindrances(&survey, &survey.enemy->traits, survey.site.row.id);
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
            add_hindrances(&survey, &game->states[id].traits, BY_A_STATE);
    }
    for (int32_t id = 1; id < tables[TABLE_ENEMIES].count; id++) {
        survey.site.row = (struct row){ TABLE_ENEMIES, id };
        survey.enemy = &game->enemies[id];
        if (rm_exists(game, TABLE_ENEMIES, id) && *tables[TABLE_ENEMIES].names[id])
            check_enemy(survey);
    }
    free(survey.sealers);
}
