#include "io/footage.h"

#include "io/flo.h"
#include "io/image.h"
#include "io/pattern.h"
#include "io/spool.h"

struct footage {
    int first, last;
    GPtrArray *notes;

    sequence *files;
    sequence_kind kind;

    char *movie_path;
    movie_format format;
    unpacking unpacking;
    spool *unpacked;
};

footage *footage_of_files(sequence *files, sequence_kind kind)
{
    footage *self = g_new(footage, 1);
    *self = (footage){.first = sequence_number(files, 0),
                      .last = sequence_number(files, files->files->len - 1),
                      .notes = g_ptr_array_ref(files->notes),
                      .files = sequence_share(files),
                      .kind = kind};
    return self;
}

static int first_kept(const footage *footage)
{
    return MAX(footage->first, footage->unpacking.first);
}

static bool keep_frame(void *user, int index, const fsy_image *frame, GError **error)
{
    footage *self = user;
    self->last = self->first + index;
    int slot = self->last - first_kept(self);
    return self->unpacking.carry_on(error) &&
           (slot < 0 ||
            spool_put(self->unpacked, slot, frame->pixels, fsy_image_bytes(frame), error));
}

static footage *open_movie(const char *path, const unpacking *unpacking, GError **error)
{
    g_autoptr(footage) self = g_new(footage, 1);
    *self = (footage){.first = unpacking->start_number,
                      .last = unpacking->start_number - 1,
                      .notes = g_ptr_array_new_with_free_func(g_free),
                      .movie_path = g_strdup(path),
                      .unpacking = *unpacking};
    if (!movie_probe(path, &self->format, error))
        return NULL;
    self->unpacked = spool_open_nameless(unpacking->folder, error);
    int limit = MAX(MIN(unpacking->last, MAX_FRAME_NUMBER) - self->first + 1, 1);
    char *warning = NULL;
    if (!self->unpacked ||
        !movie_decode(path, &self->format, limit, keep_frame, self, &warning, error))
        return NULL;
    if (warning)
        g_ptr_array_add(self->notes, warning);
    return g_steal_pointer(&self);
}

footage *footage_open(const char *path, sequence_kind kind, const unpacking *unpacking,
                      GError **error)
{
    if (kind == SEQUENCE_OF_IMAGES && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !io_has_image_extension(path))
        return open_movie(path, unpacking, error);
    g_autoptr(sequence) files = sequence_new();
    if (!sequence_add_all(files, path, kind, error))
        return NULL;
    return footage_of_files(files, kind);
}

void footage_free(footage *footage)
{
    if (!footage)
        return;
    g_ptr_array_unref(footage->notes);
    sequence_free(footage->files);
    spool_close(footage->unpacked);
    g_free(footage->movie_path);
    g_free(footage);
}

const sequence *footage_files(const footage *footage)
{
    return footage->files;
}

const movie_format *footage_movie(const footage *footage)
{
    return footage->files ? NULL : &footage->format;
}

const GPtrArray *footage_notes(const footage *footage)
{
    return footage->notes;
}

int footage_first(const footage *footage)
{
    return footage->first;
}

int footage_last(const footage *footage)
{
    return footage->last;
}

bool footage_has(const footage *footage, int frame)
{
    if (footage->files)
        return sequence_path(footage->files, frame) != NULL;
    return frame >= first_kept(footage) && frame <= footage->last;
}

/* The first frame from `frame` on that is there, or INT_MAX. */
static int next_present(const footage *footage, int frame)
{
    if (frame > footage->last)
        return INT_MAX;
    if (!footage->files)
        return MAX(frame, first_kept(footage));
    return sequence_number(footage->files, sequence_search(footage->files, frame));
}

bool footage_find_gap(const footage *footage, int first, int last, int *gap_first, int *gap_last)
{
    while (first <= last && footage_has(footage, first))
        first++;
    if (first > last)
        return false;
    *gap_first = first;
    *gap_last = MIN(next_present(footage, first) - 1, last);
    return true;
}

bool footage_read(const footage *footage, int frame, fsy_image *image, GError **error)
{
    if (!footage_has(footage, frame))
        return io_fail(error, "there is no frame %d", frame);
    if (footage->files) {
        const char *path = sequence_path(footage->files, frame);
        return footage->kind == SEQUENCE_OF_FLOWS ? io_read_flo(path, image, error)
                                                  : io_read_image(path, image, error);
    }
    const fsy_image *shape = &footage->format.shape;
    return io_check(
               fsy_image_alloc(image, shape->width, shape->height, shape->channels, shape->depth),
               error) &&
           spool_get(footage->unpacked, frame - first_kept(footage), image->pixels,
                     fsy_image_bytes(image), error);
}

char *footage_name(const footage *footage, int frame)
{
    if (footage->files)
        return g_strdup(sequence_path(footage->files, frame));
    return g_strdup_printf("frame %d of %s", frame, footage->movie_path);
}
