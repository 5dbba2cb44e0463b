/*
 * Set-ups and commands on the example games. The input has a "ruleset", a "setup" or a "party",
 * and "requests": a list of the commands of one request after another.
 */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum { REQUEST_LIMIT = 40 };

static void send_commands(struct fray_battle *battle, json_t *commands)
{
    struct problem problem = { 0 };
    struct node root = node_root(commands, NULL, &problem);
    struct fray_battle *before = fray_battle_fork(battle);
    int seat = battle->awaited ? __builtin_ctz(battle->awaited) : 0;

    if (!codec_of(battle->game)->command(battle, seat, &root, NULL)) {
        fuzz_require(problem.kind, "commands are refused with a cause");
        fuzz_require(!memcmp(before, battle, battle->size), "refused commands change nothing");
    }
    free(before);
}

static bool is_party(const struct fray_game *game, json_t *input)
{
    return codec_of(game)->parties && json_object_get(input, "party");
}

static struct fray_setup *read_either(const struct fray_game *game, json_t *input)
{
    struct problem problem = { 0 };
    struct node root = node_root(input, NULL, &problem);
    const struct codec *codec = codec_of(game);
    struct setup_context context = { .real_time = json_is_true(json_object_get(input, "paced")) };

    if (is_party(game, input))
        return codec->parties->read_setup(game, MEMBER(&root, "party"));
    return codec->read_setup(game, MEMBER(&root, "setup"), &context);
}

bool fuzz_requests(const char *name, const struct fuzz_input *input)
{
    json_t *json = input->json;
    json_t *requests = json_object_get(json, "requests");
    const struct example *example =
        fuzz_example(json_string_value(json_object_get(json, "ruleset")));
    struct fray_setup *setup = example ? read_either(example->game, json) : NULL;
    bool played = setup;

    if (setup) {
        struct fray_battle *battle = fray_battle_new(setup, 1);

        for (size_t i = 0; i < json_array_size(requests) && i < REQUEST_LIMIT; i++) {
            if (fuzz_advance(battle) && !battle->outcome)
                send_commands(battle, json_array_get(requests, i));
        }
        fuzz_play(battle, input->size);
        fray_battle_free(battle);
        fray_setup_free(setup);
    }
    return played;
}

void fuzz_mutate_requests(const char *name, json_t *input, struct rng *rng)
{
    const struct example *example =
        fuzz_example(json_string_value(json_object_get(input, "ruleset")));
    json_t *part = fuzz_unshare(input, rng_below(rng, 2) ? "requests" : "setup");

    fuzz_mutate_inside(part ? part : input,
                       example && rng_below(rng, 2) ? example->document : input, rng);
}
