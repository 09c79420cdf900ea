#include "io/movie/picture.h"

#include "io/movie/labels.h"

#define FASTEST_GIF 50 /* frames a second; browsers play a shorter delay as a tenth of a second */
#define PRORES_4444 4
#define X265_SAFE_WIDTH 64 /* below it, the adaptive quantiser of x265 3.5 overruns its heap */

static bool has_alpha(const fsy_image *shape)
{
    return shape->channels % 2 == 0;
}

static bool is_matroska(const container *container)
{
    return g_str_equal(container->muxer, "matroska") || g_str_equal(container->muxer, "webm");
}

/* Proxy, LT, 422, HQ, 4444 and XQ, in steps of 15 from a quality of 15. Alpha needs the last two.
 */
static int prores_profile(const picture_plan *plan)
{
    return CLAMP(plan->quality / 15 - 1, has_alpha(&plan->shape) ? PRORES_4444 : 0, 5);
}

static void choose_planes(picture_plan *plan, bool is_deep, bool is_hdr)
{
    plane_layout *layout = &plan->layout;
    bool is_odd = plan->shape.width % 2 || plan->shape.height % 2;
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
                            is_matroska(plan->container);
        layout->bits = layout->has_alpha ? 8 : layout->bits;
        break;
    default:
        layout->halves_x = layout->halves_y = !is_odd;
    }
}

/* Players take unlabelled video for either of two standards, so what had no label gets BT.709's. */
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
    /* We read chroma as if it lay in the middle, so it is now wherever it was. */
    plan->chroma_site = format->storage.chroma_site ? format->storage.chroma_site : "center";
}

picture_plan picture_choose(const container *container, const movie_format *format,
                            movie_encoding encoding)
{
    const io_colour *colour = &format->tags.colour;
    const fsy_image *shape = &format->shape;
    bool is_hdr = io_colour_is_hdr(colour), is_deep = shape->depth != FSY_U8;
    picture_plan plan = {container,
                         encoding.codec                ? encoding.codec
                         : is_hdr                      ? container->hdr
                         : is_deep || has_alpha(shape) ? container->deep
                                                       : container->plain,
                         encoding.quality ? encoding.quality : MOVIE_USUAL_QUALITY,
                         *shape,
                         .primaries = colour->primaries,
                         .transfer = colour->transfer};
    bool keeps_matrix =
        planes_know_matrix(colour->matrix) && is_matroska(container) && shape->channels >= 3;
    if (plan.codec != MOVIE_GIF && (plan.codec != MOVIE_FFV1 || keeps_matrix)) {
        choose_labels(&plan, format);
        choose_planes(&plan, encoding.codec && (is_deep || format->tags.bits > 8), is_hdr);
    } else if (is_hdr) {
        plan.shape = (fsy_image){shape->width, shape->height, 3 + has_alpha(shape), FSY_U16};
    }
    return plan;
}

const char *picture_encoder(movie_codec codec, int rank)
{
    static const char *const encoders[][4] = {
        [MOVIE_H264] = {"libx264"},     [MOVIE_H265] = {"libx265"},
        [MOVIE_PRORES] = {"prores_ks"}, [MOVIE_FFV1] = {"ffv1"},
        [MOVIE_VP9] = {"libvpx-vp9"},   [MOVIE_AV1] = {"libsvtav1", "libaom-av1"},
        [MOVIE_GIF] = {"gif"}};
    return encoders[codec][rank];
}

/* A rate factor, from `worst` at no quality to `best` at the highest. */
static int rate_factor(const picture_plan *plan, int worst, int best)
{
    return worst - ((worst - best) * plan->quality + MOVIE_BEST_QUALITY / 2) / MOVIE_BEST_QUALITY;
}

static void add_codec_options(ffmpeg *process, const picture_plan *plan, const io_colour *colour,
                              const char *encoder)
{
    bool is_svt = g_str_equal(encoder, "libsvtav1");
    g_autofree char *levels =
        labels_level_options(&colour->hdr, is_svt                      ? LEVELS_SVT
                                           : plan->codec == MOVIE_H264 ? LEVELS_X264
                                                                       : LEVELS_X265);
    switch (plan->codec) {
    case MOVIE_H264: /* as exact as veryfast, and under half as large again, in half the time */
        ffmpeg_add(process, "-preset superfast -crf %d", rate_factor(plan, 50, 6));
        if (plan->container->starts_together) /* reordered frames would be shown late */
            ffmpeg_add(process, "-bf 0");
        if (*levels)
            ffmpeg_add(process, "-x264-params %s", levels + 1);
        break;
    case MOVIE_H265: /* Apple's players know it only by the tag hvc1 */
        ffmpeg_add(process, "-preset veryfast -crf %d -x265-params log-level=error%s%s%s",
                   rate_factor(plan, 45, 5), levels,
                   plan->shape.width < X265_SAFE_WIDTH ? ":aq-mode=0:cutree=0" : "",
                   is_matroska(plan->container) ? "" : " -tag:v hvc1");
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
    default:
        break;
    }
}

static bool is_too_fast_for_gif(const movie_format *format)
{
    return format->rate.numerator > (int64_t)FASTEST_GIF * format->rate.denominator;
}

void picture_add_input_options(ffmpeg *process, const picture_plan *plan)
{
    if (plan->layout.halves_x)
        ffmpeg_add(process, "-chroma_sample_location %s", plan->chroma_site);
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
        ffmpeg_add(process, "-chroma_sample_location %s", plan->chroma_site);
    if (plan->codec == MOVIE_GIF && is_too_fast_for_gif(format))
        g_string_append_printf(filters, ",fps=%d:eof_action=pass", FASTEST_GIF);
    if (plan->codec == MOVIE_GIF) /* one palette for all would hold the whole movie in memory */
        g_string_append(filters,
                        ",split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1");
    ffmpeg_add(process, "-vf %s -c:v %s -color_primaries %d -color_trc %d", filters->str, encoder,
               primaries, transfer);
    add_codec_options(process, plan, &format->tags.colour, encoder);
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
    bool is_hdr = io_colour_is_hdr(&format->tags.colour);
    add_note(notes, has_alpha(&format->shape) && is_planar && !layout->has_alpha,
             "this kind of movie drops transparency; ProRes in .mov, FFV1 in .mkv or a folder "
             "keeps it");
    add_note(notes, (plan->codec == MOVIE_H264 || plan->codec == MOVIE_H265) && !layout->halves_x,
             "a side is odd, so the movie is 4:4:4, which phones and some players do not show");
    add_note(notes, is_planar && layout->bits == 8 && format->shape.depth != FSY_U8,
             "this kind of movie has 8 bits; -codec h265, prores or ffv1 keeps more");
    add_note(notes, is_hdr && is_gif, "a GIF cannot hold HDR, so its colours will be wrong");
    add_note(notes,
             is_hdr && plan->codec == MOVIE_FFV1 && g_str_equal(plan->container->muxer, "avi"),
             "this kind of movie has no label for HDR; .mkv has");
    add_note(notes, is_gif && is_too_fast_for_gif(format),
             "browsers play a GIF at up to " G_STRINGIFY(
                 FASTEST_GIF) " frames a second, so "
                              "frames are dropped to keep its length");
}
