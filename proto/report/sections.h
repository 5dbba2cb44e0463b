/* The report of each kind of study, and the parts that several of them use. */
#ifndef PROTO_REPORT_SECTIONS_H
#define PROTO_REPORT_SECTIONS_H

#include "proto/reader.h"
#include "proto/report/chart.h"
#include "proto/study/study.h"

struct report {
    const char *title;
    void (*say)(struct page *page, json_t *result); /* Between the opening and the notices. */
    /* The CSV is the result's `list` with a column for each of `paths`, or else what `put` makes.
     */
    const char *list;
    const char *const *paths;
    void (*put)(struct writer *out, json_t *result);
};

#define X(name) extern const struct report name##_report;
STUDIES(X)
#undef X

const struct report *report_of(json_t *result);

#define RATE_TITLE "Win rate, with its 95% interval"
#define TURNS_TITLE "Mean turns, with the 95% interval"

/* The terms of one of the story's "fights", in words. */
const char *staging_text(struct page *page, json_t *fight);

void say_rate(struct page *page, const char *what, struct estimate rate);
/* What the members, skills, items and states did. `unit` is what the means are taken over. */
void say_details(struct page *page, json_t *result, const char *unit);

#define ESTIMATE(path) path ".value", path ".low", path ".high"
#define BATTLE_FIELDS                                                            \
    "battles", ESTIMATE("win_rate"), ESTIMATE("turns.mean"), "outcomes.victory", \
        "outcomes.defeat", "outcomes.escape", "outcomes.timeout", "outcomes.error", "outcomes.tie"

/* A record of CSV is fields and then csv_end(). csv_titles() ends its own. */
void csv_text(struct writer *out, const char *text);
void csv_value(struct writer *out, json_t *value);
void csv_fields(struct writer *out, json_t *row, const char *const *paths);
void csv_titles(struct writer *out, const char *const *paths);
void csv_end(struct writer *out);

#endif
