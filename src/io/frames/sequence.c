#include "io/frames/sequence.h"

#include "io/base/path.h"
#include "io/base/system.h"
#include "io/frames/numbering.h"
#include "io/frames/pattern.h"
#include "io/image/image.h"

#include <string.h>

/* Pictures that we cannot read. Unlike other stray files, one of these may be meant as a frame. */
static const char *const foreign_extensions[] = {
    "cin", "hdr", "jxl", "kra", "psb", "xcf", NULL,
};

/* People keep a working file or a master beside its export, under the same name. Of files with one
 * number, that of the highest rank is the frame. In footage, though, the masters are the frames,
 * and the others are previews. */
typedef enum rank {
    OF_ANOTHER_KIND,
    PHOTO_OR_GIF,
    WORKING_FILE,
    MASTER,
    EXPORT,
    MASTER_OF_FOOTAGE
} rank;

/* What to look for. */
typedef struct wanted {
    sequence_kind kind;
    const char *layer; /* or NULL */
    bool prefers_masters;
    const numbering *numbering; /* of the folder, or NULL */
} wanted;

static void clear_file(void *file)
{
    g_free(((numbered_file *)file)->path);
}

sequence *sequence_new(void)
{
    sequence *self = g_rc_box_new(sequence);
    self->files = g_array_new(FALSE, FALSE, sizeof(numbered_file));
    g_array_set_clear_func(self->files, clear_file);
    self->notes = g_ptr_array_new_with_free_func(g_free);
    self->folders = g_ptr_array_new_with_free_func(g_free);
    return self;
}

sequence *sequence_share(sequence *sequence)
{
    return g_rc_box_acquire(sequence);
}

static void clear_sequence(void *self)
{
    g_array_unref(((sequence *)self)->files);
    g_ptr_array_unref(((sequence *)self)->notes);
    g_ptr_array_unref(((sequence *)self)->folders);
}

void sequence_free(sequence *sequence)
{
    if (sequence)
        g_rc_box_release_full(sequence, clear_sequence);
}

guint sequence_search(const sequence *sequence, int number)
{
    guint low = 0, high = sequence->files->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (sequence_number(sequence, middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *sequence_path(const sequence *sequence, int number)
{
    guint index = sequence_search(sequence, number);
    if (index == sequence->files->len || sequence_number(sequence, index) != number)
        return NULL;
    return g_array_index(sequence->files, numbered_file, index).path;
}

bool sequence_add(sequence *sequence, int number, const char *path, GError **error)
{
    const char *twin = sequence_path(sequence, number);
    if (twin)
        return io_fail(error,
                       "%s and %s both have the number %d; remove one, or choose files with a "
                       "pattern such as name_%%04d.png",
                       twin, path, number);
    numbered_file file = {number, g_strdup(path)};
    g_array_insert_val(sequence->files, sequence_search(sequence, number), file);
    return true;
}

static char *lower_extension(const char *name)
{
    const char *extension = io_extension(name);
    return g_ascii_strdown(extension ? extension : "", -1);
}

static rank rank_of(const char *name, wanted wanted)
{
    const io_format *format = io_named_format(name);
    rank master = wanted.prefers_masters ? MASTER_OF_FOOTAGE : MASTER;
    if (format == &io_exr)
        return master;
    if (wanted.layer)
        return OF_ANOTHER_KIND;
    if (wanted.kind != SEQUENCE_OF_IMAGES) {
        g_autofree char *extension = lower_extension(name);
        return g_str_equal(extension, "flo") ? EXPORT : OF_ANOTHER_KIND;
    }
    if (format == &io_tiff || format == &io_dpx)
        return master;
    if (format == &io_webp)
        return MASTER;
    if (format == &io_heic || format == &io_avif || format == &io_gif)
        return PHOTO_OR_GIF;
    return format == &io_psd ? WORKING_FILE : format ? EXPORT : OF_ANOTHER_KIND;
}

static bool add_file(sequence *sequence, int number, const char *file, wanted wanted,
                     GError **error)
{
    g_autofree char *path = g_strjoin(":", file, wanted.layer, NULL);
    return sequence_add(sequence, number, path, error);
}

/* Shorter names first, which is nearly the order of their numbers: insertion then moves little. */
static int compare_names(const void *first, const void *second)
{
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

static GPtrArray *visible_names(const char *folder, GError **error)
{
    g_autoptr(system_listing) dir = system_list(folder, error);
    if (!dir)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = system_next_name(dir));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static bool add_by_name(sequence *sequence, const char *path, wanted wanted, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    int number;
    switch (number_in_name(name, wanted.numbering, &number)) {
    case NAME_NUMBER_TOO_LARGE:
        return io_fail(error,
                       "%s: the last number in its name is too large for a frame; " NAMING_ADVICE,
                       path);
    case NAME_IS_AMBIGUOUS:
        return io_fail(
            error,
            "%s: either of the last two numbers in its name could be the frame's; " NAMING_ADVICE,
            path);
    case NAME_HAS_NO_NUMBER:
        g_ptr_array_add(sequence->notes, g_strdup_printf("%s has no number in its name", path));
        return true;
    default:
        return add_file(sequence, number, path, wanted, error);
    }
}

bool sequence_is_foreign(const char *name)
{
    g_autofree char *extension = lower_extension(name);
    return g_strv_contains(foreign_extensions, extension);
}

static void note_if_foreign(sequence *sequence, const char *folder, const char *name)
{
    int number;
    if (!sequence_is_foreign(name) || number_in_name(name, NULL, &number) != NAME_HAS_NUMBER ||
        sequence_path(sequence, number))
        return;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_ptr_array_add(sequence->notes,
                    g_strdup_printf("%s is in a format that is not read; save it as PNG", path));
}

/* The file of a higher rank in the same folder that has this one's number, or NULL. */
static const char *outranking(const sequence *sequence, const char *path, wanted wanted)
{
    g_autofree char *name = g_path_get_basename(path), *folder = g_path_get_dirname(path);
    int number;
    const char *twin = number_in_name(name, wanted.numbering, &number) == NAME_HAS_NUMBER
                           ? sequence_path(sequence, number)
                           : NULL;
    g_autofree char *twins_folder = twin ? g_path_get_dirname(twin) : NULL;
    return twin && g_str_equal(folder, twins_folder) &&
                   rank_of(twin, wanted) > rank_of(name, wanted)
               ? twin
               : NULL;
}

static bool add_rank(sequence *sequence, const char *folder, const GPtrArray *names, wanted wanted,
                     rank rank, GError **error)
{
    bool is_noted = rank == WORKING_FILE;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (rank_of(names->pdata[i], wanted) != rank || g_file_test(path, G_FILE_TEST_IS_DIR))
            continue;
        if (rank == PHOTO_OR_GIF && io_is_animation(path)) {
            g_ptr_array_add(sequence->notes,
                            g_strdup_printf("%s is an animation, so it is not a frame", path));
            continue;
        }
        const char *twin = outranking(sequence, path, wanted);
        if (!twin && !add_by_name(sequence, path, wanted, error))
            return false;
        if (twin && !is_noted)
            g_ptr_array_add(sequence->notes,
                            g_strdup_printf("%s is read, not %s; a pattern such as name_%%04d.%s "
                                            "chooses the others",
                                            twin, path, io_extension(path)));
        is_noted |= twin != NULL;
    }
    return true;
}

/* Whether master files (EXR, TIFF or DPX) are the sequence itself. A few of them among many other
 * pictures are only stray working files. */
static bool has_masters_throughout(const GPtrArray *names, wanted wanted)
{
    int masters = 0, exports = 0;
    for (guint i = 0; i < names->len; i++) {
        rank rank = rank_of(names->pdata[i], wanted);
        masters += rank == MASTER_OF_FOOTAGE;
        exports += rank == EXPORT;
    }
    return 2 * masters > exports;
}

static bool add_folder(sequence *sequence, const char *folder, wanted wanted, GError **error)
{
    g_autoptr(GPtrArray) names = visible_names(folder, error);
    if (!names)
        return false;
    guint files_before = sequence->files->len;
    g_autoptr(numbering) numbering = numbering_new(names);
    wanted.numbering = numbering;
    wanted.prefers_masters = wanted.prefers_masters && has_masters_throughout(names, wanted);
    for (rank rank = MASTER_OF_FOOTAGE; rank > OF_ANOTHER_KIND; rank--) {
        if (!add_rank(sequence, folder, names, wanted, rank, error))
            return false;
        /* Beside .flo files, EXR files are the frames. */
        if (wanted.kind != SEQUENCE_OF_IMAGES && sequence->files->len > files_before)
            break;
    }
    for (guint i = 0; i < names->len; i++)
        note_if_foreign(sequence, folder, names->pdata[i]);
    g_ptr_array_add(sequence->folders, g_strdup(folder));
    return true;
}

/* A file of a lower rank, or in a format that we cannot read, counts as another picture only if it
 * has a number of its own. Then it is meant as a frame. */
static bool is_another_picture(const char *name, const char *picture, wanted wanted)
{
    int number, own = NO_FRAME;
    number_in_name(picture, NULL, &own);
    rank rank = rank_of(name, wanted);
    if (rank == rank_of(picture, wanted))
        return name != picture;
    return (rank != OF_ANOTHER_KIND || sequence_is_foreign(name)) &&
           number_in_name(name, NULL, &number) == NAME_HAS_NUMBER && number != own;
}

char *sequence_only_picture(const char *input)
{
    wanted wanted = {SEQUENCE_OF_IMAGES};
    g_autofree char *path = path_split_layer(input, &wanted.layer);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return rank_of(path, wanted) != OF_ANOTHER_KIND && !io_is_animation(path) ? g_strdup(input)
                                                                                  : NULL;
    g_autoptr(GPtrArray) names = visible_names(path, NULL);
    const char *picture = NULL;
    for (guint i = 0; names && i < names->len; i++)
        if (rank_of(names->pdata[i], wanted) >
            (picture ? rank_of(picture, wanted) : OF_ANOTHER_KIND))
            picture = names->pdata[i];
    for (guint i = 0; picture && i < names->len; i++)
        if (is_another_picture(names->pdata[i], picture, wanted))
            return NULL;
    g_autofree char *file = picture ? g_build_filename(path, picture, NULL) : NULL;
    return file ? g_strjoin(":", file, wanted.layer, NULL) : NULL;
}

/* Names spelt just as the pattern has them come first; other padding or case fills in the rest. */
static bool add_matches(sequence *sequence, const char *path, wanted wanted, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *pattern = g_path_get_basename(path);
    g_autoptr(GPtrArray) names = visible_names(folder, error);
    if (!names)
        return false;
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++)
        g_hash_table_add(present, names->pdata[i]);
    for (guint i = 0; i < names->len; i++) {
        int number;
        if (!pattern_match(pattern, names->pdata[i], &number))
            continue;
        g_autofree char *exact = pattern_expand(pattern, number);
        if (!g_str_equal(exact, names->pdata[i]) && g_hash_table_contains(present, exact))
            continue;
        g_autofree char *file = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_file_test(file, G_FILE_TEST_IS_DIR) &&
            !add_file(sequence, number, file, wanted, error))
            return false;
    }
    return true;
}

static bool add_any(sequence *sequence, const char *input, wanted wanted, GError **error)
{
    g_autofree char *path = path_split_layer(input, &wanted.layer);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return add_folder(sequence, path, wanted, error);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return add_by_name(sequence, path, wanted, error);
    g_autofree char *name = g_path_get_basename(path);
    if (pattern_has_number(name))
        return add_matches(sequence, path, wanted, error);
    if (pattern_has_number(path))
        return io_fail(error, "%s: the number must be in the file's name, not a folder's", path);
    if (strchr(name, '*'))
        return io_fail(error, "%s: put %%04d or [####] where the number is, not *", path);
    return io_fail(error, "%s: no such file or folder", path);
}

bool sequence_add_present(sequence *sequence, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path), *folder = g_path_get_dirname(path);
    return !g_file_test(pattern_has_number(name) ? folder : path, G_FILE_TEST_IS_DIR) ||
           add_any(sequence, path, (wanted){SEQUENCE_OF_IMAGES}, error);
}

static bool add_some(sequence *sequence, const char *path, wanted wanted, GError **error)
{
    guint files_before = sequence->files->len, notes_before = sequence->notes->len;
    if (!add_any(sequence, path, wanted, error))
        return false;
    if (sequence->files->len > files_before)
        return true;
    const char *layer;
    g_free(path_split_layer(path, &layer));
    const char *what = layer                               ? "EXR files"
                       : wanted.kind == SEQUENCE_OF_IMAGES ? "images"
                                                           : ".flo files or EXR files";
    if (sequence->notes->len > notes_before)
        return io_fail(error, "found no numbered %s: %s", what,
                       (char *)sequence->notes->pdata[notes_before]);
    return io_fail(error, "%s: found no numbered %s", path, what);
}

bool sequence_add_all(sequence *sequence, const char *path, sequence_kind kind, GError **error)
{
    return add_some(sequence, path, (wanted){kind}, error);
}

bool sequence_add_footage(sequence *sequence, const char *path, sequence_kind kind, GError **error)
{
    return add_some(sequence, path, (wanted){kind, .prefers_masters = kind == SEQUENCE_OF_IMAGES},
                    error);
}
