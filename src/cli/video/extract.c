#include "cli/video/extract.h"

#include "cli/cancel.h"
#include "cli/report.h"
#include "cli/video/destination.h"
#include "cli/video/reader.h"
#include "cli/video/words.h"
#include "cli/video/writer.h"
#include "io/file.h"
#include "io/image.h"
#include "io/pattern.h"

typedef struct extraction {
    const destination *destination;
    writer *writer;
    range wanted;
    int start_number, last_seen;
} extraction;

static bool save_frame(void *user, int index, const fsy_image *image, GError **error)
{
    extraction *self = user;
    int frame = self->last_seen = self->start_number + index;
    if (frame < self->wanted.first)
        return cancel_check(error);
    g_autofree char *path = destination_path(self->destination, NULL, frame);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return io_fail(error, "%s exists, and may be painted; remove it or use another folder",
                       path);
    return cancel_check(error) &&
           writer_put(self->writer, &(outgoing){frame, path, .image = *image}, error);
}

static bool check_paths(const video_request *request, destination *destination, GError **error)
{
    if (!g_file_test(request->frames, G_FILE_TEST_IS_REGULAR) ||
        io_has_image_extension(request->frames))
        return io_fail(error, "-extract: %s is not a movie file", request->frames);
    return destination_init(destination, request->extract, error) &&
           (!destination->movie || io_fail(error, "-extract: give a folder or a pattern"));
}

bool extract_frames(const video_request *request, GError **error)
{
    g_auto(destination) destination = {0};
    movie_format format;
    if (!check_paths(request, &destination, error) ||
        !movie_probe(request->frames, &format, error) || !io_make_folder(destination.folder, error))
        return false;

    g_autoptr(writer) writer = writer_new(&(writer_setup){
        destination.format, frames_at_once(format.shape.width, format.shape.height)});
    int start = MAX(request->start_number, 0);
    range wanted = request->range.given ? request->range : (range){false, start, MAX_FRAME_NUMBER};
    if (wanted.first < start)
        return io_fail(error, "-range: the movie starts at frame %d", start);
    extraction extraction = {&destination, writer, wanted, start, start - 1};
    g_autofree char *warning = NULL;
    if (!movie_decode(request->frames, &format, wanted.last - start + 1, save_frame, &extraction,
                      &warning, error) ||
        !writer_flush(writer, error))
        return false;
    if (warning)
        report_note("%s", warning);
    if (wanted.given && extraction.last_seen < wanted.last)
        return io_fail(error, "-range: the movie ends at frame %d", extraction.last_seen);
    report_note("saved %s in %s", say_frames(wanted.first, extraction.last_seen).text,
                destination.folder);
    return true;
}
