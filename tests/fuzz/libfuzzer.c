/* libFuzzer's entry points. The environment variable FUZZ_TARGET names the target. */
#include "proto/files.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <xxhash.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

enum { SLOTS = 2048, BYTE_MUTATION_SHARE = 16 };

/* Under ASan, parsing an input takes longer than most targets do, so its tree is kept. */
struct parsed {
    uint64_t hash;
    json_t *json;
};

static const struct fuzz_target *target;
static struct parsed latest; /* What the last mutation made. */
static struct parsed earlier[SLOTS];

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

static void keep(struct parsed *slot, uint64_t hash, json_t *json)
{
    json_decref(slot->json);
    *slot = (struct parsed){ hash, json };
}

/* NULL if the input is not JSON. */
static json_t *tree_of(const uint8_t *data, size_t size)
{
    uint64_t hash = XXH3_64bits(data, size);
    struct parsed *slot = latest.hash == hash ? &latest : &earlier[hash % SLOTS];

    if (slot->hash == hash)
        return slot->json;
    json_t *json = parse_json((const char *)data, size, 0, NULL, &(struct problem){ 0 });

    if (json)
        keep(slot, hash, json);
    return json;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *json = target->mutate ? tree_of(data, size) : NULL;

    target->run(target->name, &(struct fuzz_input){ (const char *)data, size, json });
    return 0;
}

/* Bytes that are not JSON are refused so quickly that libFuzzer would try little else. */
static json_t *choose_parent(const uint8_t *data, size_t size, struct rng *rng)
{
    json_t *parent = tree_of(data, size);

    if (parent || rng_below(rng, 2))
        return parent;
    for (size_t i = 0, start = rng_below(rng, SLOTS); !parent && i < SLOTS; i++)
        parent = earlier[(start + i) % SLOTS].json;
    return parent;
}

/* Mostly changes the tree of a JSON input, and now and then its bytes. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static struct writer text;
    struct rng rng = { 0 };

    rng_seed(&rng, seed);
    bool is_by_tree = target->mutate && rng_below(&rng, BYTE_MUTATION_SHARE);
    json_t *child = is_by_tree ? json_copy(choose_parent(data, size, &rng)) : NULL;

    if (!child)
        return LLVMFuzzerMutate(data, size, max_size);
    target->mutate(target->name, child, &rng);
    text.size = 0;
    write_json(&text, child);
    if (text.size > max_size) {
        json_decref(child);
        return LLVMFuzzerMutate(data, size, max_size);
    }
    memcpy(data, text.bytes, text.size);
    keep(&latest, XXH3_64bits(data, text.size), child);
    return text.size;
}
