/* Starting a scripted battle, submitting commands to it, and the back end's table of calls. */
#include "server/scripted/backend.h"

#include "server/scripted/visit.h"

#include <stdlib.h>

/* A worker checks little, so the native reader refuses what is wrong, in its usual words. */
static bool check_setup(const struct fray_game *game, const struct node *setup,
                        const struct setup_context *context)
{
    const struct backend *native = &native_backend;
    struct node empty = node_root(json_object(), NULL, setup->problem);
    struct setup_context own = *context;
    struct fray_battle *party = NULL;

    if (context->party)
        own.party = party = native->start(native, game, &empty,
                                          &(struct setup_context){ .is_party = true }, 0, NULL);
    if (node_ok(setup))
        native->release(native->start(native, game, setup, &own, 0, NULL));
    native->release(party);
    json_decref(empty.json);
    return node_ok(setup);
}

static json_t *origin_of(const struct node *setup, const struct setup_context *context,
                         uint64_t seed)
{
    const struct live_battle *party = (const struct live_battle *)context->party;
    json_t *fields = json_deep_copy(setup->json);

    for (const char *const *name = WORDS(SETUP_COMMON_FIELDS); *name; name++)
        json_object_del(fields, *name);
    if (party)
        json_object_set(fields, "save", scripted_party_save(party));
    return json_pack("{s:s, s:o, s:I, s:b, s:b, s:b}", "op", "start", "setup", fields, "seed",
                     (json_int_t)seed, "events", true, "plan", true, "full_frames",
                     context->real_time);
}

static struct fray_battle *start(const struct backend *backend, const struct fray_game *game,
                                 const struct node *setup, const struct setup_context *context,
                                 uint64_t seed, const atomic_bool *stop)
{
    if (!check_setup(game, setup, context))
        return NULL;
    struct live_battle *battle = scripted_new(backend, game, origin_of(setup, context, seed));
    struct visit visit = { .battle = battle, .stop = stop, .problem = setup->problem };

    battle->head.is_party = context->is_party;
    battle->party = context->party ? json_object() : NULL;
    if (visit_end(&visit, visit_start(&visit)))
        return &battle->head;
    scripted_release(&battle->head);
    return NULL;
}

static bool submit(struct fray_battle *head, int seat, const struct node *commands,
                   struct sink *sink, const atomic_bool *stop)
{
    struct visit visit = {
        .battle = (struct live_battle *)head,
        .stop = stop,
        .problem = commands->problem,
    };
    json_t *request = json_pack("{s:s}", "op", "submit");

    (void)seat;
    (void)sink;
    json_object_set_new(request, "commands", json_deep_copy(commands->json));
    return visit_end(&visit, visit_submit(&visit, request));
}

static const struct backend calls = {
    .name = SCRIPTS_NAME,
    .blocks = true,
    .start = start,
    .step = scripted_step,
    .slots = scripted_slots,
    .submit = submit,
    .play = scripted_let_play,
    .advise = scripted_advise,
    .view = scripted_view,
    .fork = scripted_fork,
    .reseed = scripted_reseed,
    .release = scripted_release,
    .save = scripted_save,
    .restore = scripted_restore,
    .can_fight = scripted_can_fight,
    .absorb = scripted_absorb,
    .describe_party = scripted_describe_party,
    .write_party_options = scripted_write_options,
};

struct backend *scripted_backend_new(struct script_pool *pool, json_t *source,
                                     struct problem *problem)
{
    struct scripted_backend backend = { calls, pool, script_game_new(source, NULL, problem), NULL };

    return backend.game ? memory_copy(&backend, sizeof backend) : NULL;
}

void scripted_backend_show(struct backend *backend, struct shown_battle *shown)
{
    ((struct scripted_backend *)backend)->shown = shown;
}

void scripted_backend_free(struct backend *backend)
{
    if (backend)
        script_game_release(((struct scripted_backend *)backend)->game);
    free(backend);
}
