#include "io/image/icc.h"

#include <lcms2.h>
#include <math.h>
#include <string.h>

#define NAME_CAPACITY 80
#define CURVE_WITH_KNEE 4 /* the type of a parametric curve */

typedef void profile;

static void close_profile(profile *opened)
{
    cmsCloseProfile(opened);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(profile, close_profile)

static profile *open_profile(GBytes *icc)
{
    return cmsOpenProfileFromMem(g_bytes_get_data(icc, NULL),
                                 (cmsUInt32Number)g_bytes_get_size(icc));
}

static int channels_of(profile *opened)
{
    cmsColorSpaceSignature space = cmsGetColorSpace(opened);
    return space == cmsSigGrayData ? 1 : space == cmsSigRgbData ? 3 : 0;
}

int icc_channels(GBytes *icc)
{
    g_autoptr(profile) opened = open_profile(icc);
    return opened ? channels_of(opened) : 0;
}

static void find_chromaticity(cmsHTRANSFORM transform, const double rgb[3], double xy[2])
{
    cmsCIEXYZ light;
    cmsDoTransform(transform, rgb, &light, 1);
    double sum = MAX(light.X + light.Y + light.Z, 1e-9);
    xy[0] = light.X / sum;
    xy[1] = light.Y / sum;
}

bool icc_measure(GBytes *icc, icc_response *response)
{
    g_autoptr(profile) opened = open_profile(icc);
    g_autoptr(profile) xyz = cmsCreateXYZProfile();
    int channels = opened && xyz ? channels_of(opened) : 0;
    cmsHTRANSFORM transform =
        channels == 0
            ? NULL
            : cmsCreateTransform(opened, channels == 1 ? TYPE_GRAY_DBL : TYPE_RGB_DBL, xyz,
                                 TYPE_XYZ_DBL, INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
    *response = (icc_response){0};
    if (!transform)
        return false;
    if (channels == 3) {
        find_chromaticity(transform, (double[]){1, 0, 0}, response->primaries.red);
        find_chromaticity(transform, (double[]){0, 1, 0}, response->primaries.green);
        find_chromaticity(transform, (double[]){0, 0, 1}, response->primaries.blue);
        find_chromaticity(transform, (double[]){1, 1, 1}, response->primaries.white);
    }
    for (int i = 0; i < ICC_CURVE_POINTS; i++) {
        double grey = (i + 1.0) / (ICC_CURVE_POINTS + 1);
        cmsCIEXYZ light;
        cmsDoTransform(transform, (double[]){grey, grey, grey}, &light, 1);
        response->curve[i] = light.Y;
    }
    cmsDeleteTransform(transform);
    return true;
}

char *icc_name(GBytes *icc)
{
    g_autoptr(profile) opened = open_profile(icc);
    char name[NAME_CAPACITY] = "";
    if (opened)
        cmsGetProfileInfoASCII(opened, cmsInfoDescription, "en", "US", name, sizeof name - 1);
    for (char *letter = name; *letter; letter++)
        if (!g_ascii_isprint(*letter))
            *letter = ' ';
    return *g_strstrip(name) ? g_strdup(name) : NULL;
}

static GBytes *save(profile *made, const char *name)
{
    cmsMLU *text = cmsMLUalloc(NULL, 1);
    cmsUInt32Number size = 0;
    bool is_named = text && cmsMLUsetASCII(text, "en", "US", name) &&
                    cmsWriteTag(made, cmsSigProfileDescriptionTag, text);
    cmsMLUfree(text);
    if (!is_named || !cmsSaveProfileToMem(made, NULL, &size))
        return NULL;
    g_autofree uint8_t *bytes = g_malloc0(size);
    if (!cmsSaveProfileToMem(made, bytes, &size))
        return NULL;
    static const uint8_t fixed_date[] = {2000 >> 8, 2000 & 255, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0};
    memcpy(bytes + offsetof(cmsICCHeader, date), fixed_date, sizeof fixed_date);
    return g_bytes_new_take(g_steal_pointer(&bytes), size);
}

static cmsCIExyY point(const double xy[2])
{
    return (cmsCIExyY){xy[0], xy[1], 1};
}

static GBytes *make(const io_chromaticities *primaries, cmsToneCurve *curve, const char *name)
{
    g_autoptr(profile) made = NULL;
    if (primaries) {
        cmsCIExyY white = point(primaries->white);
        cmsCIExyYTRIPLE corners = {point(primaries->red), point(primaries->green),
                                   point(primaries->blue)};
        made = cmsCreateRGBProfile(&white, &corners, (cmsToneCurve *[]){curve, curve, curve});
    } else {
        made = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    }
    return made ? save(made, name) : NULL;
}

GBytes *icc_new(const io_chromaticities *primaries, const icc_curve *curve, const char *name)
{
    double terms[] = {curve->exponent, curve->a, curve->b, curve->slope, curve->knee};
    cmsToneCurve *built = curve->knee > 0
                              ? cmsBuildParametricToneCurve(NULL, CURVE_WITH_KNEE, terms)
                              : cmsBuildGamma(NULL, curve->exponent);
    GBytes *icc = built ? make(primaries, built, name) : NULL;
    cmsFreeToneCurve(built);
    return icc;
}

GBytes *icc_new_with_table(const io_chromaticities *primaries, const float *table, size_t count,
                           const char *name)
{
    g_autofree uint16_t *values = g_new(uint16_t, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (uint16_t)lrintf(CLAMP(table[i], 0, 1) * UINT16_MAX);
    cmsToneCurve *built = cmsBuildTabulatedToneCurve16(NULL, (cmsUInt32Number)count, values);
    GBytes *icc = built ? make(primaries, built, name) : NULL;
    cmsFreeToneCurve(built);
    return icc;
}

GBytes *icc_new_with_curve_of(const io_chromaticities *primaries, GBytes *icc)
{
    g_autoptr(profile) opened = open_profile(icc);
    if (!opened)
        return NULL;
    cmsToneCurve *curve =
        cmsReadTag(opened, channels_of(opened) == 1 ? cmsSigGrayTRCTag : cmsSigGreenTRCTag);
    g_autofree char *own = icc_name(icc);
    g_autofree char *name = g_strdup_printf("%s with the curve of %s", primaries ? "RGB" : "Grey",
                                            own ? own : "another profile");
    return curve ? make(primaries, curve, name) : NULL;
}

icc_transform *icc_transform_new(GBytes *from, GBytes *to)
{
    g_autoptr(profile) source = open_profile(from), target = open_profile(to);
    return source && target ? cmsCreateTransform(source, TYPE_RGB_FLT, target, TYPE_RGB_FLT,
                                                 INTENT_RELATIVE_COLORIMETRIC, 0)
                            : NULL;
}

icc_transform *icc_ink_transform_new(GBytes *from)
{
    g_autoptr(profile) source = open_profile(from), target = cmsCreate_sRGBProfile();
    return source && target
               ? cmsCreateTransform(source, TYPE_CMYK_16, target, TYPE_RGB_16, INTENT_PERCEPTUAL, 0)
               : NULL;
}

void icc_transform_free(icc_transform *transform)
{
    cmsDeleteTransform(transform);
}

void icc_transform_apply(icc_transform *transform, const void *from, void *to, size_t count)
{
    cmsDoTransform(transform, from, to, (cmsUInt32Number)count);
}
