/* The calls that describe a method and check its inputs. */
#include "base/curve.h"
#include "base/image.h"
#include "base/status.h"
#include "video/methods.h"

#include <math.h>
#include <stdlib.h>

#define MOST_STRETCH 0.06    /* image models round sides to 8 or even 64 pixels: 540 becomes 512 */
#define BRIGHTEST_LABEL 0.2f /* of white; a matte of smoke or glass is brighter somewhere */

fsy_method_facts fsy_method_info(fsy_method method, const fsy_video_params *params)
{
    const fsy_video_params usual = fsy_default_video_params();
    const clip_method *known = video_method(method);
    return known ? clip_facts(known, params ? params : &usual) : (fsy_method_facts){0};
}

const char *fsy_method_revision(fsy_method method, int age)
{
    const clip_method *known = video_method(method);
    return known && age >= 0 && age < CLIP_MAX_REVISIONS ? known->revisions[age] : NULL;
}

int fsy_method_look_ahead(fsy_method method, int age)
{
    return fsy_method_revision(method, age) ? video_method(method)->look_ahead[age] : 0;
}

fsy_status fsy_check_aspect(const fsy_image *image, int width, int height, double *stretch)
{
    if (!image || min_int(min_int(image->width, image->height), min_int(width, height)) < 1)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_check_aspect needs two sizes");
    double ratio = (double)image->width * height / image->height / width;
    double change = fmax(ratio, 1 / ratio) - 1;
    double skew = fabs((double)image->width * height - (double)image->height * width);
    if (stretch)
        *stretch = change;
    /* The first bound is that of rounding each side to a whole pixel. */
    if (skew <= fmax((double)image->width + image->height, (double)width + height) ||
        change <= MOST_STRETCH)
        return FSY_OK;
    return status_fail(FSY_BAD_ARGUMENT, "the aspect differs, so resizing would not line them up");
}

int fsy_channels_for_both(int a, int b)
{
    bool has_alpha = (a > 0 && a % 2 == 0) || (b > 0 && b % 2 == 0);
    return (max_int(a, b) >= 3 ? 3 : 1) + has_alpha;
}

static fsy_status begin(fsy_input_check *check, const char *name)
{
    if (!check || !name || !video_method(check->method))
        return status_fail(FSY_BAD_ARGUMENT, "a check of inputs needs a name and a known method");
    check->note[0] = '\0';
    return FSY_OK;
}

static fsy_status check_lit(const fsy_lit_image *picture, const char *name)
{
    if (!picture)
        return status_fail(FSY_BAD_ARGUMENT, "%s is missing", name);
    fsy_status status = image_check_picture(&picture->image, name);
    return status == FSY_OK ? light_check(picture->light) : status;
}

fsy_status fsy_check_key(fsy_input_check *check, const char *name, int number,
                         const fsy_lit_image *key, const fsy_lit_image *frame)
{
    fsy_status status = begin(check, name);
    if (status == FSY_OK)
        status = check_lit(key, name);
    if (status == FSY_OK && frame)
        status = check_lit(frame, "the key's frame");
    const clip_method *method = status == FSY_OK ? video_method(check->method) : NULL;
    if (method && check->is_traced && !method->facts.masks_are_holes)
        method = video_method(FSY_METHOD_ROTO);
    if (!method || !method->check_key)
        return status;
    return method->check_key(check, &(clip_given_key){name, number, key, frame});
}

fsy_status fsy_check_strokes(const char *name, const fsy_image *strokes)
{
    if (!name || !strokes)
        return status_fail(FSY_BAD_ARGUMENT, "a check of strokes needs a name and a picture");
    fsy_status status = image_check_picture(strokes, name);
    return status == FSY_OK ? clip_check_strokes(strokes, name) : status;
}

/* Nearly any mask fails on its first row, which spares reading the rest. */
static bool is_full(const fsy_image *mask)
{
    fsy_image row = *mask;
    row.height = 1;
    return (mask->channels > 1 || fsy_mask_share(&row) == 1) && fsy_mask_share(mask) == 1;
}

fsy_status fsy_check_mask(fsy_input_check *check, const char *name, const fsy_image *mask)
{
    fsy_status status = begin(check, name);
    if (status == FSY_OK)
        status = check_lit(mask ? &(fsy_lit_image){*mask} : NULL, name);
    if (status != FSY_OK || !mask)
        return status;
    check->has_white_mask = check->has_white_mask || fsy_mask_share(mask) > 0;
    size_t count = (size_t)mask->width * (size_t)mask->height * (size_t)mask->channels;
    for (size_t i = 0; !check->has_white_mask && i < count; i++)
        check->brightest_mask = fmaxf(check->brightest_mask, fsy_image_get(mask, i));
    if (!video_method(check->method)->facts.masks_are_holes || check->is_traced || !is_full(mask))
        return FSY_OK;
    return status_fail(FSY_BAD_ARGUMENT,
                       "%s covers the whole frame; paint only what to remove, white on black",
                       name);
}

fsy_status fsy_check_all_masks(fsy_input_check *check, const char *name, bool is_whole_clip,
                               bool must_mark)
{
    fsy_status status = begin(check, name);
    if (status != FSY_OK || check->has_white_mask)
        return status;
    /* In a part of a clip, faint values may be all that is left of a subject that fades. */
    if (is_whole_clip && check->brightest_mask > 0 && check->brightest_mask < BRIGHTEST_LABEL)
        return status_fail(FSY_BAD_ARGUMENT,
                           "%s: the masks are nearly black, as labels such as 0 and 1 are, so they "
                           "would mark nothing; save them white on black",
                           name);
    if (must_mark)
        return status_fail(FSY_BAD_ARGUMENT,
                           "%s: every mask is empty; paint what to remove, white on black", name);
    return clip_note(
        check, "%s: no mask has any white, so they show no subject; paint it white on black", name);
}
