#include "cli/clip/passes.h"

#include "cli/clip/input/reader.h"
#include "io/frames/mark.h"
#include "io/image/fingerprint.h"
#include "io/image/image.h"

static bool has_channels(const io_format *format, int channels)
{
    return format->channels == IO_ANY_CHANNELS || format->channels & IO_SET(channels);
}

static bool check_format(const pass_output *output, const char *path, GError **error)
{
    const io_format *format = output->destination.format;
    bool is_deep = format->depths & (IO_SET(FSY_U16) | IO_SET(FSY_F32));
    if (output->destination.movie)
        return io_fail(error, "%s: a pass cannot be a movie; give a folder or a pattern", path);
    if (output->pass == FSY_PASS_STMAP && !(is_deep && has_channels(format, 3)))
        return io_fail(error,
                       "%s: an stmap needs colour of 16 bits or floats, which %s lacks; use .png, "
                       ".exr or .pfm",
                       path, format->name);
    if (output->pass == FSY_PASS_LAYER && !has_channels(format, 4))
        return io_fail(error, "%s: a layer needs alpha, which %s lacks; use .png", path,
                       format->name);
    return true;
}

bool passes_init(pass_outputs *passes, const clip_request *request, GError **error)
{
    passes->frames = request->pass_range;
    for (fsy_pass pass = 0; pass < FSY_MAX_PASSES; pass++) {
        const char *path = request->pass_paths[pass];
        if (!path)
            continue;
        pass_output *output = &passes->each[passes->count++];
        output->pass = pass;
        if (!destination_init(&output->destination, path, error) ||
            !check_format(output, path, error))
            return io_prefix_error(error, "-pass");
    }
    return true;
}

void passes_clear(pass_outputs *passes)
{
    for (int i = 0; i < passes->count; i++) {
        writer_free(passes->each[i].writer);
        destination_clear(&passes->each[i].destination);
    }
}

char *pass_path(const pass_output *output, const clip_inputs *clip, int frame)
{
    return destination_path(&output->destination, clip->inputs[INPUT_FRAMES].footage, frame);
}

bool passes_are_done(const pass_outputs *passes, const clip_inputs *clip, int frame,
                     uint64_t fingerprint)
{
    if (!passes_have(passes, frame))
        return true;
    for (const pass_output *at = passes->each; at < passes->each + passes->count; at++) {
        g_autofree char *path = pass_path(at, clip, frame);
        if (!mark_is_current(path, at->destination.format,
                             fingerprint_number(fingerprint, at->pass)))
            return false;
    }
    return true;
}

bool passes_put(pass_outputs *passes, const clip_inputs *clip, fsy_render *render,
                const fsy_frame *frame, uint64_t fingerprint, GError **error)
{
    if (!passes_have(passes, frame->number))
        return true;
    for (pass_output *at = passes->each; at < passes->each + passes->count; at++) {
        input_id like = inputs_like(clip);
        const fsy_image *image = &frame->passes[at->pass];
        if (!at->writer)
            at->writer = writer_new(&(writer_setup){
                .format = at->destination.format,
                .threads = frames_at_once(image->width, image->height),
                .tags = {clip, at->pass != FSY_PASS_LAYER ? TAGS_OF_DATA
                               : like == INPUT_KEYS       ? TAGS_OF_KEYS
                                                          : TAGS_OF_FRAMES},
                .light = at->pass == FSY_PASS_LAYER ? clip->inputs[like].light : (io_light){0},
                .floats = clip->floats,
                .name = at->destination.folder,
                .rule = passes->rule,
            });
        g_autofree char *path = pass_path(at, clip, frame->number);
        outgoing file = {frame->number, path, fingerprint_number(fingerprint, at->pass),
                         fsy_render_take(render, image)};
        if (!writer_put(at->writer, &file, error))
            return false;
    }
    return true;
}

bool passes_flush(pass_outputs *passes, GError **error)
{
    for (int i = 0; i < passes->count; i++)
        if (passes->each[i].writer && !writer_flush(passes->each[i].writer, error))
            return false;
    return true;
}
