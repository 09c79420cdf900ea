#include "still/curve.h"

#include "base/hash.h"
#include "base/image.h"

static transfer_curve style_curve(const fsy_job *job)
{
    return curve_undivided(curve_for_mixing(job->light));
}

static fsy_status encode_guide(fsy_job *job, int index, encoded_job *encoded)
{
    fsy_guide *guide = &encoded->guides[index];
    fsy_light light = job->guide_lights ? job->guide_lights[index] : 0;
    transfer_curve curve = curve_undivided(curve_for_mixing(light));
    *guide = job->guides[index];
    if (job->source_id != 0)
        job->source_id = hash_bytes(job->source_id, &light, sizeof light);
    fsy_status status = curve_encode(&guide->source, curve, &encoded->sources[index]);
    return status == FSY_OK ? curve_encode(&guide->target, curve, &encoded->targets[index])
                            : status;
}

fsy_status encode_job(fsy_job *job, const fsy_image *result, encoded_job *encoded)
{
    encoded->range =
        value_range_widened(value_range_widened(UNIT_RANGE, &job->style), &job->initial);
    if (job->source_id != 0)
        job->source_id = hash_bytes(job->source_id, &job->light, sizeof job->light);
    fsy_status status = curve_encode(&job->style, style_curve(job), &encoded->style);
    if (status == FSY_OK)
        status = curve_encode(&job->initial, style_curve(job), &encoded->initial);
    for (int i = 0; status == FSY_OK && i < job->guide_count; i++)
        status = encode_guide(job, i, encoded);
    job->guides = encoded->guides;
    fsy_image *initial = &encoded->initial.given;
    if (status == FSY_OK && encoded->initial.encoded.pixels && initial->pixels == result->pixels) {
        status = image_crop(initial, image_rect(initial), &encoded->saved_initial);
        *initial = encoded->saved_initial;
    }
    return status;
}

void decode_result(const fsy_job *job, const encoded_job *encoded, fsy_image *result)
{
    curve_decode(result, style_curve(job), encoded->range, &encoded->initial);
}

void encoded_job_free(encoded_job *encoded)
{
    fsy_image_free(&encoded->style.encoded);
    fsy_image_free(&encoded->initial.encoded);
    fsy_image_free(&encoded->saved_initial);
    for (int i = 0; i < FSY_MAX_GUIDE_CHANNELS; i++) {
        fsy_image_free(&encoded->sources[i].encoded);
        fsy_image_free(&encoded->targets[i].encoded);
    }
}
