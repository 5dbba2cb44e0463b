#include "server/base/metrics.h"

#include <inttypes.h>

/* In seconds. 0.016 is just under a tick of a game that runs at 60 a second. */
static const double bounds[HISTOGRAM_BOUNDS] = {
    0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.01, 0.016, 0.033, 0.1, 0.25, 1, 10,
};

void histogram_add(struct histogram *histogram, uint64_t nanoseconds)
{
    double seconds = (double)nanoseconds * 1e-9;
    size_t bucket = 0;

    while (bucket < HISTOGRAM_BOUNDS && seconds > bounds[bucket])
        bucket++;
    histogram->counts[bucket]++;
    histogram->seconds += seconds;
}

void metric_describe(struct writer *writer, const char *name, const char *type, const char *help)
{
    write_format(writer, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metric_write(struct writer *writer, const char *name, const char *help, uint64_t value)
{
    metric_describe(writer, name, strstr(name, "_total") ? "counter" : "gauge", help);
    write_format(writer, "%s %" PRIu64 "\n", name, value);
}

void metric_write_histogram(struct writer *writer, const char *name, const char *help,
                            const struct histogram *histogram)
{
    uint64_t count = 0;

    metric_describe(writer, name, "histogram", help);
    for (size_t i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += histogram->counts[i];
        write_format(writer, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, bounds[i], count);
    }
    count += histogram->counts[HISTOGRAM_BOUNDS];
    write_format(writer, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, count);
    write_format(writer, "%s_sum %.6f\n%s_count %" PRIu64 "\n", name, histogram->seconds, name,
                 count);
}
