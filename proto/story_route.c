/* A route as a file. */
#include "proto/story.h"
#include "proto/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

#define DRAFT_NOTE                                                                                \
    "fray guessed this route from the maps, and drafts it anew each time until you edit a step. " \
    "From then on it uses your file as it is."
#define KEPT_NOTE                                                                                \
    "The enemies were fitted to this route, so fray uses it as it is. Delete the file to get a " \
    "new draft from the maps."

static json_t *checksum_of(const json_t *steps)
{
    char *text = json_dumps(steps, JSON_COMPACT | JSON_SORT_KEYS);
    json_t *sum =
        text ? json_sprintf("%016" PRIx64, (uint64_t)XXH3_64bits(text, strlen(text))) : NULL;

    free(text);
    return sum;
}

json_t *route_of_draft(json_t *steps)
{
    return json_pack("{s:s, s:o, s:o}", "note", DRAFT_NOTE, "draft", checksum_of(steps), "steps",
                     steps);
}

json_t *route_kept(json_t *draft)
{
    return json_pack("{s:s, s:s, s:O}", "note", KEPT_NOTE, "draft", "", "steps",
                     json_object_get(draft, "steps"));
}

bool route_is_draft(json_t *route)
{
    json_t *sum = checksum_of(json_object_get(route, "steps"));
    bool is_draft = json_equal(sum, json_object_get(route, "draft"));

    json_decref(sum);
    return is_draft;
}

static void write_value(struct writer *out, const char *before, const json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY);

    write_format(out, "%s%s", before, text);
    free(text);
}

char *route_text(json_t *route)
{
    struct writer out = { 0 };

    write_value(&out, "{\"note\": ", json_object_get(route, "note"));
    write_value(&out, ",\n \"draft\": ", json_object_get(route, "draft"));
    write_format(&out, ",\n \"steps\": [");
    EACH_JSON_ITEM(index, step, json_object_get(route, "steps")) {
        write_format(&out, "%s\n", index ? "," : "");
        write_value(&out, json_object_get(step, "enter") ? "  " : "    ", step);
    }
    write_format(&out, "\n ]}\n");
    writer_text(&out);
    return out.bytes;
}

struct node route_steps(const struct node *route)
{
    struct node steps = node_member(route, "steps");

    if (read_object(route, WORDS("note", "draft", "steps")) && !steps.json)
        node_fail(&steps, PROBLEM_MISSING_FIELD, "a route needs its list of steps");
    return steps;
}
