/* libFuzzer's entry points. The environment variable FUZZ_TARGET names the target. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static const struct fuzz_target *target;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const char *name = getenv("FUZZ_TARGET");

    for (size_t i = 0; name && i < FUZZ_TARGET_COUNT; i++) {
        if (!strcmp(fuzz_targets[i].name, name))
            target = &fuzz_targets[i];
    }
    fuzz_require(target, "FUZZ_TARGET names a target");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target->run(target->name, (const char *)data, size);
    return 0;
}

/* Mostly changes the tree of a JSON input, and now and then its bytes. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    json_t *input = target->mutate && seed % 16 ? json_loadb((char *)data, size, 0, NULL) : NULL;
    static struct writer text;
    struct rng rng = { 0 };

    if (!input)
        return LLVMFuzzerMutate(data, size, max_size);
    rng_seed(&rng, seed);
    target->mutate(target->name, input, &rng);
    text.size = 0;
    write_json(&text, input);
    if (text.size <= max_size) {
        size = text.size;
        memcpy(data, text.bytes, size);
    }
    json_decref(input);
    return size;
}
