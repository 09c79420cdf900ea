#include "cli/common/profile.h"

#include <inttypes.h>
#include <stdio.h>

G_LOCK_DEFINE_STATIC(own_phases);
static fsy_timing own_phases[PROFILE_PHASES] = {
    {.name = "decode"}, {.name = "read decoded"}, {.name = "fingerprint"}, {.name = "encode"}};

void profile_add(profile_phase phase, gint64 start, const fsy_image *image)
{
    G_LOCK(own_phases);
    own_phases[phase].count++;
    own_phases[phase].seconds += (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    own_phases[phase].megapixels += 1e-6 * image->width * image->height;
    G_UNLOCK(own_phases);
}

static void print_row(const fsy_timing *row)
{
    fprintf(stderr, "  %-26s %8" PRIu64 " %11.2f", row->name, row->count, 1e3 * row->seconds);
    if (row->megapixels > 0 && row->seconds > 0)
        fprintf(stderr, " %10.1f", row->megapixels / row->seconds);
    fputc('\n', stderr);
}

static void print_heading(const char *title, const char *time)
{
    fprintf(stderr, "%-28s %8s %11s %10s\n", title, "count", time, "MP/s");
}

static int slowest_first(const void *a, const void *b)
{
    double first = ((const fsy_timing *)a)->seconds, second = ((const fsy_timing *)b)->seconds;
    return (first < second) - (first > second);
}

static void print_passes(const fsy_session *session)
{
    g_autoptr(GArray) passes = g_array_new(FALSE, FALSE, sizeof(fsy_timing));
    const fsy_timing *row;
    for (int i = 0; (row = fsy_profile(session, i)) != NULL; i++) {
        if (row->is_pass)
            g_array_append_vals(passes, row, 1);
    }
    g_array_sort(passes, slowest_first);
    print_heading("Passes", "GPU ms");
    fsy_timing total = {.name = "all"};
    for (guint i = 0; i < passes->len; i++) {
        row = &g_array_index(passes, fsy_timing, i);
        print_row(row);
        total.count += row->count;
        total.seconds += row->seconds;
    }
    print_row(&total);
}

void profile_print(const fsy_session *session)
{
    const fsy_device_info *info = fsy_device(session);
    const fsy_resources *resources = fsy_session_resources(session);
    fprintf(stderr, "%s, %s stage\n", info->renderer,
            info->stage == FSY_STAGE_COMPUTE ? "compute" : "fragment");
    print_passes(session);
    print_heading("Host phases", "wall ms");
    G_LOCK(own_phases);
    for (profile_phase phase = 0; phase < PROFILE_ENCODE; phase++)
        if (phase == PROFILE_DECODE || own_phases[phase].count > 0)
            print_row(&own_phases[phase]);
    const fsy_timing *row;
    for (int i = 0; (row = fsy_profile(session, i)) != NULL; i++) {
        if (!row->is_pass)
            print_row(row);
    }
    print_row(&own_phases[PROFILE_ENCODE]);
    G_UNLOCK(own_phases);
    fprintf(stderr,
            "%" PRIu64 " programs (%" PRIu64 " from the cache), %" PRIu64
            " allocations, %.1f MB on the device\n",
            resources->programs_built, resources->programs_cached, resources->allocations,
            1e-6 * (double)resources->bytes);
}
