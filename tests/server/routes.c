/* The table of routes and proto/openapi.json must say the same. */
#include "server/routes/routes.h"

#include "proto/files.h"
#include "tests/support/test.h"

#include <ctype.h>

static json_t *reference(void)
{
    json_t *json = file_read_json(SOURCE_DIR "/proto/openapi.json", JSON_REJECT_DUPLICATES,
                                  &(struct problem){ 0 });

    ck_assert_ptr_nonnull(json);
    return json;
}

/* What a "$ref" such as "#/components/schemas/State" names, or NULL. */
static json_t *follow(json_t *api, json_t *link)
{
    char group[32];
    char name[32];

    if (sscanf(json_string_value(link), "#/components/%31[^/]/%31s", group, name) != 2)
        return NULL;
    return json_object_get(json_object_get(json_object_get(api, "components"), group), name);
}

static json_t *operation_of(json_t *api, const struct route *route)
{
    char method[16] = "";

    for (size_t i = 0; llhttp_method_name(route->method)[i]; i++)
        method[i] = (char)tolower(llhttp_method_name(route->method)[i]);
    json_t *operation =
        json_object_get(json_object_get(json_object_get(api, "paths"), route->path), method);

    ck_assert_msg(operation, "%s %s is not described", method, route->path);
    return operation;
}

/* A NULL name counts all that are in that place. */
static size_t count_parameters(json_t *api, json_t *operation, const char *place, const char *name)
{
    size_t count = 0;
    size_t i = 0;
    json_t *item = NULL;

    json_array_foreach(json_object_get(operation, "parameters"), i, item) {
        json_t *link = json_object_get(item, "$ref");
        json_t *parameter = link ? follow(api, link) : item;

        count += !strcmp(json_string_value(json_object_get(parameter, "in")), place) &&
                 (!name || !strcmp(json_string_value(json_object_get(parameter, "name")), name));
    }
    return count;
}

TEST(the_reference_describes_every_route_and_no_other)
{
    json_t *api = reference();
    const char *path = NULL;
    json_t *operations = NULL;
    size_t described = 0;
    size_t served = 0;

    json_object_foreach(json_object_get(api, "paths"), path, operations)
        described += json_object_size(operations);
    for (; routes[served].path; served++)
        operation_of(api, &routes[served]);
    ck_assert_uint_eq(described, served);
    json_decref(api);
}

TEST(the_reference_gives_each_route_its_parameters_and_traits)
{
    json_t *api = reference();

    for (const struct route *route = routes; route->path; route++) {
        json_t *operation = operation_of(api, route);
        /* Code generators give both forms of the token one name, so an operation lists only one. */
        size_t tokens = count_parameters(api, operation, "header", "Seat-Token");
        size_t known = 0;

        for (const char *name = NULL; (name = route->query[known]); known++)
            ck_assert_msg(count_parameters(api, operation, "query", name) +
                                  (strcmp(name, "seat_token") ? 0 : tokens) ==
                              1,
                          "%s must list %s once", route->path, name);
        ck_assert_msg(count_parameters(api, operation, "query", NULL) + tokens == known, "%s",
                      route->path);
        ck_assert_int_eq(count_parameters(api, operation, "header", "Idempotency-Key"),
                         (route->traits & ROUTE_IDEMPOTENT) != 0);
        ck_assert_int_eq(json_object_get(operation, "security") != NULL,
                         (route->traits & ROUTE_PUBLIC) != 0);
    }
    json_decref(api);
}

static void assert_links_resolve(json_t *api, json_t *json)
{
    json_t *link = json_object_get(json, "$ref");
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;

    ck_assert_msg(!link || follow(api, link), "%s leads nowhere", json_string_value(link));
    json_object_foreach(json, key, value)
        assert_links_resolve(api, value);
    json_array_foreach(json, index, value)
        assert_links_resolve(api, value);
}

TEST(every_link_in_the_reference_resolves)
{
    json_t *api = reference();

    assert_links_resolve(api, api);
    json_decref(api);
}

TEST(the_reference_lists_every_problem_code)
{
    json_t *api = reference();
    json_t *listed = NULL;
    json_t *codes = json_array();

#define X(constant, code, status) json_array_append_new(codes, json_string(code));
    PROBLEMS(X)
#undef X
    json_unpack(api, "{s:{s:{s:{s:{s:{s:o}}}}}}", "components", "schemas", "Problem", "properties",
                "code", "enum", &listed);
    ck_assert(json_equal(listed, codes));
    json_decref(codes);
    json_decref(api);
}
