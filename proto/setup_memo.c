#include "proto/setup_memo.h"

const struct fray_setup *memo_find(const struct setup_memo *memo, json_t *fields)
{
    size_t count = json_object_size(fields) - (json_object_get(fields, "seed") != NULL);

    if (count != json_object_size(memo->fields))
        return NULL;
    EACH_JSON_MEMBER(key, value, memo->fields) {
        if (!json_equal(value, json_object_get(fields, key)))
            return NULL;
    }
    return memo->setup;
}

void memo_keep(struct setup_memo *memo, json_t *fields, struct fray_setup *setup)
{
    memo_release(memo);
    *memo = (struct setup_memo){ json_deep_copy(fields), setup };
    json_object_del(memo->fields, "seed");
}

void memo_release(struct setup_memo *memo)
{
    json_decref(memo->fields);
    fray_setup_free(memo->setup);
}
