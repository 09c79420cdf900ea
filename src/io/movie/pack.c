#include "io/movie/pack.h"

#include "io/image/channels.h"
#include "io/image/colour.h"
#include "io/image/convert_colour.h"

#include <string.h>

/* A frame during conversion. It is copied only by the steps that change it. */
typedef struct packing {
    fsy_image image;
    fsy_image owned; /* equals `image` once that is a copy, which we must free */
} packing;

static void packing_clear(packing *self)
{
    fsy_image_free(&self->owned);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(packing, packing_clear)

static void adopt(packing *self, fsy_image image)
{
    fsy_image_free(&self->owned);
    self->image = self->owned = image;
}

static bool needs_conversion(const io_colour *from, const io_colour *to)
{
    bool has_same_labels = (to->primaries || to->transfer) && from->primaries == to->primaries &&
                           from->transfer == to->transfer && !from->is_narrow && !from->is_log;
    return !has_same_labels && !io_colours_agree(from, to);
}

static bool fit_samples(packing *self, const picture_plan *plan, const io_colour *colour,
                        GError **error)
{
    const fsy_image *shape = &plan->shape;
    fsy_image next;
    if (needs_conversion(colour, &plan->colour)) {
        if (!io_convert_colour(&self->image, colour, &plan->colour, shape->depth, &next, error))
            return false;
        adopt(self, next);
    }
    if (self->image.channels != shape->channels || self->image.depth != shape->depth) {
        if (!io_convert(&self->image, shape->channels, shape->depth, &next, error))
            return false;
        adopt(self, next);
    }
    return true;
}

static bool own_pixels(packing *self, GError **error)
{
    fsy_image copy;
    if (self->owned.pixels)
        return true;
    if (!io_convert(&self->image, self->image.channels, self->image.depth, &copy, error))
        return false;
    adopt(self, copy);
    return true;
}

/* Repeats the last column and the last row. */
static bool pad(packing *self, const fsy_image *shape, GError **error)
{
    const fsy_image *image = &self->image;
    fsy_image padded;
    if (!io_alloc_image(&padded, shape->width, shape->height, image->channels, image->depth, error))
        return false;
    size_t row_bytes = io_row_bytes(image), pixel_bytes = row_bytes / (size_t)image->width;
    for (int y = 0; y < padded.height; y++) {
        uint8_t *row = io_row(&padded, y);
        memcpy(row, io_row(image, MIN(y, image->height - 1)), row_bytes);
        if (padded.width > image->width)
            memcpy(row + row_bytes, row + row_bytes - pixel_bytes, pixel_bytes);
    }
    adopt(self, padded);
    return true;
}

static void free_image(void *image)
{
    fsy_image_free(image);
    g_free(image);
}

static GBytes *take_pixels(packing *self, GError **error)
{
    if (!own_pixels(self, error))
        return NULL;
    fsy_image *kept = g_memdup2(&self->owned, sizeof self->owned);
    self->owned = (fsy_image){0};
    return g_bytes_new_with_free_func(kept->pixels, fsy_image_bytes(kept), free_image, kept);
}

GBytes *pack_frame(const picture_plan *plan, headroom *headroom, int index, const fsy_image *frame,
                   const io_colour *colour, GError **error)
{
    g_auto(packing) self = {*frame};
    plane_layout layout = plan->layout;
    if (!fit_samples(&self, plan, colour, error))
        return NULL;
    if (layout.matrix == MATRIX_RGB)
        return take_pixels(&self, error);

    fsy_image wide = {0};
    if (headroom && !headroom_restore(headroom, index, &self.image, &wide, error))
        return NULL;
    layout.has_headroom = wide.pixels != NULL;
    if (layout.has_headroom)
        adopt(&self, wide);
    if (picture_drops_alpha(plan)) {
        if (!own_pixels(&self, error))
            return NULL;
        io_put_over_black(&self.image, layout.has_headroom ? HEADROOM_BLACK : 0);
    }
    if ((frame->width != plan->shape.width || frame->height != plan->shape.height) &&
        !pad(&self, &plan->shape, error))
        return NULL;

    size_t size = planes_bytes(&layout, &plan->shape);
    void *planes = g_try_malloc(size);
    if (!planes) {
        (void)io_fail(error, "out of memory for a frame");
        return NULL;
    }
    planes_pack(&layout, &self.image, planes);
    return g_bytes_new_take(planes, size);
}
