#include "io/frames/footage.h"

#include "io/image/formats/flo.h"
#include "io/image/image.h"
#include "io/image/timecode.h"
#include "io/movie/cache.h"

#define MOVIE_CACHE_BYTES ((int64_t)2 << 30)

struct footage {
    int first, last;
    GPtrArray *notes;

    sequence *files;
    sequence_kind kind;

    char *movie_path;
    movie_cache *movie;
    int first_read;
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

static footage *open_movie(const char *path, const unpacking *unpacking, GError **error)
{
    int start = unpacking->start_number, first_read = MAX(start, unpacking->first);
    movie_cache_setup setup = {unpacking->folder,       MOVIE_CACHE_BYTES,   first_read - start,
                               unpacking->last - start, unpacking->carry_on, unpacking->reading};
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    movie_cache *movie = movie_cache_open(path, &setup, notes, error);
    if (!movie)
        return NULL;
    footage *self = g_new(footage, 1);
    *self = (footage){.first = start,
                      .last = start + movie_cache_count(movie) - 1,
                      .notes = g_ptr_array_ref(notes),
                      .movie_path = g_strdup(path),
                      .movie = movie,
                      .first_read = first_read};
    return self;
}

footage *footage_open(const char *path, sequence_kind kind, GHashTable *listings,
                      const unpacking *unpacking, GError **error)
{
    if (kind == SEQUENCE_OF_IMAGES && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        (!io_has_image_extension(path) || io_is_animation(path)))
        return open_movie(path, unpacking, error);
    g_autofree char *key = g_strdup_printf("%d %s", kind, path);
    if (!g_hash_table_contains(listings, key)) {
        g_autoptr(sequence) files = sequence_new();
        if (!sequence_add_footage(files, path, kind, error))
            return NULL;
        g_hash_table_insert(listings, g_strdup(key), sequence_share(files));
    }
    return footage_of_files(g_hash_table_lookup(listings, key), kind);
}

void footage_free(footage *footage)
{
    if (!footage)
        return;
    g_ptr_array_unref(footage->notes);
    sequence_free(footage->files);
    movie_cache_free(footage->movie);
    g_free(footage->movie_path);
    g_free(footage);
}

const sequence *footage_files(const footage *footage)
{
    return footage->files;
}

const movie_format *footage_movie(const footage *footage)
{
    return footage->movie ? movie_cache_format(footage->movie) : NULL;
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
    return frame >= footage->first_read && frame <= footage->last;
}

/* The first frame from `frame` on that is there, or INT_MAX. */
static int next_present(const footage *footage, int frame)
{
    if (frame > footage->last)
        return INT_MAX;
    if (!footage->files)
        return MAX(frame, footage->first_read);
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

void footage_reserve(footage *footage, int frames)
{
    if (footage->movie)
        movie_cache_reserve(footage->movie, frames);
}

io_tags footage_movie_tags(const movie_format *movie, int index)
{
    io_tags tags = io_tags_copy(&movie->tags);
    if (tags.timecode[0])
        timecode_advance(tags.timecode, ratio_value(movie->rate), index);
    if (movie->pixel_aspect.numerator > 0)
        tags.pixel_aspect = ratio_value(movie->pixel_aspect);
    tags.rate[0] = movie->rate.numerator;
    tags.rate[1] = movie->rate.denominator;
    return tags;
}

static bool is_picture_file(const footage *footage, int frame)
{
    return footage->files && footage->kind == SEQUENCE_OF_IMAGES && footage_has(footage, frame);
}

bool footage_tags(const footage *footage, int frame, frame_store *store, io_tags *tags,
                  GError **error)
{
    if (is_picture_file(footage, frame))
        return frame_store_tags(store, sequence_path(footage->files, frame), tags, error);
    *tags = footage->movie ? footage_movie_tags(footage_movie(footage), frame - footage->first)
                           : (io_tags){0};
    return true;
}

bool footage_read(const footage *footage, int frame, fsy_image *image, io_tags *tags,
                  GError **error)
{
    *tags = footage->movie ? footage_movie_tags(footage_movie(footage), frame - footage->first)
                           : (io_tags){0};
    if (!footage_has(footage, frame))
        return io_fail(error, "there is no frame %d", frame);
    if (footage->movie)
        return movie_cache_read(footage->movie, frame - footage->first, image, error);
    const char *path = sequence_path(footage->files, frame);
    return footage->kind != SEQUENCE_OF_IMAGES ? io_read_motion(path, footage->kind, image, error)
                                               : io_read_tagged(path, image, tags, error);
}

bool footage_read_once(const footage *footage, int frame, frame_store *store, fsy_image *image,
                       io_tags *tags, bool *was_kept, GError **error)
{
    *was_kept = footage->movie != NULL;
    if (!is_picture_file(footage, frame))
        return footage_read(footage, frame, image, tags, error);
    return frame_store_read(store, sequence_path(footage->files, frame), image, tags, was_kept,
                            error);
}

char *footage_name(const footage *footage, int frame)
{
    if (footage->files)
        return g_strdup(sequence_path(footage->files, frame));
    return g_strdup_printf("frame %d of %s", frame, footage->movie_path);
}
