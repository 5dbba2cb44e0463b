#include "proto/study/fights.h"

#include "proto/codec.h"
#include "proto/lookup.h"
#include "proto/study/gauge.h"
#include "proto/study/staging.h"

enum { FITTING_BATTLES = 40 };

static json_t *route_fights(const struct study *study)
{
    return story_fights(study->base.story, &(struct problem){ 0 });
}

static bool has_enemies(const struct fray_game *game, int32_t troop)
{
    return game_name(game, (struct row){ TABLE_TROOPS, troop }) &&
           codec_of(game)->balance->enemies_of(game, troop, (int32_t[TROOP_SIZE_LIMIT]){ 0 });
}

static struct fights no_fights(struct study *study)
{
    size_t room = (size_t)study->base.game->tables[TABLE_TROOPS].count;

    return (struct fights){ codec_of(study->base.game)->balance,
                            arena_new(&study->arena, room, sizeof(struct fight)), 0,
                            arena_new(&study->arena, room, sizeof(bool)) };
}

static void add_fight(const struct study *study, struct fights *fights, int32_t troop)
{
    struct fight fight = { .troop = troop };

    if (!has_enemies(study->base.game, troop) || fights->is_listed[troop])
        return;
    EACH_JSON_ITEM(i, stop, route_fights(study)) {
        if (number_at(stop, "troop") == troop)
            fight.stop = stop;
    }
    fights->is_listed[troop] = true;
    fights->list[fights->count++] = fight;
}

struct fights fights_list(struct study *study, enum fight_choice choice)
{
    struct fights fights = no_fights(study);

    EACH_JSON_ITEM(i, stop, route_fights(study))
        add_fight(study, &fights, (int32_t)number_at(stop, "troop"));
    if (fights.count && choice == FIGHTS_ON_ROUTE)
        return fights;
    for (int32_t troop = 0; troop < study->base.game->tables[TABLE_TROOPS].count; troop++)
        add_fight(study, &fights, troop);
    return fights;
}

static struct fights read_named(struct study *study, const struct node *named)
{
    struct fights fights = no_fights(study);

    read_length(named, STUDY_FIGHT_LIMIT);
    EACH_ITEM(name, named) {
        int32_t troop = read_row(&name, &study->base.game->tables[TABLE_TROOPS]);

        if (!has_enemies(study->base.game, troop))
            node_fail(&name, PROBLEM_INVALID, "the troop has no enemies");
        add_fight(study, &fights, troop);
    }
    return fights;
}

bool fights_read(struct study *study, enum fight_choice choice, struct fights *fights)
{
    const struct node *request = &study->request;
    struct node named = node_member(request, "troops");
    struct scenario scenario;

    if (!codec_of(study->base.game)->balance)
        return node_fail(
            request, PROBLEM_UNSUPPORTED,
            "this study is for RPG Maker games; in the %s ruleset, use compare or solve",
            study->base.game->rules->name);
    *fights = named.json ? read_named(study, &named) : fights_list(study, choice);
    if (!fights->count)
        return node_fail(&named, PROBLEM_INVALID, "there is no troop with an enemy");
    fight_open(&scenario, study, fights->list, NULL);
    scenario_close(&scenario);
    return node_ok(request);
}

void fights_describe(struct study *study, const struct fights *fights)
{
    struct scenario scenario;

    if (fight_open(&scenario, study, fights->list, NULL)) {
        json_t *shared = json_pick(scenario.description,
                                   WORDS("party", "save", "left_out", "policy", "set", "ban"));

        json_object_set(shared, "level", value_at(study->request.json, "level"));
        if (takes_story_party(study->base.story, &study->request))
            json_object_set_new(shared, "party",
                                json_pack("[s]", "the one that the story brings to each troop"));
        json_object_set_new(study->result, "scenario", shared);
    }
    scenario_close(&scenario);
}

bool fight_has_level(const struct study *study, const struct fight *fight)
{
    for (const char *const *field = WORDS("level", "setup", "save", "party"); *field; field++) {
        if (value_at(study->request.json, *field))
            return true;
    }
    return fight->stop;
}

static bool wins_half(struct study *study, const struct fight *fight)
{
    struct scenario scenario;
    struct batch batch;
    bool wins = false;

    if (fight_open(&scenario, study, fight, NULL)) {
        batch_open(&batch, &scenario, false);
        wins = gauge_wins(&batch, study, 0.5, FITTING_BATTLES);
        batch_close(&batch);
    }
    scenario_close(&scenario);
    return wins;
}

/* The level only says where to look, so a slow runner's guide may choose it. */
void fight_fit(struct study *study, struct fight *fight)
{
    struct runner *runner = study->runner;
    int low = 1;
    int high = study->base.game->max_level;

    if (fight_has_level(study, fight))
        return;
    study->runner = runner->guide ? runner->guide : runner;
    while (low < high && study_goes_on(study)) {
        fight->level = (low + high) / 2;
        if (wins_half(study, fight))
            high = fight->level;
        else
            low = fight->level + 1;
    }
    study->runner = runner;
    fight->level = high;
}

json_t *fight_change(const struct study *study, const struct fight *fight)
{
    return json_pack("{s:i, s:o*, s:o*}", "troop", fight->troop, "setup",
                     story_party(study->base.story, &study->request, fight->troop), "level",
                     fight->level ? json_integer(fight->level) : NULL);
}

bool fight_open(struct scenario *scenario, struct study *study, const struct fight *fight,
                json_t *more)
{
    struct node change = study_change(study, "troops", fight_change(study, fight));

    json_object_update(change.json, more);
    bool opened = scenario_open(scenario, &study->base, &change);

    json_decref(change.json);
    return opened;
}

json_t *fight_json(const struct study *study, const struct fight *fight)
{
    json_t *entry =
        json_pack("{s:i, s:s, s:O*}", "id", fight->troop, "name",
                  game_name(study->base.game, (struct row){ TABLE_TROOPS, fight->troop }), "place",
                  value_at(fight->stop, "place"));
    json_t *given = value_at(study->request.json, "level");

    if (fight->level)
        json_object_set_new(entry, "level", json_integer(fight->level));
    else if (given || takes_story_party(study->base.story, &study->request))
        json_object_set(entry, "level", given ? given : value_at(fight->stop, "level"));
    return entry;
}
