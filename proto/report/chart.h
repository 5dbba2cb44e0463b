/*
 * A report says what a chart shows, and never draws it. One program does that, for the workbench
 * and for saved reports: server/web/pages/charts, whose spec.ts has the JSON that is made here.
 */
#ifndef PROTO_REPORT_CHART_H
#define PROTO_REPORT_CHART_H

#include "proto/report/page.h"

enum chart_kind {
    CHART_BARS,  /* A histogram, with one upright bar for each row. */
    CHART_LINES, /* y over x, with a band where y has an interval. */
    CHART_ROWS,  /* A labelled dot for each row, top down. Two series read as before and after. */
};

struct chart {
    enum chart_kind kind;
    const char *title; /* What y is. */
    const char *x_title;
    bool of_shares;       /* y is from 0 to 1, and is shown in percent. */
    bool of_changes;      /* y is a difference, so zero is marked. */
    const double *target; /* A level to mark, or NULL. */
};

struct series {
    const char *name; /* For the legend; NULL will do for a lone series. */
    json_t *rows;
    /* Paths in a row, as for value_at(). All but `y` may be NULL. */
    const char *x;     /* A number. Without it, rows are evenly spaced and show their labels. */
    const char *label; /* What the point is called. */
    const char *y;     /* A number or an estimate. A row without one is left out. */
    const char *note;  /* A row with text here is marked as needing a look. */
    bool dots;         /* The points are not joined by a line. */
};

/* A list of series ends with a NULL y. */
#define SERIES(...) ((const struct series[]){ __VA_ARGS__, { .y = NULL } })

/* Leaves out a chart without points, and a line of only one. */
void page_chart(struct page *page, const struct chart *chart, const struct series *series);

/* Shows how a whole number is distributed, from rows that give it and, optionally, its weight. */
void page_histogram(struct page *page, const char *title, const char *x_title, json_t *rows,
                    const char *x_path, const char *weight_path);

#endif
