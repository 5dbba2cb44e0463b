/* A report of a worker, which a game's scripts may have forged. It is read, shown and mirrored. */
#include "core/policy/bot.h"
#include "server/scripts/result.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static void choose_on_mirror(const struct example *example, json_t *report, size_t seed)
{
    static struct fray_setup *setup;
    const struct codec *codec = codec_of(example->game);
    struct node fields =
        node_root(json_object_get(example->document, "setup"), NULL, &(struct problem){ 0 });
    struct player player = { 0 };

    setup = setup ? setup : codec->read_setup(example->game, &fields, &(struct setup_context){ 0 });
    rng_seed(&player.rng, seed);
    json_decref(codec->choose(setup, report, seed % 8 ? &random_policy : usual_policy(codec->rules),
                              &player));
}

bool fuzz_worker(const char *name, const struct fuzz_input *input)
{
    const struct fray_game *game = fuzz_example("rpgmaker")->game;
    struct problem problem = { 0 };
    struct script_result result;
    struct writer text = { 0 };
    json_t *report = input->json;
    bool is_read = script_result_read(&result, game, report, &problem);

    fuzz_require(is_read == !problem.kind, "a report is either read or refused with a cause");
    for (size_t i = 0; i < result.event_count; i++)
        write_event(&text, game, &result.events[i].event);
    for (size_t i = 0; i < result.notice_count; i++)
        write_notice(&text, game, &result.notices[i]);
    if (result.wait == FRAY_WAIT_DECISION)
        choose_on_mirror(fuzz_example("rpgmaker"), report, input->size);
    script_result_close(&result);
    free(text.bytes);
    return is_read;
}
