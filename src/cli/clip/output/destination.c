#include "cli/clip/output/destination.h"

#include "io/base/file.h"
#include "io/base/path.h"
#include "io/frames/mark.h"
#include "io/frames/pattern.h"
#include "io/frames/sequence.h"
#include "io/image/image.h"

#include <glib/gstdio.h>
#include <string.h>

#define NUMBERED_NAME "%05d.png"
#define MOVIE_FOLDER_SUFFIX ".frames"

static bool init_movie(destination *destination, const char *output, GError **error)
{
    /* Beside the file that a link leads to, since the finished movie gets there by renaming. */
    g_autofree char *file =
        g_file_test(output, G_FILE_TEST_IS_SYMLINK) ? io_real_path(output) : g_strdup(output);
    destination->movie = g_strdup(output);
    destination->folder = g_strconcat(file, MOVIE_FOLDER_SUFFIX, NULL);
    destination->pattern = g_strdup(NUMBERED_NAME);
    return movie_check_extension(output, MOVIE_USUAL_CODEC, error);
}

bool destination_init(destination *destination, const char *output, GError **error)
{
    *destination = (struct destination){.format = &io_png};
    g_autofree char *name = g_path_get_basename(output);
    bool is_folder =
        G_IS_DIR_SEPARATOR(output[strlen(output) - 1]) || g_file_test(output, G_FILE_TEST_IS_DIR);
    if (!is_folder && movie_has_extension(name))
        return init_movie(destination, output, error);
    if (!is_folder && pattern_has_number(name)) {
        destination->folder = g_path_get_dirname(output);
        destination->pattern = g_steal_pointer(&name);
        destination->format = io_output_format(output, error);
        return destination->format != NULL;
    }
    if (!is_folder && (io_has_image_extension(name) || sequence_is_foreign(name) ||
                       g_file_test(output, G_FILE_TEST_EXISTS)))
        return io_fail(error,
                       "%s: one file cannot hold the frames; give a folder, a pattern such as "
                       "out/%%04d.png, or a movie",
                       output);
    destination->folder = g_strdup(output);
    return true;
}

void destination_suit(destination *destination, const footage *source)
{
    /* Each of these formats can hold all the values that the later ones can. */
    static const io_format *const masters[] = {&io_exr, &io_tiff, &io_dpx};
    const sequence *files = source && !destination->pattern ? footage_files(source) : NULL;
    for (size_t i = 0; files && i < G_N_ELEMENTS(masters) && destination->format != masters[i];
         i++) {
        for (guint at = 0; at < files->files->len; at++) {
            if (io_named_format(g_array_index(files->files, numbered_file, at).path) ==
                masters[i]) {
                destination->format = masters[i];
                return;
            }
        }
    }
}

void destination_set_format(destination *destination, const io_format *format)
{
    g_autofree char *stem = destination->pattern;
    *strrchr(stem, '.') = '\0';
    destination->pattern = g_strjoin(".", stem, format->extensions[0], NULL);
    destination->format = format;
}

void destination_clear(destination *destination)
{
    g_free(destination->movie);
    g_free(destination->folder);
    g_free(destination->pattern);
}

static char *own_name(const footage *frames, int frame, const io_format *format)
{
    g_autofree char *file =
        frames && footage_files(frames)
            ? path_split_layer(sequence_path(footage_files(frames), frame), NULL)
            : pattern_expand(NUMBERED_NAME, frame);
    g_autofree char *name = g_path_get_basename(file);
    char *dot = strrchr(name, '.');
    if (dot && !g_ascii_isdigit(dot[1]))
        *dot = '\0';
    return g_strjoin(".", name, format->extensions[0], NULL);
}

char *destination_path(const destination *destination, const footage *frames, int frame)
{
    g_autofree char *name = destination->pattern ? pattern_expand(destination->pattern, frame)
                                                 : own_name(frames, frame, destination->format);
    return g_build_filename(destination->folder, name, NULL);
}

void destination_remove_frames(const destination *destination, range frames)
{
    for (int frame = frames.first; frame <= frames.last; frame++) {
        g_autofree char *path = destination_path(destination, NULL, frame);
        if (mark_find_origin(path, destination->format) == FRAME_OURS)
            g_unlink(path);
    }
}
