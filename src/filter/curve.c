/* The curve of base/curve.h, on the device. */
#include "filter/filter.h"

static gpu_texture *run_curve(gpu *gpu, gpu_pass pass, transfer_curve curve, int channels)
{
    const gpu_texture *source = pass.inputs[0].texture;
    int alpha = curve.is_linear || curve.divides ? filter_alpha_of(channels) : FILTER_NO_ALPHA;
    const gpu_uniform uniforms[] = {
        {"is_linear", {curve.is_linear}},
        {"knee", {curve.knee}},
        {"shoulder", {curve.shoulder}},
        {"alpha", {alpha}},
        {"divides", {curve.divides && alpha != FILTER_NO_ALPHA}},
        {"channels", {channels}},
    };
    for (int i = 0; i < COUNT_OF(uniforms); i++)
        pass.uniforms[i] = uniforms[i];
    pass.target = gpu_acquire_like(gpu, pass.label, source, gpu_format_for(FSY_F32, channels));
    gpu_run(gpu, &pass);
    return pass.target;
}

gpu_texture *filter_encode(gpu *gpu, const gpu_texture *source, int channels, transfer_curve curve)
{
    gpu_pass pass = {"filter/encode", .label = "on the curve", .inputs = {{"source", source}}};
    return run_curve(gpu, pass, curve, channels);
}

gpu_texture *filter_decode(gpu *gpu, const gpu_texture *source, int channels, transfer_curve curve,
                           const gpu_texture *given)
{
    gpu_texture *encoded = given ? filter_encode(gpu, given, channels, curve) : NULL;
    gpu_pass pass = {"filter/decode", given ? "#define RESTORE" : NULL, "off the curve",
                     .inputs = {{"source", source}, {"given", given}, {"encoded", encoded}}};
    gpu_texture *decoded = run_curve(gpu, pass, curve, channels);
    gpu_release(gpu, &encoded);
    return decoded;
}

gpu_texture *filter_upload_encoded(gpu *gpu, const char *label, const fsy_image *image,
                                   transfer_curve curve)
{
    gpu_texture *stored = gpu_upload(gpu, label, image, 0);
    if (image->depth != FSY_F32)
        return stored;
    gpu_texture *encoded = filter_encode(gpu, stored, image->channels, curve);
    gpu_release(gpu, &stored);
    return encoded;
}
