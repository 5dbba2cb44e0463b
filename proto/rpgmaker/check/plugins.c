/* The engine's version, edits to it, and plugins, from the facts of load/scripts.h. */
#include "proto/lookup.h"
#include "proto/rpgmaker/check/check.h"
#include "proto/rpgmaker/load/methods.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/scripts.h"

#include <stdio.h>
#include <string.h>

enum { LIST_ROOM = 260, SHOWN_METHODS = 4 };

/* Battle plugins that are known by name, for when their text is obfuscated or not at hand. */
static const char *const known_plugins[] = {
    "VisuMZ_0_CoreEngine",
    "VisuMZ_1_BattleCore",
    "VisuMZ_1_ElementStatusCore",
    "VisuMZ_1_ItemsEquipsCore",
    "VisuMZ_1_SkillsStatesCore",
    "VisuMZ_2_Battle*System*",
    "VisuMZ_2_EnhancedTpSystem",
    "VisuMZ_2_PartySystem",
    "VisuMZ_?_AggroControlSystem",
    "VisuMZ_3_AntiDmgBarriers",
    "VisuMZ_3_AutoSkillTriggers",
    "VisuMZ_3_BattleAI",
    "VisuMZ_3_BoostAction",
    "VisuMZ_3_EnemyLevels",
    "VisuMZ_3_LifeStateEffects",
    "VisuMZ_3_LimitedSkillUses",
    "VisuMZ_3_SkillCooldowns",
    "VisuMZ_4_BreakShields",
    "VisuMZ_4_ExtraEnemyDrops",
    "VisuMZ_4_WeaponUnleash",
    "YEP_AbsorptionBarrier",
    "YEP_AutoPassiveStates",
    "YEP_BaseParamControl",
    "YEP_BaseTroopEvents",
    "YEP_BattleAICore",
    "YEP_BattleEngineCore",
    "YEP_BuffsStatesCore",
    "YEP_DamageCore",
    "YEP_ElementCore",
    "YEP_EnemyLevels",
    "YEP_EnhancedTP",
    "YEP_ForceAdvantage",
    "YEP_HitAccuracy",
    "YEP_InstantCast",
    "YEP_SkillCore",
    "YEP_TargetCore",
    "YEP_X_ActSeqPack*",
    "YEP_X_ArmorScaling",
    "YEP_X_BattleSys*",
    "YEP_X_CounterControl",
    "YEP_X_CriticalControl",
    "YEP_X_PassiveAuras",
    "YEP_X_SkillCooldowns",
    "YEP_Z_PassiveCases",
    "YEP_Z_StateProtection",
    "MOG_ATB",
    "Olivia_OctoBattle",
    "SRPG_core*",
};

static const struct {
    const char *id, *name, *version;
} engines[] = { [RM_MV] = { "mv", "MV", "1.6.2" }, [RM_MZ] = { "mz", "MZ", "1.9.0" } };

/* The methods that hold no more than a house rule. */
static const struct {
    const char *method, *field;
} house_rules[] = {
    { "Game_Party.maxBattleMembers", "battle_members" },
    { "Game_Actor.paramMax", "actor_caps" },
    { "Game_BattlerBase.paramMax", "enemy_caps" },
    { "Game_Action.applyCritical", "critical_multiplier" },
    { "Game_Battler.initTp", "start_tp" },
    { "Game_Party.maxItems", "stack_size" },
};

/* Names with commas between them, as many as fit. */
struct list {
    char text[RM_FINDING_SIZE];
    size_t count, left_out;
};

static void list_add(struct list *list, const char *name, size_t most)
{
    size_t used = strlen(list->text);

    if (list->count++ < most && !list->left_out && used < LIST_ROOM)
        snprintf(list->text + used, sizeof list->text - used, "%s%.60s", used ? ", " : "", name);
    else
        list->left_out++;
}

static const char *list_end(struct list *list)
{
    size_t used = strlen(list->text);

    if (list->left_out)
        snprintf(list->text + used, sizeof list->text - used, " and %zu more", list->left_out);
    return list->text;
}

/* Lists the methods of rm_methods[] that are in a list of `facts`, and their topics. */
static bool describe_methods(const json_t *facts, const char *key, struct list *topics,
                             struct list *methods)
{
    const char *topic = "";

    for (const struct rm_method *method = rm_methods; method->name; method++) {
        if (!rm_is_listed(facts, key, method->name))
            continue;
        if (strcmp(topic, method->topic) != 0)
            list_add(topics, method->topic, SIZE_MAX);
        topic = method->topic;
        list_add(methods, method->name, SHOWN_METHODS);
    }
    return methods->count;
}

static bool describe_classes(const json_t *facts, const char *key, struct list *classes)
{
    for (size_t i = 0; i < RM_ENGINE_CLASSES; i++) {
        if (rm_is_listed(facts, key, rm_engine_classes[i].name))
            list_add(classes, rm_engine_classes[i].name, SIZE_MAX);
    }
    return classes->count;
}

/* The end of a sentence on a list of methods: which house rules could stand in for them, if any. */
static const char *house_hint(const json_t *facts, const char *key, char text[RM_FINDING_SIZE])
{
    struct list fields = { 0 };

    for (size_t i = 0; i < COUNT_OF(house_rules); i++) {
        if (rm_is_listed(facts, key, house_rules[i].method))
            list_add(&fields, house_rules[i].field, SIZE_MAX);
    }
    if (fields.count)
        snprintf(text, RM_FINDING_SIZE, "; fray.json can set %.100s", fields.text);
    return text;
}

#define HOUSE_HINT(facts, key) house_hint(facts, key, (char[RM_FINDING_SIZE]){ "" })

static void check_engine(const struct rm_site *whole, json_t *facts)
{
    enum rm_engine played = whole->game->engine;
    enum rm_engine made = strcmp(text_at(facts, "engine"), engines[RM_MZ].id) ? RM_MV : RM_MZ;
    const char *version = text_at(facts, "version");
    bool same_release = made == played && !strcmp(version, engines[played].version);
    struct list topics = { 0 };
    struct list places = { 0 };

    if (!same_release)
        RM_REPORT_EVERYWHERE(whole, "engine_version",
                             "the game's engine is %s %.20s; fray plays by %s %s",
                             engines[made].name, *version ? version : "of no stated version",
                             engines[played].name, engines[played].version);
    if (describe_methods(facts, "edits", &topics, &places) ||
        (same_release && describe_classes(facts, "altered", &places)))
        RM_REPORT_EVERYWHERE(
            whole, "engine_edited",
            "the engine's own scripts seem edited in %s, and fray does not run them%s",
            list_end(&places), HOUSE_HINT(facts, "edits"));
}

static void check_foreign_files(const struct rm_site *whole, json_t *names)
{
    struct list files = { 0 };

    EACH_JSON_ITEM(i, name, names) {
        if (json_is_string(name))
            list_add(&files, json_string_value(name), SIZE_MAX);
    }
    if (files.count)
        rm_report(whole, NOTICE_UNMODELLED, "foreign_script",
                  "there is script in %s that the stock engine does not have", list_end(&files));
}

/* In a pattern, ? stands for any byte and * for any number of them. */
static bool matches(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *skipped = NULL;

    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            skipped = name;
        } else if (*pattern == '?' || *pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++skipped;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static bool is_known(const char *name)
{
    const char *slash = strrchr(name, '/');

    for (size_t i = 0; i < COUNT_OF(known_plugins); i++) {
        if (matches(known_plugins[i], slash ? slash + 1 : name))
            return true;
    }
    return false;
}

static bool changes_rules(const struct rm_site *whole, json_t *plugin)
{
    const char *name = text_at(plugin, "name");
    struct list topics = { 0 };
    struct list methods = { 0 };

    if (describe_methods(plugin, "redefines", &topics, &methods))
        rm_report(whole, NOTICE_UNMODELLED, "battle_plugin",
                  "plugin %.80s redefines %s, so it can change the rules of %s%s", name,
                  list_end(&methods), list_end(&topics), HOUSE_HINT(plugin, "redefines"));
    else if (is_known(name))
        rm_report(whole, NOTICE_UNMODELLED, "battle_plugin",
                  "plugin %.80s is known to change battle rules", name);
    else
        return false;
    return true;
}

static bool is_unclear(const struct rm_site *whole, json_t *plugin)
{
    const char *name = text_at(plugin, "name");
    struct list classes = { 0 };

    if (*text_at(plugin, "text"))
        rm_report(
            whole, NOTICE_UNMODELLED, "unclear_plugin",
            "plugin %.80s is enabled, but its file is %.20s, so fray cannot tell what it does",
            name, text_at(plugin, "text"));
    else if (describe_classes(plugin, "hooks", &classes))
        rm_report(whole, NOTICE_UNMODELLED, "unclear_plugin",
                  "plugin %.80s hooks into %s, which may change battles or only their looks", name,
                  list_end(&classes));
    else
        return false;
    return true;
}

void rm_check_scripts(const struct rm_site *whole)
{
    json_t *facts = json_object_get(whole->files, RM_SCRIPTS_FILE);
    json_t *plugins = json_object_get(facts, "plugins");
    struct list changers = { 0 };
    struct list unclear = { 0 };
    uint32_t earlier = whole->game->base.notice_count;

    whole->game->has_scripts = *text_at(facts, "engine") || json_array_size(plugins);
    if (*text_at(facts, "engine"))
        check_engine(whole, facts);
    if (whole->game->base.notice_count == earlier)
        check_foreign_files(whole, json_object_get(facts, "foreign"));
    if (!json_is_array(plugins))
        rm_report(whole, NOTICE_INFO, "plugins_unknown",
                  "no readable js/plugins.js came with the data, so fray cannot tell whether "
                  "plugins change the rules");
    EACH_JSON_ITEM(i, plugin, plugins) {
        const char *name = text_at(plugin, "name");

        if (changes_rules(whole, plugin))
            list_add(&changers, name, SIZE_MAX);
        else if (is_unclear(whole, plugin))
            list_add(&unclear, name, SIZE_MAX);
        else
            rm_report(whole, NOTICE_INFO, "plugin",
                      "plugin %.80s is enabled; no battle rule was seen in it", name);
    }
    if (changers.count)
        RM_REPORT_EVERYWHERE(whole, "battle_plugins",
                             "fray plays the stock rules, without these battle plugins: %s",
                             list_end(&changers));
    if (unclear.count)
        RM_REPORT_EVERYWHERE(whole, "unclear_plugins",
                             "fray cannot tell whether these plugins change battles: %s",
                             list_end(&unclear));
}
