#include "cli/jobs/places.h"

#include "io/base/path.h"
#include "io/frames/pattern.h"

bool place_holds(const char *place, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_str_equal(place, path) || g_str_equal(place, folder))
        return true;
    g_autofree char *pattern_folder = g_path_get_dirname(place);
    if (!g_str_equal(pattern_folder, folder))
        return false;
    g_autofree char *pattern = g_path_get_basename(place), *name = g_path_get_basename(path);
    g_autofree char *example = pattern_expand(name, 0); /* if it is a pattern too */
    int number;
    return pattern_has_number(pattern) && pattern_match(pattern, example, &number);
}

unmade unmade_new(void)
{
    return (unmade){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    g_ptr_array_new_with_free_func(g_free)};
}

void unmade_clear(unmade *unmade)
{
    g_hash_table_unref(unmade->files);
    g_ptr_array_unref(unmade->places);
}

bool unmade_has_file(const unmade *unmade, const char *file)
{
    for (guint i = 0; i < unmade->places->len; i++)
        if (place_holds(unmade->places->pdata[i], file))
            return true;
    return g_hash_table_contains(unmade->files, file);
}

bool unmade_has_folder_of(const unmade *unmade, const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file);
    for (guint i = 0; i < unmade->places->len; i++)
        if (path_is_inside(unmade->places->pdata[i], folder))
            return !g_file_test(folder, G_FILE_TEST_EXISTS);
    return false;
}

static gboolean is_in_place(void *file, G_GNUC_UNUSED void *value, void *place)
{
    return place_holds(place, file);
}

bool unmade_touches_place(const unmade *unmade, const char *place)
{
    for (guint i = 0; i < unmade->places->len; i++)
        if (place_holds(place, unmade->places->pdata[i]))
            return true;
    return unmade_has_file(unmade, place) ||
           g_hash_table_find(unmade->files, is_in_place, (void *)place);
}
