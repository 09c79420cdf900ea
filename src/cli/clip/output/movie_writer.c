#include "cli/clip/output/movie_writer.h"

#include "cli/clip/input/reader.h"
#include "cli/clip/output/result_tags.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/threads.h"
#include "io/base/lock.h"
#include "io/base/path.h"
#include "io/image/fit_tags.h"
#include "io/image/image.h"
#include "io/movie/encode.h"

#include <stdatomic.h>

struct movie_writer {
    const destination *destination;
    const clip_inputs *clip;
    const clip_request *request;
    range frames;
    movie_encoder *encoder;
    unsigned lost_tags; /* io_tag_kinds */
    folder_lock *folder_lock;
    bool *is_expected;
    int first_unexpected;
    GBytes **held; /* a frame's place is its index modulo the count */
    int held_count;

    GThreadPool *feeder; /* one thread, which alone changes the rest */
    bool *is_ready;
    GError *error;
    atomic_int next;
    atomic_bool failed, abandoned;
    GMutex lock; /* for `fed_one` alone */
    GCond fed_one;
};

static GBytes **place_of(const movie_writer *self, int frame)
{
    return &self->held[(frame - self->frames.first) % self->held_count];
}

static GBytes *pack(movie_writer *self, int frame, const fsy_image *image, const io_tags *tags,
                    GError **error)
{
    return movie_encoder_pack(self->encoder, frame - self->frames.first, image, &tags->colour,
                              error);
}

static bool feed(movie_writer *self, int frame, GError **error)
{
    g_autofree char *path = destination_path(self->destination, NULL, frame);
    g_autoptr(GBytes) packed = g_steal_pointer(place_of(self, frame));
    g_auto(fsy_image) image = {0};
    g_auto(io_tags) tags = {0};
    if (!packed && io_read_tagged(path, &image, &tags, error))
        packed = pack(self, frame, &image, &tags, error);
    return packed && movie_encoder_add(self->encoder, packed, error);
}

static void take_ready_frame(void *is_ready, void *user)
{
    movie_writer *self = user;
    *(bool *)is_ready = true;
    while (!self->failed && !self->abandoned && self->next <= self->frames.last &&
           self->is_ready[self->next - self->frames.first]) {
        self->failed = !feed(self, self->next, &self->error);
        g_mutex_lock(&self->lock);
        self->next++;
        g_cond_signal(&self->fed_one);
        g_mutex_unlock(&self->lock);
    }
}

static movie_original original_of(const movie_writer *self)
{
    tags_origin origin = result_tags_for(self->clip, self->request).origin;
    if (origin != TAGS_OF_FRAMES && origin != TAGS_OF_STYLED)
        return (movie_original){0};
    const input *like = &self->clip->inputs[inputs_like(self->clip)];
    const movie_format *format = footage_movie(like->footage);
    if (!format || format->storage.layout.matrix == MATRIX_RGB)
        return (movie_original){0};
    return (movie_original){like->path, format,
                            self->clip->wanted.first - footage_first(like->footage)};
}

static movie_source source_of(const movie_writer *self)
{
    const clip_inputs *clip = self->clip;
    const input *frames = &clip->inputs[INPUT_FRAMES];
    const movie_format *format = footage_movie(frames->footage);
    if (!format || !format->storage.contents)
        return (movie_source){.original = original_of(self)};
    return (movie_source){.original = original_of(self),
                          .path = frames->path,
                          .format = format,
                          .first_frame = clip->wanted.first - footage_first(frames->footage),
                          .frame_count = range_length(clip->wanted),
                          .is_excerpt = clip->wanted.given,
                          .metadata = clip->metadata};
}

static movie_format format_of(movie_writer *self, const fsy_image *shape)
{
    const movie_format *source = footage_movie(self->clip->inputs[INPUT_FRAMES].footage);
    movie_format format = source ? *source : (movie_format){.pixel_aspect = {1, 1}};
    format.storage.is_interlaced &=
        shape->height == format.shape.height; /* resizing mixes fields */
    format.shape = *shape;
    format.rate = inputs_rate(self->clip, self->request->rate);
    result_tags tags = result_tags_for(self->clip, self->request);
    self->lost_tags = result_tags_label_movie(&tags, &format);
    return format;
}

bool movie_writer_set_shape(movie_writer *self, const fsy_image *shape, GError **error)
{
    movie_format format = format_of(self, shape);
    if (self->encoder && movie_encoder_suits(self->encoder, &format))
        return true;
    movie_source source = source_of(self);
    g_autofree char *folder = path_existing_folder(self->destination->folder);
    if (g_str_equal(folder, self->destination->folder)) { /* which another run may sweep */
        g_free(folder);
        folder = g_path_get_dirname(self->destination->folder);
    }
    movie_encoder_free(self->encoder);
    self->encoder = movie_encoder_new(self->destination->movie, folder, &format, &source,
                                      self->request->encoding, error);
    return self->encoder != NULL;
}

movie_writer *movie_writer_new(const destination *destination, const clip_inputs *clip,
                               const clip_request *request, GError **error)
{
    const movie_format *source = footage_movie(clip->inputs[INPUT_FRAMES].footage);
    if (source && request->rate.numerator)
        note_once("%s keeps the rate of %s; -fps is for frames in files", destination->movie,
                  clip->inputs[INPUT_FRAMES].path);
    movie_writer *self = g_new(movie_writer, 1);
    int held_count = frames_at_once(clip->width, clip->height) + 2;
    *self = (movie_writer){.destination = destination,
                           .clip = clip,
                           .request = request,
                           .frames = clip->wanted,
                           .is_expected = g_new0(bool, range_length(clip->wanted)),
                           .first_unexpected = clip->wanted.first,
                           .held = g_new0(GBytes *, held_count),
                           .held_count = held_count,
                           .is_ready = g_new0(bool, range_length(clip->wanted)),
                           .next = clip->wanted.first};
    g_mutex_init(&self->lock);
    g_cond_init(&self->fed_one);
    fsy_image likely = {clip->width, clip->height,
                        clip->facts.result_channels ? clip->facts.result_channels : 3,
                        source ? source->shape.depth : FSY_U8};
    if (!movie_writer_set_shape(self, &likely, error))
        g_clear_pointer(&self, movie_writer_free);
    return self;
}

bool movie_writer_claim_folder(movie_writer *self, GError **error)
{
    self->folder_lock =
        folder_lock_take(self->destination->folder, self->destination->movie, error);
    return self->folder_lock != NULL;
}

bool movie_writer_await_trial(movie_writer *self, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    bool works = movie_encoder_check(self->encoder, notes, error);
    for (guint i = 0; i < notes->len; i++)
        note_once("%s: %s", self->destination->movie, (const char *)notes->pdata[i]);
    unsigned converted = self->lost_tags & (IO_TAG_ICC | IO_TAG_LOG);
    if (converted)
        note_once("%s: a movie has no label for these colours, so they are converted to BT.709; a "
                  "folder of frames keeps them as they are",
                  self->destination->movie);
    g_autofree char *lost = io_list_tags(self->lost_tags & ~converted);
    if (lost)
        note_once("%s: the %s cannot be carried into a movie", self->destination->movie, lost);
    return works;
}

bool movie_writer_start(movie_writer *self, GError **error)
{
    self->feeder = threads_start(take_ready_frame, self, 1);
    return movie_encoder_start(self->encoder, self->destination->folder, error);
}

bool movie_writer_expect(movie_writer *movie_writer, int frame)
{
    range frames = movie_writer->frames;
    movie_writer->is_expected[frame - frames.first] = true;
    while (movie_writer->first_unexpected <= frames.last &&
           movie_writer->is_expected[movie_writer->first_unexpected - frames.first])
        movie_writer->first_unexpected++;
    return frame < movie_writer->first_unexpected;
}

bool movie_writer_has_room(movie_writer *movie_writer, int frame)
{
    return frame - movie_writer->next < movie_writer->held_count;
}

bool movie_writer_wait_for_room(movie_writer *movie_writer, int frame, GError **error)
{
    g_mutex_lock(&movie_writer->lock);
    while (!movie_writer->failed && !cancel_requested() &&
           !movie_writer_has_room(movie_writer, frame))
        cancel_wait(&movie_writer->fed_one, &movie_writer->lock);
    g_mutex_unlock(&movie_writer->lock);
    return cancel_check(error) && movie_writer_check(movie_writer, error);
}

bool movie_writer_add(movie_writer *self, int frame, const fsy_image *image, const io_tags *tags,
                      GError **error)
{
    GBytes **place = place_of(self, frame);
    if (image && !(*place = pack(self, frame, image, tags, error)))
        return false;
    g_thread_pool_push(self->feeder, &self->is_ready[frame - self->frames.first], NULL);
    return true;
}

bool movie_writer_check(movie_writer *movie_writer, GError **error)
{
    if (!movie_writer->failed)
        return true;
    g_propagate_error(error, g_error_copy(movie_writer->error));
    return false;
}

bool movie_writer_finish(movie_writer *movie_writer, GError **error)
{
    g_thread_pool_free(g_steal_pointer(&movie_writer->feeder), FALSE, TRUE);
    if (!movie_writer_check(movie_writer, error))
        return false;
    if (movie_writer->next <= movie_writer->frames.last)
        return io_fail(error, "%s: frame %d was never made", movie_writer->destination->movie,
                       movie_writer->next);
    return movie_encoder_finish(movie_writer->encoder, error);
}

void movie_writer_free(movie_writer *movie_writer)
{
    if (!movie_writer)
        return;
    movie_writer->abandoned = true;
    if (movie_writer->feeder)
        g_thread_pool_free(movie_writer->feeder, TRUE, TRUE);
    movie_encoder_free(movie_writer->encoder);
    folder_lock_free(movie_writer->folder_lock);
    g_clear_error(&movie_writer->error);
    for (int i = 0; i < movie_writer->held_count; i++)
        g_clear_pointer(&movie_writer->held[i], g_bytes_unref);
    g_mutex_clear(&movie_writer->lock);
    g_cond_clear(&movie_writer->fed_one);
    g_free(movie_writer->held);
    g_free(movie_writer->is_expected);
    g_free(movie_writer->is_ready);
    g_free(movie_writer);
}
