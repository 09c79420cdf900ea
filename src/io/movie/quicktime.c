#include "io/movie/quicktime.h"

#include "io/base/system.h"
#include "io/image/format.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#define HEADER 8        /* a box's size and its name */
#define STSD_PREAMBLE 8 /* its version, and the count of its entries */
#define TRACK_ENABLED 1 /* among the flags of a track's header */
#define DEGREE 65536    /* in fixed point */

static guint open_box(GByteArray *bytes, const char *name)
{
    put_big_endian(bytes, HEADER, 4);
    g_byte_array_append(bytes, (const guint8 *)name, 4);
    return bytes->len - HEADER;
}

static uint32_t box_size(const uint8_t *box)
{
    return io_read_number(box, 4, G_BIG_ENDIAN);
}

static void set_box_size(uint8_t *box, uint32_t size)
{
    io_copy_samples(box, &size, 1, sizeof size, G_BIG_ENDIAN);
}

static void close_box(GByteArray *bytes, guint start)
{
    set_box_size(bytes->data + start, bytes->len - start);
}

static void put_view(GByteArray *bytes, const movie_view *view)
{
    if (view->stereo == STEREO_LEFT_ON_TOP || view->stereo == STEREO_LEFT_RIGHT) {
        guint stereo = open_box(bytes, "st3d");
        put_big_endian(bytes, view->stereo == STEREO_LEFT_ON_TOP ? 1 : 2, 5); /* after a version */
        close_box(bytes, stereo);
    }
    if (!view->projection)
        return;
    guint sphere = open_box(bytes, "sv3d"), header = open_box(bytes, "svhd");
    put_big_endian(bytes, 0, 5); /* a version, and an empty name for the tool */
    close_box(bytes, header);
    guint projection = open_box(bytes, "proj"), pose = open_box(bytes, "prhd");
    put_big_endian(bytes, 0, 4);
    for (size_t i = 0; i < G_N_ELEMENTS(view->pose); i++)
        put_big_endian(bytes, (uint64_t)llround(view->pose[i] * DEGREE), 4);
    close_box(bytes, pose);
    guint kind = open_box(bytes, view->projection == PROJECTION_CUBEMAP ? "cbmp" : "equi");
    view_put_projection(bytes, view);
    close_box(bytes, kind);
    close_box(bytes, projection);
    close_box(bytes, sphere);
}

static bool read_all(int file, int64_t offset, void *bytes, size_t size)
{
    size_t count = 0;
    return system_read(file, offset, bytes, size, &count) == 0 && count == size;
}

/* The box "moov", for g_free(); or NULL. */
static uint8_t *read_index(int file, int64_t *offset)
{
    uint8_t header[2 * HEADER];
    for (*offset = 0; read_all(file, *offset, header, sizeof header);) {
        int64_t size = box_size(header);
        if (memcmp(header + 4, "moov", 4) == 0) {
            g_autofree uint8_t *index = size > HEADER ? g_try_malloc((size_t)size) : NULL;
            return index && read_all(file, *offset, index, (size_t)size) ? g_steal_pointer(&index)
                                                                         : NULL;
        }
        if (size == 1) /* the true size follows, in 64 bits */
            size = (int64_t)(box_size(header + HEADER) & INT32_MAX) << 32 |
                   box_size(header + HEADER + 4);
        if (size < HEADER)
            break;
        *offset += size;
    }
    return NULL;
}

/* The place of the first box with that name from `at` on; or 0 if none lies wholly before `end`. */
static size_t find_box(const uint8_t *index, size_t at, size_t end, const char *name)
{
    while (name && at + HEADER <= end && memcmp(index + at + 4, name, 4) != 0)
        at += MAX(box_size(index + at), HEADER);
    return at + HEADER <= end && at + box_size(index + at) <= end ? at : 0;
}

/* Makes room for `more` bytes in the sizes of the first track's sample entry and of the boxes
 * around it. Returns the place at which the entry ended, or 0. */
static size_t grow_sample_entry(uint8_t *index, uint32_t more)
{
    static const char *const path[] = {"trak", "mdia", "minf", "stbl", "stsd", NULL};
    size_t at = HEADER, end = box_size(index);
    set_box_size(index, box_size(index) + more);
    for (size_t depth = 0; depth < G_N_ELEMENTS(path); depth++) {
        const char *name = path[depth];
        at = find_box(index, at + (name ? 0 : STSD_PREAMBLE), end, name);
        if (!at)
            return 0;
        end = at + box_size(index + at);
        set_box_size(index + at, box_size(index + at) + more);
        at += HEADER;
    }
    return end;
}

static bool insert_boxes(int file, const GByteArray *boxes, GError **error)
{
    int64_t offset;
    g_autofree uint8_t *index = read_index(file, &offset);
    size_t size = index ? box_size(index) : 0;
    size_t place = index ? grow_sample_entry(index, boxes->len) : 0;
    if (!place)
        return io_fail(error, "ffmpeg wrote no index that could take the 360-degree label");
    g_autoptr(GByteArray) grown = g_byte_array_new();
    g_byte_array_append(grown, index, (guint)place);
    g_byte_array_append(grown, boxes->data, boxes->len);
    g_byte_array_append(grown, index + place, (guint)(size - place));
    int cause = system_write(file, offset, grown->data, grown->len);
    return cause == 0 || io_fail(error, "cannot write: %s", g_strerror(cause));
}

bool quicktime_add_view(const char *path, const movie_view *view, GError **error)
{
    g_autoptr(GByteArray) boxes = g_byte_array_new();
    put_view(boxes, view);
    if (boxes->len == 0)
        return true;
    int file = system_open(path, SYSTEM_UPDATE);
    if (file < 0)
        return io_fail(error, "cannot write: %s", g_strerror(errno));
    bool is_added = insert_boxes(file, boxes, error);
    g_close(file, NULL);
    return is_added;
}

static bool clear_enabled_flag(int file, int number, GError **error)
{
    int64_t offset;
    g_autofree uint8_t *index = read_index(file, &offset);
    size_t end = index ? box_size(index) : 0, track = find_box(index, HEADER, end, "trak");
    for (; track && number > 0; number--)
        track = find_box(index, track + box_size(index + track), end, "trak");
    size_t header = track ? find_box(index, track + HEADER, end, "tkhd") : 0;
    size_t flags = header + HEADER + 3; /* the last byte of them, after a version */
    if (!header || flags >= end)
        return io_fail(error, "ffmpeg wrote no index with the track of subtitles");
    index[flags] &= (uint8_t)~TRACK_ENABLED;
    int cause = system_write(file, offset + (int64_t)flags, index + flags, 1);
    return cause == 0 || io_fail(error, "cannot write: %s", g_strerror(cause));
}

bool quicktime_disable_track(const char *path, int number, GError **error)
{
    int file = system_open(path, SYSTEM_UPDATE);
    if (file < 0)
        return io_fail(error, "cannot write: %s", g_strerror(errno));
    bool is_done = clear_enabled_flag(file, number, error);
    g_close(file, NULL);
    return is_done;
}
