/* What each kind of study says between the opening and the notices of its report. */
#ifndef PROTO_REPORT_SECTIONS_H
#define PROTO_REPORT_SECTIONS_H

#include "proto/report/page.h"

/* Of one fight, or one chain of them. */
void say_sim(struct page *page, json_t *result);
void say_replay(struct page *page, json_t *result);
void say_campaign(struct page *page, json_t *result);

/* Of many. */
void say_compare(struct page *page, json_t *result);
void say_grid(struct page *page, json_t *result);
void say_solve(struct page *page, json_t *result);
void say_audit(struct page *page, json_t *result);

/* Draws an estimate against a number for each row, unless the numbers do not rise. */
void say_curve(struct page *page, struct chart chart, json_t *rows, const char *x_path,
               const char *y_path);

/* Draws how a whole number is distributed, from rows that give it and, optionally, its weight. */
void say_histogram(struct page *page, struct chart chart, json_t *rows, const char *x_path,
                   const char *weight_path);

#endif
