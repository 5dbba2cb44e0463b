/* The workbench's pages, and what they need to know before they have a token. */
#include "server/routes/call.h"
#include "server/web/assets.h"

#define PAGE_POLICY                                                                     \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "   \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " \
    "require-trusted-types-for 'script'"

enum reply show_page(struct call *call)
{
    struct exchange *exchange = &call->exchange;
    const struct asset *asset = asset_find(exchange->path[1] ? call->arguments[0] : "index.html");

    if (!asset)
        return REFUSE(&exchange->problem, PROBLEM_NOT_FOUND, "the workbench has no such file");
    http_add_header(exchange, "Content-Security-Policy", PAGE_POLICY);
    http_add_header(exchange, "X-Content-Type-Options", "nosniff");
    http_add_header(exchange, "Cross-Origin-Opener-Policy", "same-origin");
    write_raw(&exchange->answer, asset->bytes, asset->size);
    call->content_type = asset->content_type;
    return REPLY_OK;
}

enum reply show_about(struct call *call)
{
    struct writer *answer = &call->exchange.answer;

    write_open(answer, '{');
    write_text(write_key(answer, "version"), fray_version());
    write_bool(write_key(answer, "needs_token"), call->service->access.tokens.size > 0);
    write_bool(write_key(answer, "projects"), call->service->workbench != NULL);
    write_close(answer, '}');
    return REPLY_OK;
}
