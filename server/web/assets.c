#include "server/web/assets.h"

#include "proto/report/report.h"

const struct asset *asset_find(const char *name)
{
    const struct asset *asset = assets;

    while (asset->name && strcmp(asset->name, name) != 0)
        asset++;
    return asset->name ? asset : NULL;
}

void report_with_charts(struct writer *out, json_t *result)
{
    const struct asset *script = asset_find("report.js");

    report_html(
        out, result,
        &(struct chart_program){ script->bytes, script->digest, asset_find("report.css")->bytes });
}
