/* Mutations of a JSON tree. Changed bytes would seldom get past the parser. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#define ANY_OF(array, rng) (array)[rng_below(rng, COUNT_OF(array))]

enum { SEARCH_TRIES = 20, FEW_REPEATS = 10, REPEAT_LIMIT = 300 };

const char *fuzz_any_key(json_t *object, struct rng *rng)
{
    void *at = json_object_iter(object);

    for (uint32_t skip = rng_below(rng, (uint32_t)json_object_size(object)); skip; skip--)
        at = json_object_iter_next(object, at);
    return json_object_iter_key(at);
}

static size_t any_index(const json_t *array, struct rng *rng)
{
    return rng_below(rng, (uint32_t)json_array_size(array));
}

/* NULL if it has no item or member. */
static json_t *any_child(json_t *json, struct rng *rng)
{
    return json_is_array(json) ? json_array_get(json, any_index(json, rng))
                               : json_object_get(json, fuzz_any_key(json, rng));
}

/* Any value that `donor` has under `key`, at any depth; or NULL. */
static json_t *any_namesake(json_t *donor, const char *key, struct rng *rng)
{
    for (int i = 0; key && i < SEARCH_TRIES; i++) {
        for (json_t *at = donor; at; at = any_child(at, rng)) {
            if (json_object_get(at, key))
                return json_object_get(at, key);
        }
    }
    return NULL;
}

static json_t *any_part(json_t *json, struct rng *rng)
{
    for (json_t *child = NULL; rng_below(rng, 8) && (child = any_child(json, rng));)
        json = child;
    return json;
}

static json_t *number_variant(double value, struct rng *rng)
{
    static const double edges[] = { -1,     0,      0.5,     1e-300, 31,     32,    63,
                                    64,     99,     100,     127,    128,    255,   256,
                                    999,    9999,   32767,   32768,  65535,  65536, 999999,
                                    0x1p31, 0x1p32, -0x1p31, 0x1p53, 0x1p63, 1e308, -1e308 };
    double choices[] = { ANY_OF(edges, rng),
                         ANY_OF(edges, rng) - 1,
                         rng_below(rng, 24),
                         rng_below(rng, 420),
                         value + 1,
                         value - 1,
                         -value };
    double number = ANY_OF(choices, rng);

    if (number > -0x1p62 && number < 0x1p62 && number == (double)(json_int_t)number)
        return json_integer((json_int_t)number);
    return json_real(number);
}

/* Mostly 1, as a long input is slow, and so are all those that come from it. */
static uint32_t any_count(struct rng *rng)
{
    if (rng_below(rng, 4))
        return 1;
    return 1 + rng_below(rng, rng_below(rng, 4) ? FEW_REPEATS : REPEAT_LIMIT);
}

/* Cuts the text or repeats it, and may add something that needs escaping. */
static json_t *text_variant(const char *text, struct rng *rng)
{
    static const char *const oddities[] = { "", "", "\"", "\\", "%s%n", "\n", "é", "𝄞", "/", "0" };
    struct writer copy = { 0 };
    size_t length = rng_below(rng, (uint32_t)strlen(text) + 1);
    const char *oddity = ANY_OF(oddities, rng);

    for (uint32_t n = any_count(rng); n; n--) {
        write_raw(&copy, text, length);
        write_raw(&copy, oddity, strlen(oddity));
    }
    json_t *variant = json_string(writer_text(&copy));

    free(copy.bytes);
    return variant ? variant : json_string(oddity); /* The cut may have split a character. */
}

static json_t *array_variant(json_t *array, struct rng *rng)
{
    json_t *copy = json_copy(array);
    json_t *item = any_child(array, rng);

    if (rng_below(rng, 3) == 0) {
        json_array_remove(copy, any_index(copy, rng));
        return copy;
    }
    for (uint32_t n = any_count(rng); item && n; n--)
        json_array_insert(copy, any_index(copy, rng), item);
    return copy;
}

/* Drops a member, or adds one that an object of the same kind has. */
static json_t *object_variant(json_t *object, json_t *donor, struct rng *rng)
{
    json_t *copy = json_copy(object);
    const char *key = fuzz_any_key(object, rng);

    if (rng_below(rng, 3) == 0) {
        json_object_del(copy, key);
        return copy;
    }
    for (int i = 0; i < SEARCH_TRIES && json_object_size(copy) == json_object_size(object); i++) {
        json_t *kin = any_part(donor, rng);
        const char *new_key = fuzz_any_key(kin, rng);

        if (new_key && (!key || json_object_get(kin, key)))
            json_object_set_new(copy, new_key, json_deep_copy(json_object_get(kin, new_key)));
    }
    return copy;
}

/* What comes from the donor is copied, or it might end up inside itself. */
json_t *fuzz_variant(json_t *value, const char *key, json_t *donor, struct rng *rng)
{
    uint32_t roll = rng_below(rng, 16);
    json_t *namesake =
        roll < (json_is_string(value) ? 10 : 4) ? any_namesake(donor, key, rng) : NULL;

    if (namesake)
        return json_deep_copy(namesake);
    if (roll == 15)
        return rng_below(rng, 4) ? json_deep_copy(any_part(donor, rng)) : json_null();
    if (json_is_boolean(value))
        return json_boolean(json_is_false(value));
    if (json_is_string(value))
        return text_variant(json_string_value(value), rng);
    if (json_is_array(value))
        return array_variant(value, rng);
    if (json_is_object(value))
        return object_variant(value, donor, rng);
    return number_variant(json_number_value(value), rng);
}

json_t *fuzz_unshare(json_t *object, const char *key)
{
    json_t *copy = json_copy(json_object_get(object, key));

    json_object_set_new(object, key, copy);
    return copy;
}

void fuzz_mutate_inside(json_t *json, json_t *donor, struct rng *rng)
{
    const char *key = fuzz_any_key(json, rng);
    size_t index = any_index(json, rng);
    json_t *child = key ? json_object_get(json, key) : json_array_get(json, index);

    if (!child)
        return;
    bool goes_deeper = json_array_size(child) + json_object_size(child) && rng_below(rng, 5);
    json_t *changed = goes_deeper ? json_copy(child) : fuzz_variant(child, key, donor, rng);

    if (goes_deeper)
        fuzz_mutate_inside(changed, donor, rng);
    if (key)
        json_object_set_new(json, key, changed);
    else
        json_array_set_new(json, index, changed);
}

void fuzz_mutate_tree(const char *name, json_t *input, struct rng *rng)
{
    fuzz_mutate_inside(input, input, rng);
}
