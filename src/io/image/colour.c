#include "io/image/colour.h"

#include "io/image/icc.h"
#include "io/image/viewing_profile.h"

#include <math.h>

/* In CIE x and y. */
#define SAME_PRIMARIES 0.003
#define LIKE_PRIMARIES 0.025 /* takes in SD video's, and not P3's */
/* In light, from 0 to 1. */
#define SAME_CURVE 0.002
#define LIKE_CURVE 0.056 /* from sRGB's, takes in BT.709's and gamma 2.4, and not gamma 1.8 */

// clang-format off
#define D65 {0.3127, 0.3290}
#define ADOBE_RGB {{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}, D65}
// clang-format on

static const struct known_primaries {
    int code; /* 0 if CICP has none */
    const char *name;
    io_chromaticities xy;
} known_primaries[] = {
    {IO_PRIMARIES_BT709, "BT.709", {{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, D65}},
    {IO_PRIMARIES_BT2020, "BT.2020", {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, D65}},
    {IO_PRIMARIES_P3_D65, "P3-D65", {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, D65}},
    {11, "DCI-P3", {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, {0.314, 0.351}}},
    {5, "BT.601 PAL", {{0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}, D65}},
    {6, "BT.601 NTSC", {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, D65}},
    {7, "SMPTE 240M", {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, D65}},
    {4, "BT.470 M", {{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}, {0.310, 0.316}}},
    {0, "Adobe RGB", ADOBE_RGB},
    {0, "ACES AP1", {{0.713, 0.293}, {0.165, 0.830}, {0.128, 0.044}, {0.32168, 0.33767}}},
    {0, "ACES AP0", {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, {0.32168, 0.33767}}},
};

// clang-format off
#define VIDEO_CURVE {1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081}
// clang-format on

static const struct known_transfer {
    int code;
    const char *name;
    icc_curve curve; /* zeros where a profile cannot have it */
} known_transfers[] = {
    {IO_TRANSFER_SRGB, "sRGB", {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045}},
    {IO_TRANSFER_BT709, "video", VIDEO_CURVE},
    {6, "video", VIDEO_CURVE},
    {14, "video", VIDEO_CURVE},
    {15, "video", VIDEO_CURVE},
    {4, "gamma 2.2", {2.2}},
    {5, "gamma 2.8", {2.8}},
    {IO_TRANSFER_LINEAR, "linear", {1}},
    {IO_TRANSFER_PQ, "PQ"},
    {IO_TRANSFER_HLG, "HLG"},
};

#define USUAL_PRIMARIES (&known_primaries[0].xy)
#define USUAL_CURVE (&known_transfers[0].curve)

static bool is_known(const io_chromaticities *xy)
{
    return xy->white[1] > 0;
}

static bool has_cicp(const io_colour *colour)
{
    return colour->primaries && colour->transfer;
}

static bool profile_decides(const io_colour *colour)
{
    return colour->icc && !has_cicp(colour);
}

io_colour io_adobe_rgb(void)
{
    return (io_colour){.chromaticities = ADOBE_RGB, .gamma = 256 / 563.0};
}

bool io_colour_is_stated(const io_colour *colour)
{
    return colour->icc || colour->primaries || colour->transfer || colour->gamma > 0 ||
           is_known(&colour->chromaticities) || colour->is_srgb || colour->is_linear ||
           colour->is_log || colour->is_narrow;
}

/* What the tags say, a profile aside */

/* NULL for a code that we do not know. */
static const io_chromaticities *stated_primaries(const io_colour *colour)
{
    if (!colour->primaries)
        return is_known(&colour->chromaticities) ? &colour->chromaticities : USUAL_PRIMARIES;
    for (size_t i = 0; i < G_N_ELEMENTS(known_primaries); i++)
        if (known_primaries[i].code == colour->primaries)
            return &known_primaries[i].xy;
    return NULL;
}

/* 0 for a plain gamma. */
static int stated_transfer(const io_colour *colour)
{
    if (colour->transfer)
        return colour->transfer;
    if (colour->is_linear)
        return IO_TRANSFER_LINEAR;
    return colour->gamma > 0 && !colour->is_srgb ? 0 : IO_TRANSFER_SRGB;
}

static const struct known_transfer *find_transfer(int code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known_transfers); i++)
        if (known_transfers[i].code == code)
            return &known_transfers[i];
    return NULL;
}

static icc_curve stated_curve(const io_colour *colour)
{
    int code = stated_transfer(colour);
    const struct known_transfer *known = find_transfer(code);
    return known ? known->curve : (icc_curve){code ? 0 : 1 / colour->gamma};
}

/* Measuring */

static bool measure_made(const io_chromaticities *primaries, const icc_curve *curve,
                         icc_response *response)
{
    g_autoptr(GBytes) icc = primaries ? icc_new(primaries, curve, "") : NULL;
    return icc && icc_measure(icc, response);
}

/* A curve that no profile can have is left as zeros. */
static bool measure(const io_colour *colour, icc_response *response)
{
    if (profile_decides(colour))
        return icc_measure(colour->icc, response);
    icc_curve curve = stated_curve(colour);
    if (!measure_made(stated_primaries(colour), curve.exponent > 0 ? &curve : USUAL_CURVE,
                      response))
        return false;
    if (curve.exponent == 0)
        *response = (icc_response){response->primaries};
    return true;
}

static double distance(const double *a, const double *b, size_t count)
{
    double most = 0;
    for (size_t i = 0; i < count; i++)
        most = fmax(most, fabs(a[i] - b[i]));
    return most;
}

/* Grey has any primaries. */
static double primaries_apart(const io_chromaticities *a, const io_chromaticities *b)
{
    if (!is_known(a) || !is_known(b))
        return 0;
    return fmax(fmax(distance(a->red, b->red, 2), distance(a->green, b->green, 2)),
                fmax(distance(a->blue, b->blue, 2), distance(a->white, b->white, 2)));
}

static double curves_apart(const icc_response *a, const icc_response *b)
{
    return distance(a->curve, b->curve, ICC_CURVE_POINTS);
}

static const struct known_primaries *identify_primaries(const icc_response *response)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known_primaries); i++) {
        icc_response known;
        if (measure_made(&known_primaries[i].xy, USUAL_CURVE, &known) &&
            primaries_apart(&response->primaries, &known.primaries) <= SAME_PRIMARIES)
            return &known_primaries[i];
    }
    return NULL;
}

static int identify_transfer(const icc_response *response)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known_transfers); i++) {
        icc_response known;
        if (known_transfers[i].curve.exponent > 0 &&
            measure_made(USUAL_PRIMARIES, &known_transfers[i].curve, &known) &&
            curves_apart(response, &known) <= SAME_CURVE)
            return known_transfers[i].code;
    }
    return 0;
}

static bool is_straight(const icc_response *response)
{
    icc_response straight;
    return measure_made(USUAL_PRIMARIES, &(icc_curve){1}, &straight) &&
           curves_apart(response, &straight) <= SAME_CURVE;
}

io_curve io_profile_curve(const io_colour *colour)
{
    icc_response response;
    if (!profile_decides(colour) || !icc_measure(colour->icc, &response))
        return IO_CURVE_UNKNOWN;
    return is_straight(&response) ? IO_CURVE_STRAIGHT : IO_CURVE_BENT;
}

static bool has_usual_curve(const icc_response *response)
{
    icc_response usual;
    return measure_made(USUAL_PRIMARIES, USUAL_CURVE, &usual) &&
           curves_apart(response, &usual) <= LIKE_CURVE;
}

bool io_colours_agree(const io_colour *a, const io_colour *b)
{
    if (!io_colour_is_stated(a) && !io_colour_is_stated(b))
        return true;
    if (a->is_narrow != b->is_narrow || a->is_log != b->is_log)
        return false;
    if (profile_decides(a) && profile_decides(b) && g_bytes_equal(a->icc, b->icc))
        return true;
    icc_response first, second;
    if (!measure(a, &first) || !measure(b, &second))
        return has_cicp(a) && a->primaries == b->primaries && a->transfer == b->transfer;
    if (primaries_apart(&first.primaries, &second.primaries) > LIKE_PRIMARIES)
        return false;
    if (a->is_linear || b->is_linear) /* which gets sRGB's curve, and no other */
        return (a->is_linear && b->is_linear) || has_usual_curve(a->is_linear ? &second : &first) ||
               is_straight(a->is_linear ? &second : &first);
    if (first.curve[ICC_CURVE_POINTS - 1] == 0 || second.curve[ICC_CURVE_POINTS - 1] == 0)
        return a->transfer == b->transfer;
    return curves_apart(&first, &second) <= LIKE_CURVE / 2 ||
           (has_usual_curve(&first) && has_usual_curve(&second));
}

static const char *primaries_name(const io_chromaticities *xy)
{
    for (size_t i = 0; xy && i < G_N_ELEMENTS(known_primaries); i++)
        if (primaries_apart(xy, &known_primaries[i].xy) <= SAME_PRIMARIES)
            return known_primaries[i].name;
    return "custom";
}

static char *stated_name(const io_colour *colour)
{
    const char *primaries = primaries_name(stated_primaries(colour));
    int code = stated_transfer(colour);
    const struct known_transfer *known = find_transfer(code);
    if (colour->is_log)
        return g_strdup("Cineon log");
    if (code == IO_TRANSFER_SRGB && primaries == known_primaries[0].name)
        return g_strdup("sRGB");
    if (known)
        return g_strdup_printf("%s %s", primaries, known->name);
    return code ? g_strdup_printf("%s transfer %d", primaries, code)
                : g_strdup_printf("%s gamma %.2g", primaries, 1 / colour->gamma);
}

char *io_colour_name(const io_colour *colour)
{
    g_autofree char *name = profile_decides(colour) ? icc_name(colour->icc) : stated_name(colour);
    return g_strconcat(name ? name : "a nameless profile",
                       colour->is_narrow ? ", narrow range" : "", NULL);
}

/* Translating */

/* Unknown if they cannot be found. */
static io_chromaticities find_primaries(const io_colour *colour)
{
    icc_response response;
    if (!profile_decides(colour))
        return stated_primaries(colour) ? *stated_primaries(colour) : (io_chromaticities){0};
    if (!icc_measure(colour->icc, &response))
        return (io_chromaticities){0};
    const struct known_primaries *known = identify_primaries(&response);
    return known ? known->xy : response.primaries;
}

void io_colour_set_linear(io_colour *colour, bool is_linear)
{
    io_colour changed = {.chromaticities = find_primaries(colour), .is_linear = is_linear};
    if (primaries_apart(&changed.chromaticities, USUAL_PRIMARIES) <= SAME_PRIMARIES)
        changed.chromaticities = (io_chromaticities){0};
    else if (!is_linear)
        changed.transfer = IO_TRANSFER_SRGB;
    g_bytes_unref(colour->icc);
    *colour = changed;
}

void io_colour_inherit(io_colour *colour, const io_colour *beneath)
{
    if (io_colour_is_stated(colour))
        return;
    io_colour_assign(colour, beneath);
    if (colour->is_linear)
        io_colour_set_linear(colour, false);
}

/* A grey picture takes a grey profile only, and a colour one an RGB profile. */
static void fit_profile(io_colour *colour, bool is_grey)
{
    int channels = icc_channels(colour->icc);
    if (channels == (is_grey ? 1 : 3))
        return;
    g_autoptr(GBytes) other = g_steal_pointer(&colour->icc);
    if (channels > 0)
        colour->icc = icc_new_with_curve_of(is_grey ? NULL : USUAL_PRIMARIES, other);
}

GBytes *io_colour_profile(const io_colour *colour)
{
    if (profile_decides(colour) && !colour->is_log)
        return icc_channels(colour->icc) == 1 ? icc_new_with_curve_of(USUAL_PRIMARIES, colour->icc)
                                              : g_bytes_ref(colour->icc);
    icc_curve curve = stated_curve(colour);
    if (io_colour_passes_white(colour) || colour->is_linear)
        curve = (icc_curve){1};
    else if (curve.knee > 0)
        curve = *USUAL_CURVE;
    const io_chromaticities *primaries = stated_primaries(colour);
    return primaries && curve.exponent > 0 ? icc_new(primaries, &curve, "") : NULL;
}

static bool is_held_as_it_is(const io_colour *colour, unsigned kinds, const fsy_image *shape)
{
    if (has_cicp(colour))
        return (kinds & IO_TAG_CICP) || (colour->icc && (kinds & IO_TAG_ICC));
    if (colour->icc)
        return kinds & IO_TAG_ICC;
    if (colour->primaries || colour->transfer)
        return false;
    if (colour->is_linear)
        return shape->depth == FSY_F32 && !is_known(&colour->chromaticities);
    return (kinds & IO_TAG_GAMMA) && (kinds & IO_TAG_CHROMATICITIES);
}

/* A curve near sRGB's that has no code of its own is given that one. */
static bool say_as_cicp(io_colour *colour, const icc_response *response)
{
    const struct known_primaries *known = identify_primaries(response);
    int primaries = colour->primaries ? colour->primaries : known ? known->code : 0;
    int transfer = profile_decides(colour) ? 0 : stated_transfer(colour);
    transfer = transfer ? transfer : identify_transfer(response);
    transfer = !transfer && has_usual_curve(response) ? IO_TRANSFER_SRGB : transfer;
    if (primaries && transfer) {
        colour->primaries = primaries;
        colour->transfer = transfer;
    }
    return has_cicp(colour);
}

static bool say_as_profile(io_colour *colour, bool is_grey)
{
    icc_curve curve = stated_curve(colour);
    g_autofree char *name = stated_name(colour);
    if (curve.exponent > 0)
        colour->icc = icc_new(is_grey ? NULL : stated_primaries(colour), &curve, name);
    return colour->icc != NULL;
}

/* Fewer than 16 bits would band, so they are better converted. */
static bool say_as_view(io_colour *colour, unsigned kinds, const fsy_image *shape)
{
    g_clear_pointer(&colour->icc, g_bytes_unref);
    const io_chromaticities *primaries = stated_primaries(colour);
    if ((kinds & IO_TAG_ICC) && shape->depth != FSY_U8 && primaries)
        colour->icc = viewing_profile_new(colour, shape->channels < 3 ? NULL : primaries);
    return colour->icc || (colour->is_log && (kinds & IO_TAG_LOG));
}

bool io_colour_fit(io_colour *colour, unsigned kinds, const fsy_image *shape)
{
    if (!io_colour_is_stated(colour))
        return true;
    bool is_grey = shape->channels < 3;
    if (colour->is_log || (io_colour_is_hdr(colour) && !(kinds & IO_TAG_CICP)))
        return say_as_view(colour, kinds, shape);
    if (colour->is_narrow && (kinds & IO_TAG_CICP) && !colour->icc) { /* which only CICP can say */
        colour->primaries = colour->primaries ? colour->primaries : IO_PRIMARIES_BT709;
        colour->transfer = colour->transfer ? colour->transfer : IO_TRANSFER_BT709;
    }
    if (colour->icc && (kinds & IO_TAG_ICC)) {
        fit_profile(colour, is_grey);
        if (!colour->icc && !has_cicp(colour))
            return false;
    }
    if (is_held_as_it_is(colour, kinds, shape))
        return true;
    icc_response response;
    if (!measure(colour, &response))
        return false;
    /* More programs obey a profile than CICP, so a format that holds both gets both. */
    bool is_said = (kinds & IO_TAG_ICC) && say_as_profile(colour, is_grey);
    io_chromaticities primaries = find_primaries(colour);
    is_said |= (kinds & IO_TAG_CICP) && say_as_cicp(colour, &response);
    /* With whole numbers, primaries alone would claim sRGB's curve. */
    if (kinds & IO_TAG_CHROMATICITIES)
        colour->chromaticities =
            is_said || shape->depth == FSY_F32 ? primaries : (io_chromaticities){0};
    bool has_curve = colour->icc || colour->transfer || colour->gamma > 0 || colour->is_srgb;
    return is_said || ((colour->is_linear || !has_curve) && (kinds & IO_TAG_CHROMATICITIES));
}
