#include "cli/commands/video/extract.h"

#include "cli/clip/input/reader.h"
#include "cli/clip/output/destination.h"
#include "cli/clip/output/writer.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/base/file.h"
#include "io/frames/pattern.h"
#include "io/image/image.h"

static bool save_frame(writer *writer, const destination *destination, int frame,
                       const fsy_image *image, const io_tags *tags, GError **error)
{
    g_autofree char *path = destination_path(destination, NULL, frame);
    return writer_put_copy(writer, &(outgoing){frame, path, .image = *image, .tags = *tags}, error);
}

/* Without -range, `wanted` then ends where the movie does. */
static bool save_frames(movie_decoder *decoder, const movie_format *format, writer *writer,
                        const destination *destination, int start, range *wanted, GError **error)
{
    for (int frame = start; frame <= wanted->last; frame++) {
        const fsy_image *image = movie_decoder_next(decoder);
        if (!image) {
            g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
            wanted->last = frame - 1;
            bool is_whole = movie_decoder_finish(decoder, notes, error);
            pass_on_notes(notes);
            return is_whole && (!wanted->given ||
                                io_fail(error, "-range: the movie ends at frame %d", frame - 1));
        }
        g_auto(io_tags) tags = footage_movie_tags(format, frame - start);
        if (!cancel_check(error) || (frame >= wanted->first &&
                                     !save_frame(writer, destination, frame, image, &tags, error)))
            return false;
    }
    return true;
}

static bool check_paths(const clip_request *request, destination *destination, GError **error)
{
    if (!g_file_test(request->frames, G_FILE_TEST_IS_REGULAR) ||
        (io_has_image_extension(request->frames) && !io_is_animation(request->frames)))
        return io_fail(
            error, "-extract: %s is not a movie file; `fragsynth keys` saves frames of any footage",
            request->frames);
    return destination_init(destination, request->extract, error) &&
           (!destination->movie || io_fail(error, "-extract: give a folder or a pattern"));
}

bool extract_frames(const clip_request *request, GError **error)
{
    int start = MAX(request->start_number, 0);
    range wanted = request->range.given ? request->range : (range){false, start, MAX_FRAME_NUMBER};
    if (wanted.first < start)
        return io_fail(error, "-range: the movie starts at frame %d", start);
    g_auto(destination) destination = {0};
    movie_format format;
    if (!check_paths(request, &destination, error))
        return false;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(movie_decoder) decoder = movie_open(request->frames, &format, notes, error);
    if (!decoder)
        return false;
    pass_on_notes(notes);
    if (request->dry_run)
        return true;
    if (!io_make_folder(destination.folder, error))
        return false;

    g_autoptr(overwrite_rule) rule =
        overwrite_rule_new(OVERWRITE_FOR_PAINTING, request->job->run->overwrite);
    overwrite_add_input(rule, request->frames);
    g_autoptr(writer) writer = writer_new(&(writer_setup){
        destination.format, frames_at_once(format.shape.width, format.shape.height),
        .light = {.is_picture = true, .is_displayed = io_has_display_curve(&format.tags.colour)},
        .floats = request->job->run->floats, .name = request->extract, .rule = rule});
    if (!save_frames(decoder, &format, writer, &destination, start, &wanted, error) ||
        !writer_flush(writer, error))
        return false;
    json_object_set_new(request->job->facts, "frames", json_integer(range_length(wanted)));
    report_note("saved %s in %s", say_frames(wanted.first, wanted.last).text, destination.folder);
    return true;
}
