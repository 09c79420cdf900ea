#include "io/frames/ebs.h"

#include "io/base/file.h"
#include "io/frames/pattern.h"

#include <string.h>

#define MAGIC "EBS05"
#define TAIL_MAGIC "V02"
#define MAX_PATH_BYTES 4096
#define MAX_WEIGHT 1e6f
#define MAX_FRAME_RATE 1000.0f
#define LOWEST_DETAIL 4

const ebs_weights ebs_default_weights = {1, 4, 1, 10, 1, 3500};

/* The first failure latches, and later reads give zeros, so the parser reads like the layout. */
typedef struct cursor {
    const uint8_t *at;
    size_t left;
    GError *error;
} cursor;

G_GNUC_PRINTF(2, 3) static void refuse(cursor *in, const char *format, ...)
{
    if (in->error)
        return;
    va_list values;
    va_start(values, format);
    in->error = g_error_new_valist(IO_ERROR, FSY_BAD_ARGUMENT, format, values);
    va_end(values);
}

static const uint8_t *take(cursor *in, size_t count, const char *what)
{
    if (in->left < count)
        refuse(in, "the file is cut off in %s", what);
    if (in->error)
        return NULL;
    in->at += count;
    in->left -= count;
    return in->at - count;
}

static bool take_magic(cursor *in, const char *magic)
{
    size_t size = strlen(magic) + 1;
    return in->left >= size && memcmp(in->at, magic, size) == 0 && take(in, size, magic);
}

static bool take_switch(cursor *in, const char *what)
{
    const uint8_t *byte = take(in, 1, what);
    return byte && *byte;
}

static int32_t take_int(cursor *in, const char *what)
{
    int32_t value = 0;
    const uint8_t *bytes = take(in, sizeof value, what);
    if (bytes)
        memcpy(&value, bytes, sizeof value);
    return GINT32_FROM_LE(value);
}

static float take_float(cursor *in, const char *what)
{
    int32_t bits = take_int(in, what);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* What is not `used` may hold junk. */
static float take_weight(cursor *in, const char *what, bool used)
{
    float weight = take_float(in, what);
    if (used && !(weight >= 0 && weight <= MAX_WEIGHT))
        refuse(in, "%s is %g, not from 0 to %g", what, weight, MAX_WEIGHT);
    return used ? weight : 0;
}

static char *take_path(cursor *in, const char *what)
{
    int32_t length = take_int(in, what);
    if (length < 0 || length > MAX_PATH_BYTES)
        refuse(in, "%s has an impossible length, %d", what, length);
    const char *bytes = (const char *)take(in, (size_t)length, what);
    if (!bytes)
        return g_strdup("");
    if (memchr(bytes, 0, (size_t)length))
        refuse(in, "%s holds a zero byte", what);
    return g_strdelimit(g_strndup(bytes, (size_t)length), "\\", '/');
}

static void check_path(cursor *in, const char *path, const char *what)
{
    if (!*path)
        refuse(in, "%s is empty", what);
    for (; *path; path++)
        if (g_ascii_iscntrl(*path))
            refuse(in, "%s holds a control character", what);
}

static void take_inputs(cursor *in, ebs_project *project)
{
    project->video = take_path(in, "the video path");
    project->masks = take_path(in, "the mask path");
    project->keys = take_path(in, "the keyframe path");
    if (!take_switch(in, "the mask switch") || !*project->masks)
        g_clear_pointer(&project->masks, g_free);
    check_path(in, project->video, "the video path");
    check_path(in, project->keys, "the keyframe path");
    if (project->masks)
        check_path(in, project->masks, "the mask path");

    ebs_weights *weights = &project->weights;
    weights->key = take_weight(in, "the keyframe weight", true);
    weights->video = take_weight(in, "the video weight", true);
    weights->mask = take_weight(in, "the mask weight", project->masks != NULL);
    weights->mapping = take_weight(in, "the mapping", true);
    weights->deflicker = take_weight(in, "the de-flicker", true);
    weights->diversity = take_weight(in, "the diversity", true);
}

static void take_interval(cursor *in, ebs_interval *interval, int number)
{
    g_autofree char *what = g_strdup_printf("interval %d", number);
    g_autofree char *what_output = g_strdup_printf("the output of interval %d", number);
    int key = take_int(in, what);
    bool has_first = take_switch(in, what), has_last = take_switch(in, what);
    int first = take_int(in, what), last = take_int(in, what);
    *interval = (ebs_interval){key, has_first ? first : key, has_last ? last : key,
                               take_path(in, what_output)};
    check_path(in, interval->output, what_output);
    if (interval->first > key || interval->last < key)
        refuse(in, "%s runs from frame %d to %d, which leaves out its key, %d", what,
               interval->first, interval->last, key);
    if (interval->first < 0 || interval->last > MAX_FRAME_NUMBER)
        refuse(in, "%s runs from frame %d to %d, outside 0 to %d", what, interval->first,
               interval->last, MAX_FRAME_NUMBER);
}

static void take_intervals(cursor *in, ebs_project *project)
{
    int32_t count = take_int(in, "the number of intervals");
    if (count == 0)
        refuse(in, "the project has no keyframes");
    if (count < 0 || count > EBS_MAX_INTERVALS)
        refuse(in, "the number of intervals is %d, not from 1 to %d", count, EBS_MAX_INTERVALS);
    if (in->error)
        return;
    project->intervals = g_new0(ebs_interval, count);
    for (; project->interval_count < count && !in->error; project->interval_count++)
        take_interval(in, &project->intervals[project->interval_count],
                      project->interval_count + 1);
}

/* Later versions of the app may add fields after these, so what follows them is passed over. */
static void take_tail(cursor *in, ebs_project *project)
{
    if (!take_magic(in, TAIL_MAGIC)) {
        refuse(in, "%zu unknown bytes follow the last interval", in->left);
        return;
    }
    project->detail = take_int(in, "the synthesis detail");
    take_switch(in, "the GPU switch");
    float rate = take_float(in, "the frame rate");
    project->frame_rate = rate > 0 && rate <= MAX_FRAME_RATE ? rate : 0;
    if (project->detail < 1 || project->detail > LOWEST_DETAIL)
        refuse(in, "the synthesis detail is %d, not from 1 to %d", project->detail, LOWEST_DETAIL);
}

ebs_project *ebs_parse(const uint8_t *bytes, size_t size, GError **error)
{
    ebs_project *project = g_new0(ebs_project, 1);
    cursor in = {bytes, size};
    if (!take_magic(&in, MAGIC))
        refuse(&in, "not an EbSynth project of a known version: it must start with " MAGIC);
    take_inputs(&in, project);
    take_intervals(&in, project);
    if (in.left > 0)
        take_tail(&in, project);
    if (!in.error)
        return project;
    g_propagate_error(error, in.error);
    ebs_free(project);
    return NULL;
}

ebs_project *ebs_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = io_read_file(path, EBS_MAX_BYTES, error);
    if (!file)
        return NULL;
    ebs_project *project = ebs_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
    if (!project)
        (void)io_prefix_error(error, path);
    return project;
}

void ebs_free(ebs_project *project)
{
    if (!project)
        return;
    for (int i = 0; i < project->interval_count; i++)
        g_free(project->intervals[i].output);
    g_free(project->intervals);
    g_free(project->video);
    g_free(project->keys);
    g_free(project->masks);
    g_free(project);
}
