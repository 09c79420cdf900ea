#include "support/ebs_file.h"

#include <string.h>

#define JUNK (-12345)

ebs_project ebs_sample(ebs_interval intervals[2])
{
    intervals[0] = (ebs_interval){0, 0, 4, "out-0\\[###].png"};
    intervals[1] = (ebs_interval){4, 0, 4, "out-4\\[###].png"};
    return (ebs_project){.video = "video\\[###].png",
                         .keys = "keys\\[###].png",
                         .weights = {1, 4, 1, 10, 1, 3500},
                         .intervals = intervals,
                         .interval_count = 2};
}

static void put_int(GString *file, int32_t value)
{
    value = GINT32_TO_LE(value);
    g_string_append_len(file, (const char *)&value, sizeof value);
}

static void put_float(GString *file, float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_int(file, bits);
}

static void put_string(GString *file, const char *text)
{
    put_int(file, (int32_t)strlen(text));
    g_string_append(file, text);
}

static void put_interval(GString *file, const ebs_interval *interval)
{
    bool has_first = interval->first != interval->key, has_last = interval->last != interval->key;
    put_int(file, interval->key);
    g_string_append_c(file, has_first);
    g_string_append_c(file, has_last);
    put_int(file, has_first ? interval->first : JUNK);
    put_int(file, has_last ? interval->last : JUNK);
    put_string(file, interval->output);
}

GBytes *ebs_file(const ebs_project *project)
{
    GString *file = g_string_new_len("EBS05", 6);
    put_string(file, project->video);
    put_string(file, project->masks ? project->masks : "unused\\[###].png");
    put_string(file, project->keys);
    g_string_append_c(file, project->masks != NULL);
    const ebs_weights *w = &project->weights;
    const float weights[] = {w->key, w->video, w->mask, w->mapping, w->deflicker, w->diversity};
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++)
        put_float(file, weights[i]);
    put_int(file, project->interval_count);
    for (int i = 0; i < project->interval_count; i++)
        put_interval(file, &project->intervals[i]);
    if (project->detail) {
        g_string_append_len(file, "V02", 4);
        put_int(file, project->detail);
        g_string_append_c(file, 1);
        put_float(file, project->frame_rate);
        put_int(file, JUNK);
    }
    return g_string_free_to_bytes(file);
}
