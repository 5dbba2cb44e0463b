#include "server/routes/access.h"

#include "proto/files.h"
#include "server/base/secrets.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <xxhash.h>

enum { SHORTEST_TOKEN = 16 };

static bool add_token(struct access *access, const char *line, size_t length)
{
    while (length && isspace((unsigned char)line[length - 1]))
        length--;
    if (!length || *line == '#')
        return true;
    for (size_t i = 0; i < length; i++) {
        if (!isgraph((unsigned char)line[i]))
            return false;
    }
    write_raw(&access->tokens, line, length);
    write_raw(&access->tokens, "", 1);
    return length >= SHORTEST_TOKEN;
}

bool access_read_tokens(struct access *access, const char *path, struct problem *problem)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char detail[sizeof problem->detail] = "the file holds no token";
    size_t size = 0;
    char *text = file_read(path, &size, problem);
    const char *line = text ? text : "";
    bool valid = true;

    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
        line += strlen(byte_order_mark);
    for (int number = 1; valid && *line; number++) {
        line += strspn(line, " \t");
        size_t length = strcspn(line, "\n");

        valid = add_token(access, line, length);
        if (!valid)
            snprintf(detail, sizeof detail,
                     "line %d: a token is %d or more ASCII characters, without spaces", number,
                     SHORTEST_TOKEN);
        line += length + (line[length] != '\0');
    }
    free(text);
    return (valid && access->tokens.size) ||
           problem_raise_at(problem, PROBLEM_INVALID, path, "", detail);
}

static bool allows_origin(const struct access *access, const char *origin)
{
    for (const char *const *allowed = access->origins; allowed && *allowed; allowed++) {
        if (strcmp(*allowed, "*") == 0 || strcasecmp(*allowed, origin) == 0)
            return true;
    }
    return false;
}

static bool header_is(const struct exchange *exchange, const char *name, const char *value)
{
    const char *found = http_header(exchange, name);

    return found && strcmp(found, value) == 0;
}

/*
 * An image, a script or a frame on another site is fetched without an Origin. So is a link, which
 * may lead to the workbench's page: that holds nothing of the server's.
 */
static bool is_embedded(const struct exchange *exchange)
{
    const char *site = http_header(exchange, "Sec-Fetch-Site");

    return site && strcmp(site, "none") != 0 && strcmp(site, "same-origin") != 0 &&
           !(strcmp(exchange->path, "/") == 0 && header_is(exchange, "Sec-Fetch-Dest", "document"));
}

/* A site can point its own domain at this machine, and the browser then takes us for that site. */
static bool may_be_rebound(const struct access *access, const struct exchange *exchange)
{
    const char *host = http_header(exchange, "Host");

    if (access->tokens.size || !host || *host == '[' || !host[strspn(host, "0123456789.:")])
        return false;
    return strcspn(host, ":") != strlen("localhost") ||
           strncasecmp(host, "localhost", strlen("localhost")) != 0;
}

static bool is_rebound(const struct access *access, const struct exchange *exchange)
{
    const char *agent = http_header(exchange, "User-Agent");

    return !access->any_host && agent && strstr(agent, "Mozilla/") &&
           may_be_rebound(access, exchange);
}

/* Behind a proxy that rewrites the host, only the browser knows that a page is the server's own. */
static bool is_own_page(const struct access *access, const struct exchange *exchange,
                        const char *origin)
{
    const char *host = strstr(origin, "://");

    if (may_be_rebound(access, exchange))
        return false;
    if (http_header(exchange, "Sec-Fetch-Site"))
        return header_is(exchange, "Sec-Fetch-Site", "same-origin");
    return host && header_is(exchange, "Host", host + strlen("://"));
}

bool access_admit_page(const struct access *access, struct exchange *exchange)
{
    const char *origin = http_header(exchange, "Origin");

    if (!origin)
        return (!is_embedded(exchange) && !is_rebound(access, exchange)) ||
               problem_raise(&exchange->problem, PROBLEM_FORBIDDEN,
                             "requests from the pages of other sites are refused");
    if (is_own_page(access, exchange, origin))
        return true;
    http_add_header(exchange, "Vary", "Origin");
    if (!allows_origin(access, origin))
        return problem_raise(&exchange->problem, PROBLEM_FORBIDDEN,
                             "the origin \"%.100s\" is not allowed; see --allow-origin", origin);
    http_add_header(exchange, "Access-Control-Allow-Origin", origin);
    http_add_header(exchange, "Access-Control-Expose-Headers", "Location, Retry-After");
    return true;
}

void access_answer_preflight(struct exchange *exchange)
{
    http_add_header(exchange, "Access-Control-Allow-Methods", "GET, POST, PUT, DELETE");
    http_add_header(
        exchange, "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Fray-Node, Idempotency-Key, Last-Event-ID, Seat-Token");
    http_add_header(exchange, "Access-Control-Allow-Private-Network", "true");
    http_add_header(exchange, "Access-Control-Max-Age", "600");
}

/* A browser's EventSource cannot send headers, so a stream takes its token in the query too. */
static const char *offered_token(const struct exchange *exchange)
{
    static const char scheme[] = "Bearer ";
    const char *header = http_header(exchange, "Authorization");

    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return http_query(exchange, "access_token");
    header += strlen(scheme);
    return header + strspn(header, " ");
}

bool access_admit_client(const struct access *access, struct exchange *exchange, uint64_t *client)
{
    const struct writer *tokens = &access->tokens;

    *client = 0;
    if (!tokens->size)
        return true;
    const char *offered = offered_token(exchange);

    for (size_t at = 0; offered && at < tokens->size; at += strlen(tokens->bytes + at) + 1) {
        if (secret_matches(tokens->bytes + at, offered)) {
            *client = XXH3_64bits(offered, strlen(offered));
            return true;
        }
    }
    http_add_header(exchange, "WWW-Authenticate", "Bearer");
    return problem_raise(&exchange->problem, PROBLEM_UNAUTHORIZED, "%s",
                         offered ? "the bearer token is not one of this server's"
                                 : "send a token, as \"Authorization: Bearer TOKEN\"");
}
