#include "io/movie/truncation.h"

#include "io/base/system.h"

#include <glib/gstdio.h>
#include <string.h>

#define MOST_CHUNKS 1000000
#define TS_PACKET_BYTES 188
#define TS_SYNC 0x47
#define TAIL_BYTES 1024

typedef struct file {
    int descriptor;
    int64_t size;
} file;

/* What lies outside the file reads as zeros. */
static void peek(const file *self, int64_t offset, void *bytes, size_t size)
{
    size_t count = 0;
    memset(bytes, 0, size);
    if (offset >= 0)
        (void)system_read(self->descriptor, offset, bytes, size, &count);
}

static bool holds(const file *self, int64_t offset, const char *word)
{
    char bytes[16];
    peek(self, offset, bytes, strlen(word));
    return memcmp(bytes, word, strlen(word)) == 0;
}

static int64_t number_at(const file *self, int64_t offset, int size, int order)
{
    uint8_t bytes[8];
    uint64_t number = 0;
    peek(self, offset, bytes, (size_t)size);
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[order == G_BIG_ENDIAN ? i : size - 1 - i];
    return (int64_t)MIN(number, INT64_MAX / 2);
}

/* Boxes follow one another, each with its length. Phones append data of their own after them. */
static bool mov_is_truncated(const file *self)
{
    for (int64_t at = 0, count = 0; at + 8 <= self->size && count < MOST_CHUNKS; count++) {
        int64_t length = number_at(self, at, 4, G_BIG_ENDIAN);
        if (length == 1)
            length = number_at(self, at + 8, 8, G_BIG_ENDIAN);
        if (length < 8)
            return false;
        if (length > self->size - at ||
            (holds(self, at + 4, "moof") && at + length + 8 > self->size))
            return holds(self, at + 4, "mdat") || holds(self, at + 4, "moof") ||
                   holds(self, at + 4, "moov");
        at += length;
    }
    return false;
}

static bool avi_is_truncated(const file *self)
{
    int64_t at = 0;
    while (holds(self, at, "RIFF")) {
        int64_t length = number_at(self, at + 4, 4, G_LITTLE_ENDIAN);
        if (length == UINT32_MAX) /* written to a pipe */
            return false;
        if (at + 8 + length > self->size)
            return true;
        at += 8 + length + length % 2;
    }
    return false;
}

/* Each packet of a transport stream starts with a sync byte. Variants add 4 bytes before it or 16
 * after it. A whole file ends in three whole packets. */
static bool ts_is_truncated(const file *self)
{
    static const struct {
        int step, tail;
    } kinds[] = {{TS_PACKET_BYTES, TS_PACKET_BYTES}, {192, TS_PACKET_BYTES}, {204, 204}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        bool fits = true;
        for (int packet = 0; packet < 3; packet++)
            fits &= number_at(self, self->size - kinds[i].tail - packet * kinds[i].step, 1,
                              G_BIG_ENDIAN) == TS_SYNC;
        if (fits)
            return false;
    }
    return true;
}

/* The offset of the last `word` that starts at or before `limit`, and within `reach`; or -1. */
static int64_t find_before(const file *self, int64_t limit, const char *word, size_t size,
                           int64_t reach)
{
    int64_t start = MAX(limit - reach, 0), length = MIN(limit + (int64_t)size, self->size) - start;
    g_autofree char *tail = g_malloc((size_t)MAX(length, 1));
    peek(self, start, tail, (size_t)MAX(length, 0));
    for (int64_t at = length - (int64_t)size; at >= 0; at--)
        if (memcmp(tail + at, word, size) == 0)
            return start + at;
    return -1;
}

static int64_t find_last(const file *self, const char *word, size_t size, int64_t reach)
{
    return find_before(self, self->size, word, size, reach);
}

/* The last packet has a start code and a length, and only an end code or zeros follow it. */
static bool ps_is_truncated(const file *self)
{
    enum { END_CODE = 0xB9, FIRST_WITH_LENGTH = 0xBB, MOST_PADDING = 32 };
    int64_t at = self->size;
    while ((at = find_before(self, at - 1, "\0\0\1", 3, UINT16_MAX)) >= 0 &&
           self->size - at < 2 * UINT16_MAX) {
        int64_t code = number_at(self, at + 3, 1, G_BIG_ENDIAN);
        int64_t end = at + (code == END_CODE ? 4 : 6 + number_at(self, at + 4, 2, G_BIG_ENDIAN));
        if ((code == END_CODE || code >= FIRST_WITH_LENGTH) && end <= self->size &&
            (end == self->size ||
             (self->size - end <= MOST_PADDING && !number_at(self, end, 8, G_BIG_ENDIAN))))
            return false;
    }
    return true;
}

/* A GIF file ends in an empty block and a semicolon, which padding may follow. */
static bool gif_is_truncated(const file *self)
{
    int64_t end = find_last(self, "\0;", 2, TAIL_BYTES);
    for (int64_t at = end + 2; end >= 0 && at < self->size; at++)
        if (number_at(self, at, 1, G_BIG_ENDIAN) > ' ')
            return true;
    return end < 0;
}

static bool apng_is_truncated(const file *self)
{
    return find_last(self, "IEND", 4, TAIL_BYTES) < 0;
}

/* Each FLV tag is followed by its length, so the last four bytes must lead back to a tag of that
 * length. */
static bool flv_is_truncated(const file *self)
{
    int64_t length = number_at(self, self->size - 4, 4, G_BIG_ENDIAN);
    return number_at(self, self->size - 4 - length + 1, 3, G_BIG_ENDIAN) + 11 != length;
}

/* The last Ogg page must have the end-of-stream flag, and its segments must fit in the file. */
static bool ogg_is_truncated(const file *self)
{
    int64_t page = find_last(self, "OggS", 5, 1 << 16);
    int64_t count = number_at(self, page + 26, 1, G_BIG_ENDIAN), end = page + 27 + count;
    for (int i = 0; i < count; i++)
        end += number_at(self, page + 27 + i, 1, G_BIG_ENDIAN);
    return page >= 0 && (end > self->size || !(number_at(self, page + 5, 1, G_BIG_ENDIAN) & 4));
}

/* An ASF header has a File Properties object, which states the file's size. */
static bool asf_is_truncated(const file *self)
{
    for (int64_t at = 30, count = 0; at < self->size && count < 32; count++) {
        if (holds(self, at, "\xA1\xDC\xAB\x8C\x47\xA9"))
            return number_at(self, at + 40, 8, G_LITTLE_ENDIAN) > self->size;
        at += number_at(self, at + 16, 8, G_LITTLE_ENDIAN);
    }
    return false;
}

static bool ivf_is_truncated(const file *self)
{
    int64_t at = 32;
    for (int count = 0; at < self->size && count < MOST_CHUNKS; count++)
        at += 12 + number_at(self, at, 4, G_LITTLE_ENDIAN);
    return at > self->size;
}

/* The first partition of an MXF file states the offset of the last one. */
static bool mxf_is_truncated(const file *self)
{
    int64_t mark = number_at(self, 16, 1, G_BIG_ENDIAN), value = 17 + (mark > 0x80 ? mark & 15 : 0);
    return holds(self, 0, "\x06\x0E\x2B\x34") &&
           number_at(self, value + 24, 8, G_BIG_ENDIAN) >= self->size;
}

bool movie_is_truncated(const char *path, const movie_contents *contents)
{
    static const struct {
        const char *demuxer;
        bool (*is_truncated)(const file *self);
    } kinds[] = {
        {"mov", mov_is_truncated}, {"avi", avi_is_truncated},   {"mpegts", ts_is_truncated},
        {"gif", gif_is_truncated}, {"apng", apng_is_truncated}, {"flv", flv_is_truncated},
        {"ogg", ogg_is_truncated}, {"asf", asf_is_truncated},   {"ivf", ivf_is_truncated},
        {"mxf", mxf_is_truncated}, {"mpeg", ps_is_truncated}};
    GStatBuf status;
    file self = {system_stat(path, &status) == 0 ? system_open(path, SYSTEM_READ) : -1};
    if (self.descriptor < 0)
        return false;
    self.size = status.st_size;
    const char *demuxer = contents->demuxer;
    bool ends_with_a_frame = g_str_equal(demuxer, "yuv4mpegpipe") || g_str_equal(demuxer, "dv");
    bool is_truncated = ends_with_a_frame && contents->packets_end != self.size;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        is_truncated |= g_str_equal(demuxer, kinds[i].demuxer) && kinds[i].is_truncated(&self);
    g_close(self.descriptor, NULL);
    return is_truncated;
}
