#include "support/parsers.h"

#include "cli/jobs/file.h"
#include "io/base/file.h"
#include "io/frames/numbering.h"
#include "io/frames/pattern.h"
#include "io/image/formats/npy.h"
#include "io/image/image.h"
#include "support/ebs_file.h"

#include <glib/gstdio.h>
#include <string.h>

#define ADD_TEXT(samples, text) g_ptr_array_add(samples, g_bytes_new_static(text, sizeof(text) - 1))
#define BATCH_FILE "jobs.txt"

static bool verdict(bool accepted, const GError *error)
{
    g_assert_true(accepted ? !error : error && *error->message);
    return accepted;
}

static bool feed_ebs(const uint8_t *bytes, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ebs_project) project = ebs_parse(bytes, size, &error);
    for (int i = 0; project && i < project->interval_count; i++) {
        const ebs_interval *interval = &project->intervals[i];
        g_assert_true(0 <= interval->first && interval->first <= interval->key &&
                      interval->key <= interval->last && interval->last <= MAX_FRAME_NUMBER);
        g_assert_true(*interval->output && !strchr(interval->output, '\\'));
    }
    g_assert_true(!project || (project->interval_count > 0 && (unsigned)project->detail <= 4 &&
                               project->weights.video >= 0 && project->frame_rate >= 0));
    return verdict(project != NULL, error);
}

static void add_ebs(GPtrArray *samples)
{
    ebs_interval intervals[2];
    ebs_project project = ebs_sample(intervals);
    g_ptr_array_add(samples, ebs_file(&project));
    project.masks = "m\\[#].png";
    project.detail = 2;
    g_ptr_array_add(samples, ebs_file(&project));
}

static bool feed_format(const io_format *format, const uint8_t *bytes, size_t size)
{
    if (!format->recognises(bytes, size))
        return false;
    g_autoptr(GError) error = NULL;
    g_auto(fsy_image) image = {0};
    g_auto(io_tags) tags = {0};
    bool accepted =
        format->decode(&(io_source){.bytes = bytes, .size = size}, &image, &tags, &error);
    /* None of these formats packs more than eight samples in a byte. */
    g_assert_true(!accepted || (image.pixels && io_sample_count(&image) - 1 < 8 * size));
    return verdict(accepted, error);
}

static void add_encoded(GPtrArray *samples, const io_format *format, int channels, fsy_depth depth)
{
    float zeros[3 * 2 * 4] = {0};
    fsy_image image = {3, 2, channels, depth, zeros};
    g_ptr_array_add(samples, io_encode_image(format, &image, NULL));
}

static bool feed_netpbm(const uint8_t *bytes, size_t size)
{
    return feed_format(&io_pnm, bytes, size) || feed_format(&io_pfm, bytes, size);
}

static void add_netpbm(GPtrArray *samples)
{
    ADD_TEXT(samples, "P1 3 2 101 010");
    ADD_TEXT(samples, "P2\r\n# note\r\n2 2\r\n1000\r\n0 1 999 1000\r\n");
    ADD_TEXT(samples, "P4 9 1\n\xaa\x80");
    add_encoded(samples, &io_pnm, 1, FSY_U8);
    add_encoded(samples, &io_pnm, 3, FSY_U16);
    add_encoded(samples, &io_pfm, 3, FSY_F32);
}

static bool feed_flo(const uint8_t *bytes, size_t size)
{
    return feed_format(&io_flo, bytes, size);
}

static void add_flo(GPtrArray *samples)
{
    add_encoded(samples, &io_flo, 2, FSY_F32);
}

static bool feed_npy(const uint8_t *bytes, size_t size)
{
    return feed_format(&io_npy, bytes, size);
}

static void add_npy(GPtrArray *samples)
{
    add_encoded(samples, &io_npy, 4, FSY_F32);
    ADD_TEXT(samples, "\x93NUMPY\2\0\x39\0\0\0"
                      "{'descr': '>u2', 'fortran_order': True, 'shape': (2, 2)}\n12345678");
}

/* A pattern, then a name on the next line. */
static bool feed_pattern(const uint8_t *bytes, size_t size)
{
    g_autofree char *pattern = g_strndup(size ? (const char *)bytes : "", size);
    const char *line_end = strchr(pattern, '\n');
    g_autofree char *name = g_strdup(line_end ? line_end + 1 : "");
    pattern[strcspn(pattern, "\n")] = '\0';
    int number = 0;
    number_in_name(name, NULL, &number);
    bool matches = pattern_match(pattern, name, &number);
    g_assert_true(number >= MIN_FRAME_NUMBER && number <= MAX_FRAME_NUMBER);
    g_autofree char *expanded = pattern_expand(pattern, number);
    g_assert_true(pattern_has_number(pattern) == !g_str_equal(pattern, expanded));
    return matches;
}

static void add_pattern(GPtrArray *samples)
{
    ADD_TEXT(samples, "a1_%04d.png\na1_0012.png");
    ADD_TEXT(samples, "[###]5_##.jpg\n0075_7.JPG");
}

static bool feed_batch(const uint8_t *bytes, size_t size)
{
    /* Flags may look at the files that they name, so no word may lead out of this folder. */
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < size; i++)
        g_string_append_c(text, bytes[i] == '/' ? '_' : bytes[i]);
    job_source source;
    g_assert_true(io_write_file(BATCH_FILE, text->str, size, NULL) &&
                  job_file_open(&source, BATCH_FILE, NULL));
    bool all_accepted = true, ended = false;
    for (size_t calls = 0; !ended; calls++) {
        g_assert_true(calls <= size + 1);
        g_autoptr(GError) error = NULL;
        g_auto(invocation) call = {0};
        int line;
        g_auto(GStrv) words = source.next(source.state, &line, NULL, &error);
        ended = !words && !error;
        common_settings defaults = {.device = device_default()};
        bool accepted = ended || (words && invocation_parse(&call, words, &defaults, &error));
        all_accepted &= verdict(accepted, error);
    }
    job_file_close(&source);
    g_unlink(BATCH_FILE);
    return all_accepted;
}

static void add_batch(GPtrArray *samples)
{
    ADD_TEXT(samples, "\xef\xbb\xbf# note\r\n-style 'a b.png' -weight 2 -guide \"s\" t -weight 1e1 "
                      "-patchsize 7 -vote weighted -range 1-9 -capture level=0,round=2\r\n");
    ADD_TEXT(samples, "fragsynth filter a -resize 8x -blur 1.5 -rotate -9 -output b # why\n"
                      "flow a b --preset best -output c.flo\n");
    ADD_TEXT(samples, "video -key 3 k -cuts auto,4,9 -fps 29.97 -guide g -weight 1 -range 2\n");
    ADD_TEXT(samples, "\xff\xfe-\0s\0e\0e\0d\0 \0\x31\0\r\0\n\0");
}

const parser parsers[] = {
    {"ebs", feed_ebs, add_ebs},
    {"netpbm", feed_netpbm, add_netpbm},
    {"flo", feed_flo, add_flo},
    {"npy", feed_npy, add_npy},
    {"pattern", feed_pattern, add_pattern},
    {"batch", feed_batch, add_batch},
    {0},
};
