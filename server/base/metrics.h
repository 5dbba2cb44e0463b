/* Measurements, and Prometheus's text format for them. */
#ifndef SERVER_BASE_METRICS_H
#define SERVER_BASE_METRICS_H

#include "proto/writer.h"

enum { HISTOGRAM_BOUNDS = 14 };

/* Of durations. Zeroed, it is empty. */
struct histogram {
    uint64_t counts[HISTOGRAM_BOUNDS + 1];
    double seconds;
};

void histogram_add(struct histogram *histogram, uint64_t nanoseconds);

/* The lines that introduce a metric. `type` is "counter", "gauge" or "histogram". */
void metric_describe(struct writer *writer, const char *name, const char *type, const char *help);
/* A name that ends in "_total" is a counter, any other a gauge. */
void metric_write(struct writer *writer, const char *name, const char *help, uint64_t value);
void metric_write_histogram(struct writer *writer, const char *name, const char *help,
                            const struct histogram *histogram);

#endif
