#include "io/movie/picture.h"

#include "io/image/colour.h"
#include "io/movie/labels.h"

#define FASTEST_GIF 50 /* frames a second; browsers play a shorter delay as a tenth of a second */
#define PRORES_4444 4
#define X265_SAFE_WIDTH 64 /* below it, the adaptive quantiser of x265 3.5 overruns its heap */

static bool has_alpha(const fsy_image *shape)
{
    return shape->channels % 2 == 0;
}

static bool is_h26x(const picture_plan *plan)
{
    return plan->codec == MOVIE_H264 || plan->codec == MOVIE_H265;
}

/* Once a frame is turned on its side, its fields are no longer rows. */
static bool has_fields(const movie_format *format)
{
    return format->storage.is_interlaced && format->storage.degrees % 180 == 0;
}

/* With other codecs, players ignore the interlacing flag and show the fields woven together. */
static bool holds_fields(const picture_plan *plan)
{
    return plan->codec == MOVIE_H264 || plan->codec == MOVIE_PRORES || plan->codec == MOVIE_FFV1;
}

static bool holds_labels(const picture_plan *plan)
{
    container_family family = plan->container->family;
    return family != FAMILY_ANIMATION && (family != FAMILY_AVI || plan->codec != MOVIE_FFV1);
}

/* In 4:2:0, H.264 and H.265 have even sides, and an even count of rows in each field. Phones and
 * browsers play nothing else, so the picture grows to that, except in Matroska. */
static void halve_h26x(picture_plan *plan, const movie_format *format)
{
    int rows = has_fields(format) && holds_fields(plan) ? 4 : 2;
    fsy_image *shape = &plan->shape;
    if (!container_is_matroska(plan->container)) {
        shape->width += shape->width % 2;
        shape->height += (rows - shape->height % rows) % rows;
    }
    plan->layout.halves_x = plan->layout.halves_y =
        shape->width % 2 == 0 && shape->height % rows == 0;
}

/* Proxy, LT, 422, HQ, 4444 and XQ, in steps of 15 from a quality of 15. Alpha needs the last two.
 */
static int prores_profile(const picture_plan *plan)
{
    return CLAMP(plan->quality / 15 - 1, has_alpha(&plan->shape) ? PRORES_4444 : 0, 5);
}

static void choose_planes(picture_plan *plan, const movie_format *format, bool is_deep)
{
    plane_layout *layout = &plan->layout;
    bool is_hdr = io_colour_is_hdr(&plan->colour);
    layout->bits = is_hdr || (is_deep && plan->codec != MOVIE_H264) ? 10 : 8;
    switch (plan->codec) {
    case MOVIE_PRORES:
        layout->bits = 10;
        layout->halves_x = prores_profile(plan) < PRORES_4444;
        layout->has_alpha = has_alpha(&plan->shape);
        layout->is_full_range = false; /* it has no label for the range */
        break;
    case MOVIE_FFV1: /* 10 bits hold every colour of 8 exactly */
        layout->bits = plan->shape.depth == FSY_U8 ? 10 : 16;
        layout->has_alpha = has_alpha(&plan->shape);
        break;
    case MOVIE_VP9:
    case MOVIE_AV1:
        layout->halves_x = layout->halves_y = true;
        layout->has_alpha = has_alpha(&plan->shape) && plan->codec == MOVIE_VP9 && !is_hdr &&
                            container_is_matroska(plan->container);
        layout->bits = layout->has_alpha ? 8 : layout->bits;
        break;
    default:
        halve_h26x(plan, format);
    }
}

/* Players guess between BT.601 and BT.709 for unlabelled video, so such frames are labelled
 * BT.709. */
static void choose_labels(picture_plan *plan, const movie_format *format)
{
    const io_colour *colour = &format->tags.colour;
    int read_as = format->storage.layout.matrix;
    plan->layout.is_full_range = colour->range == IO_RANGE_FULL;
    if (planes_know_matrix(colour->matrix))
        plan->layout.matrix = colour->matrix;
    else if (colour->primaries == IO_PRIMARIES_BT2020)
        plan->layout.matrix = MATRIX_BT2020;
    else
        plan->layout.matrix = colour->primaries && read_as ? read_as : MATRIX_BT709;
    if (!colour->matrix && !colour->primaries && !colour->transfer) {
        plan->primaries = IO_PRIMARIES_BT709;
        plan->transfer = IO_TRANSFER_BT709;
    }
    /* Only H.264 and H.265 can be relied on to signal a chroma siting other than left. */
    const plane_layout *stored = &format->storage.layout;
    bool keeps_site = is_h26x(plan) && stored->halves_x && planes_site_name(stored);
    planes_parse_site(keeps_site ? planes_site_name(stored) : "left", &plan->layout);
}

picture_plan picture_choose(const container *container, const movie_format *format,
                            const movie_source *source, movie_encoding encoding)
{
    const io_colour *colour = &format->tags.colour;
    const fsy_image *shape = &format->shape;
    bool is_hdr = io_colour_is_hdr(colour), is_deep = shape->depth != FSY_U8;
    picture_plan plan = {container,
                         encoding.codec                ? encoding.codec
                         : is_hdr                      ? container->hdr
                         : is_deep || has_alpha(shape) ? container->deep
                                                       : container->plain,
                         encoding.quality ? encoding.quality : MOVIE_USUAL_QUALITY, *shape};
    if (holds_labels(&plan))
        plan.colour = *colour;
    plan.primaries = plan.colour.primaries;
    plan.transfer = plan.colour.transfer;
    bool has_matrix = planes_know_matrix(colour->matrix) || source->original.path;
    bool keeps_matrix = has_matrix && container_is_matroska(container) && shape->channels >= 3;
    if (container->family != FAMILY_ANIMATION && (plan.codec != MOVIE_FFV1 || keeps_matrix)) {
        choose_labels(&plan, format);
        choose_planes(&plan, format, encoding.codec && (is_deep || format->tags.bits > 8));
    } else if (io_colour_is_hdr(&plan.colour)) {
        plan.shape = (fsy_image){shape->width, shape->height, 3 + has_alpha(shape), FSY_U16};
    }
    return plan;
}

bool picture_drops_alpha(const picture_plan *plan)
{
    return has_alpha(&plan->shape) && plan->layout.matrix != MATRIX_RGB && !plan->layout.has_alpha;
}

bool picture_takes_headroom(const picture_plan *plan, const movie_format *format,
                            const movie_source *source)
{
    const fsy_image *shape = &format->shape;
    const movie_original *original = &source->original;
    return original->path && plan->layout.matrix != MATRIX_RGB && shape->channels >= 3 &&
           shape->width == original->format->shape.width &&
           shape->height == original->format->shape.height;
}

const char *picture_encoder(movie_codec codec, int rank)
{
    static const char *const encoders[][4] = {
        [MOVIE_H264] = {"libx264"},     [MOVIE_H265] = {"libx265"},
        [MOVIE_PRORES] = {"prores_ks"}, [MOVIE_FFV1] = {"ffv1"},
        [MOVIE_VP9] = {"libvpx-vp9"},   [MOVIE_AV1] = {"libsvtav1", "libaom-av1"},
        [MOVIE_GIF] = {"gif"},          [MOVIE_APNG] = {"apng"}};
    return encoders[codec][rank];
}

/* A rate factor, from `worst` at no quality to `best` at the highest. */
static int rate_factor(const picture_plan *plan, int worst, int best)
{
    return worst - ((worst - best) * plan->quality + MOVIE_BEST_QUALITY / 2) / MOVIE_BEST_QUALITY;
}

static void add_codec_options(ffmpeg *process, const picture_plan *plan, const char *encoder)
{
    bool is_svt = g_str_equal(encoder, "libsvtav1");
    g_autofree char *levels =
        labels_level_options(&plan->colour.hdr, is_svt                      ? LEVELS_SVT
                                                : plan->codec == MOVIE_H264 ? LEVELS_X264
                                                                            : LEVELS_X265);
    switch (plan->codec) {
    case MOVIE_H264: /* half the time of veryfast, for a file under 1.5 times its size */
        ffmpeg_add(process, "-preset superfast -crf %d", rate_factor(plan, 50, 6));
        if (plan->container->family == FAMILY_AVI) /* reordered frames would be shown late */
            ffmpeg_add(process, "-bf 0");
        if (*levels)
            ffmpeg_add(process, "-x264-params %s", levels + 1);
        break;
    case MOVIE_H265: /* Apple's players know it only by the tag hvc1 */
        ffmpeg_add(process, "-preset veryfast -crf %d -x265-params log-level=error%s%s%s",
                   rate_factor(plan, 45, 5), levels,
                   plan->shape.width < X265_SAFE_WIDTH ? ":aq-mode=0:cutree=0" : "",
                   container_is_matroska(plan->container) ? "" : " -tag:v hvc1");
        break;
    case MOVIE_PRORES:
        ffmpeg_add(process, "-profile:v %d", prores_profile(plan));
        break;
    case MOVIE_FFV1:
        ffmpeg_add(process, "-level 3");
        break;
    case MOVIE_VP9:
    case MOVIE_AV1:
        ffmpeg_add(process, "-crf %d %s", rate_factor(plan, 63, 6),
                   is_svt                     ? "-preset 8"
                   : plan->codec == MOVIE_VP9 ? "-b:v 0 -row-mt 1 -cpu-used 4"
                                              : "-b:v 0 -row-mt 1 -cpu-used 6");
        if (is_svt && *levels)
            ffmpeg_add(process, "-svtav1-params %s", levels + 1);
        break;
    case MOVIE_APNG: /* it loops, as a GIF does */
        ffmpeg_add(process, "-plays 0");
        break;
    default:
        break;
    }
}

static void add_field_options(ffmpeg *process, GString *filters, const picture_plan *plan,
                              const movie_storage *storage)
{
    bool is_upside_down = storage->degrees % 360 != 0;
    g_string_append_printf(filters, ",setfield=%s",
                           storage->is_bottom_first != is_upside_down ? "bff" : "tff");
    if (holds_fields(plan))
        ffmpeg_add(process, "-flags:v +ildct+ilme");
    else
        g_string_append(filters, ",bwdif=mode=send_frame");
}

static bool is_too_fast_for_gif(const movie_format *format)
{
    return format->rate.numerator > (int64_t)FASTEST_GIF * format->rate.denominator;
}

void picture_add_input_options(ffmpeg *process, const picture_plan *plan)
{
    if (plan->layout.halves_x)
        ffmpeg_add(process, "-chroma_sample_location %s", planes_site_name(&plan->layout));
}

void picture_add_options(ffmpeg *process, const picture_plan *plan, const movie_format *format,
                         const char *encoder)
{
    const plane_layout *layout = &plan->layout;
    int primaries = labels_primaries_code(plan->primaries);
    int transfer = labels_transfer_code(plan->transfer);
    const char *range = layout->is_full_range ? "pc" : "tv";
    g_autoptr(GString) filters = g_string_new(NULL);
    g_string_printf(filters, "setsar=sar=%d/%d:max=65535,setparams=color_primaries=%d:color_trc=%d",
                    format->pixel_aspect.numerator, format->pixel_aspect.denominator, primaries,
                    transfer);
    if (layout->matrix != MATRIX_RGB) {
        g_string_append_printf(filters, ":colorspace=%d:range=%s", layout->matrix, range);
        ffmpeg_add(process, "-colorspace %d -color_range %s", layout->matrix, range);
    }
    if (layout->halves_x)
        ffmpeg_add(process, "-chroma_sample_location %s", planes_site_name(&plan->layout));
    if (has_fields(format))
        add_field_options(process, filters, plan, &format->storage);
    if (plan->codec == MOVIE_GIF && is_too_fast_for_gif(format))
        g_string_append_printf(filters, ",fps=%d:eof_action=pass", FASTEST_GIF);
    if (plan->codec == MOVIE_GIF) /* one palette for all would hold the whole movie in memory */
        g_string_append(filters,
                        ",split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1");
    ffmpeg_add(process, "-vf %s -c:v %s -color_primaries %d -color_trc %d", filters->str, encoder,
               primaries, transfer);
    add_codec_options(process, plan, encoder);
}

static void add_note(GPtrArray *notes, bool applies, const char *note)
{
    if (applies)
        g_ptr_array_add(notes, g_strdup(note));
}

void picture_add_notes(const picture_plan *plan, const movie_format *format, GPtrArray *notes)
{
    const plane_layout *layout = &plan->layout;
    bool is_planar = layout->matrix != MATRIX_RGB, is_gif = plan->codec == MOVIE_GIF;
    add_note(notes, picture_drops_alpha(plan),
             "this kind of movie drops transparency, so the picture is put over black; ProRes in "
             ".mov, FFV1 in .mkv or a folder keeps it");
    add_note(notes, is_h26x(plan) && !layout->halves_x,
             "at this size the movie is 4:4:4, which phones and some players do not show");
    if (plan->shape.width != format->shape.width || plan->shape.height != format->shape.height)
        g_ptr_array_add(notes, g_strdup_printf("players need even sides, so the edge is repeated "
                                               "to make %dx%d; .mkv or ProRes keeps the size",
                                               plan->shape.width, plan->shape.height));
    add_note(notes, has_fields(format) && !holds_fields(plan),
             "the picture is deinterlaced; -codec h264, prores or ffv1 keeps both fields");
    add_note(notes, is_planar && layout->bits == 8 && format->shape.depth != FSY_U8,
             "this kind of movie has 8 bits; -codec h265, prores or ffv1 keeps more");
    add_note(notes, !holds_labels(plan) && !io_colours_agree(&format->tags.colour, &plan->colour),
             io_colour_is_hdr(&format->tags.colour)
                 ? "this kind of movie cannot hold HDR, so it is tone-mapped; .mp4, .mov and .mkv "
                   "keep it"
                 : "this kind of movie has no colour labels, so the colours are converted to sRGB");
    add_note(notes, is_gif && is_too_fast_for_gif(format),
             "browsers play a GIF at up to " G_STRINGIFY(
                 FASTEST_GIF) " frames a second, so "
                              "frames are dropped to keep its length");
}
