/* A report is said once, as headings, sentences, tables and charts; a style then draws it. */
#ifndef PROTO_REPORT_PAGE_H
#define PROTO_REPORT_PAGE_H

#include "core/memory.h"
#include "proto/lookup.h"
#include "proto/writer.h"

enum cell_format {
    CELL_TEXT,
    CELL_COUNT,   /* 12,345 */
    CELL_EXACT,   /* 12345, to be typed again. */
    CELL_NUMBER,  /* 12.3 */
    CELL_IF_ANY,  /* The same, in a column that is left out if it is all zeros. */
    CELL_PERCENT, /* 12.3% */
    CELL_HEAT,    /* The same, shaded. */
    /* These take an estimate, and show its interval too. */
    CELL_RATE,   /* 12.3% (11.9-12.8), shaded. */
    CELL_MEAN,   /* 12.3 ±0.2 */
    CELL_CHANGE, /* +1.2 (+0.9 to +1.5) */
    CELL_POINTS, /* The same, of a share, in percentage points. */
};

/* A list of columns ends with a NULL title. */
struct column {
    const char *title;
    const char *path; /* In a row, as for value_at(). */
    enum cell_format format;
};

#define COLUMNS(...) ((const struct column[]){ __VA_ARGS__, { NULL, NULL, CELL_TEXT } })

struct cell {
    const char *text;
    bool numeric;
    double shade; /* From 0 to 1; negative for none. */
};

/* Cells row by row, the titles first. */
struct spreadsheet {
    const struct cell *cells;
    size_t rows, columns;
};

struct page;

enum emphasis { LINE_PLAIN, LINE_TITLE, LINE_HEADING, LINE_ANSWER, LINE_WARNING, LINE_LOG };

struct style {
    void (*line)(struct writer *out, enum emphasis emphasis, const char *text);
    void (*sheet)(struct writer *out, const struct spreadsheet *sheet);
    void (*chart)(struct page *page, json_t *chart); /* See chart.h. */
};

struct page {
    const struct style *style;
    struct writer *out;
    struct arena arena; /* Holds the texts that the functions below return. */
};

PRINTF_LIKE(2, 3) const char *page_text(struct page *page, const char *format, ...);
/* The value at a path as a cell shows it; "" if there is none. */
const char *page_value(struct page *page, json_t *json, const char *path, enum cell_format format);
/* A plain number as a cell shows it. */
const char *page_number(struct page *page, double number, enum cell_format format);
/* `list` and `more`, with `separator` between them unless one is empty. */
const char *page_join(struct page *page, const char *list, const char *separator, const char *more);

PRINTF_LIKE(3, 4)
void page_line(struct page *page, enum emphasis emphasis, const char *format, ...);

/* Leaves out the columns that no row has, and all of it, with the heading, if there is no row. */
void page_table(struct page *page, const char *heading, const struct column *columns, json_t *rows);

/* Says a study's result, or what `fray check` found. */
void page_report(struct page *page, json_t *result);
/* Its three parts: what was played, what came of it, and the errors and notices. */
void page_opening(struct page *page, json_t *result);
void page_answer(struct page *page, json_t *result);
void page_findings(struct page *page, json_t *result);

#endif
