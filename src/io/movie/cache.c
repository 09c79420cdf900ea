#include "io/movie/cache.h"

#include "io/base/slot_file.h"
#include "io/image/format.h"
#include "io/movie/layout.h"

struct movie_cache {
    char *path;
    movie_format format;
    movie_cache_setup setup;
    int count;

    GRWLock lock; /* guards the fields below */
    movie_decoder *decoder;
    int position; /* of the decoder's next frame */
    slot_file *ring;
    int capacity;
    void *incoming;  /* a decoded frame, before it goes into the ring */
    int oldest, end; /* the ring holds frames `oldest` to `end` - 1 */
};

static int slot_of(const movie_cache *cache, int index)
{
    return (index - cache->setup.first) % cache->capacity;
}

static bool keep(movie_cache *cache, int index, GError **error)
{
    cache->oldest = index == cache->end ? MAX(cache->oldest, index + 1 - cache->capacity) : index;
    cache->end = index;
    if (!slot_file_put(cache->ring, slot_of(cache, index), cache->incoming,
                       movie_stored_bytes(&cache->format), error))
        return false;
    cache->end++;
    return true;
}

/* The first pass over the movie. Two threads take turns, so that one reads the pipe while the other
 * writes the scratch file. */
typedef struct counting {
    movie_cache *cache;
    GMutex lock; /* guards the fields below, and the cache's count */
    movie_decoder *decoder;
    bool has_ended;
    GError *error;
} counting;

/* The frame's index, or -1 if there is no more to do. */
static int take_frame(counting *self, void *stored)
{
    movie_cache *cache = self->cache;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (self->has_ended || self->error || cache->count > MAX(cache->setup.last, 0))
        return -1;
    self->has_ended = !movie_decoder_read(self->decoder, stored);
    return !self->has_ended && cache->setup.carry_on(&self->error) ? cache->count++ : -1;
}

static void *keep_frames(void *user)
{
    counting *self = user;
    const movie_cache *cache = self->cache;
    size_t size = movie_stored_bytes(&cache->format);
    g_autofree void *stored = g_malloc(size);
    g_autoptr(GError) error = NULL;
    for (int index; !error && (index = take_frame(self, stored)) >= 0;)
        if (index >= cache->setup.first && index - cache->setup.first < cache->capacity)
            slot_file_put(cache->ring, slot_of(cache, index), stored, size, &error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (!self->error)
        self->error = g_steal_pointer(&error);
    return NULL;
}

static bool count_frames(movie_cache *cache, movie_decoder *decoder, GPtrArray *notes,
                         GError **error)
{
    counting self = {cache, .decoder = decoder};
    g_mutex_init(&self.lock);
    GThread *helper = g_thread_try_new("movie", keep_frames, &self, NULL);
    keep_frames(&self);
    if (helper)
        g_thread_join(helper);
    g_mutex_clear(&self.lock);
    if (self.error) {
        g_propagate_error(error, self.error);
        return false;
    }
    cache->oldest = cache->setup.first;
    cache->end = cache->oldest + CLAMP(cache->count - cache->oldest, 0, cache->capacity);
    return !self.has_ended || movie_decoder_finish(decoder, notes, error);
}

movie_cache *movie_cache_open(const char *path, const movie_cache_setup *setup, GPtrArray *notes,
                              GError **error)
{
    g_autoptr(movie_cache) self = g_new(movie_cache, 1);
    *self = (movie_cache){g_strdup(path), .setup = *setup};
    g_rw_lock_init(&self->lock);
    g_autoptr(movie_decoder) decoder = movie_open(path, &self->format, notes, error);
    if (!decoder)
        return NULL;
    contents_ref(self->format.storage.contents);
    if (setup->reading != MOVIE_READ_AS_NOW && layout_revert(&self->format, setup->reading)) {
        movie_decoder_free(decoder);
        decoder = movie_decoder_new(path, &self->format, error);
        if (!decoder)
            return NULL;
    }
    int64_t fitting = setup->bytes / (int64_t)movie_stored_bytes(&self->format);
    self->capacity = (int)CLAMP(fitting, 1, INT_MAX);
    self->ring = slot_file_open_nameless(setup->folder, error);
    return self->ring && count_frames(self, decoder, notes, error) ? g_steal_pointer(&self) : NULL;
}

void movie_cache_free(movie_cache *cache)
{
    if (!cache)
        return;
    movie_decoder_free(cache->decoder);
    contents_unref(cache->format.storage.contents);
    slot_file_close(cache->ring);
    g_rw_lock_clear(&cache->lock);
    g_free(cache->incoming);
    g_free(cache->path);
    g_free(cache);
}

const movie_format *movie_cache_format(const movie_cache *cache)
{
    return &cache->format;
}

int movie_cache_count(const movie_cache *cache)
{
    return cache->count;
}

void movie_cache_reserve(movie_cache *cache, int frames)
{
    if (frames <= cache->capacity)
        return;
    if (cache->end - cache->setup.first > cache->capacity)
        cache->oldest = cache->end =
            0; /* the ring has wrapped, so a new size would move its slots */
    cache->capacity = frames;
}

static bool decode_up_to(movie_cache *cache, int index, GError **error)
{
    if (!cache->decoder || cache->position > index) {
        movie_decoder_free(cache->decoder);
        cache->decoder = movie_decoder_new(cache->path, &cache->format, error);
        cache->position = 0;
    }
    if (!cache->incoming)
        cache->incoming = g_malloc(movie_stored_bytes(&cache->format));
    int first_to_keep = MAX(cache->setup.first, index + 1 - cache->capacity);
    while (cache->decoder && cache->position <= index) {
        bool has_frame = movie_decoder_read(cache->decoder, cache->incoming);
        int at = cache->position++;
        if (!cache->setup.carry_on(error))
            return false;
        if (!has_frame)
            return io_fail(error, "%s: frame %d could not be decoded again", cache->path, at);
        if (at >= first_to_keep && !keep(cache, at, error))
            return false;
    }
    return cache->decoder != NULL;
}

static bool is_kept(const movie_cache *cache, int index)
{
    return index >= cache->oldest && index < cache->end;
}

static bool get(const movie_cache *cache, int index, void *stored, GError **error)
{
    return slot_file_get(cache->ring, slot_of(cache, index), stored,
                         movie_stored_bytes(&cache->format), error);
}

static bool fetch(movie_cache *cache, int index, void *stored, GError **error)
{
    g_rw_lock_reader_lock(&cache->lock);
    bool was_kept = is_kept(cache, index), read = was_kept && get(cache, index, stored, error);
    g_rw_lock_reader_unlock(&cache->lock);
    if (was_kept)
        return read;
    g_rw_lock_writer_lock(&cache->lock);
    read = (is_kept(cache, index) || decode_up_to(cache, index, error)) &&
           get(cache, index, stored, error);
    g_rw_lock_writer_unlock(&cache->lock);
    return read;
}

bool movie_cache_read(movie_cache *cache, int index, fsy_image *image, GError **error)
{
    const fsy_image *shape = &cache->format.shape;
    const plane_layout *layout = &cache->format.storage.layout;
    if (!io_alloc_image(image, shape->width, shape->height, shape->channels, shape->depth, error))
        return false;
    if (layout->matrix == MATRIX_RGB)
        return fetch(cache, index, image->pixels, error);
    g_autofree void *planes = g_try_malloc(movie_stored_bytes(&cache->format));
    if (!planes)
        return io_fail(error, "%s: out of memory for a frame", cache->path);
    if (!fetch(cache, index, planes, error))
        return false;
    planes_unpack(layout, planes, image);
    return true;
}
