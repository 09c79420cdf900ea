#include "io/base/path.h"

#include "io/base/file.h"
#include "io/base/system.h"

#include <string.h>

/* More folders than a path can name, so that only a loop of links gets this far. */
#define MAX_DEPTH 2048
#define LAYERED_EXTENSION ".exr"

static char *resolve(const char *path, int depth)
{
    g_autofree char *followed = io_real_path(path);
    g_autofree char *folder = g_path_get_dirname(followed), *name = g_path_get_basename(followed);
    if (depth == MAX_DEPTH || g_file_test(folder, G_FILE_TEST_EXISTS))
        return g_canonicalize_filename(followed, NULL);
    g_autofree char *real_folder = resolve(folder, depth + 1);
    return g_canonicalize_filename(name, real_folder);
}

char *path_resolve(const char *path)
{
    /* After a closing slash, GLib takes the last name for both the folder and the file. */
    g_autofree char *bare = g_strdup(path);
    for (size_t end = strlen(bare); end > 1 && G_IS_DIR_SEPARATOR(bare[end - 1]); end--)
        bare[end - 1] = '\0';
    return resolve(bare, 0);
}

bool path_is_inside(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return g_str_has_prefix(path, folder) && (!path[length] || G_IS_DIR_SEPARATOR(path[length]) ||
                                              G_IS_DIR_SEPARATOR(folder[length - 1]));
}

static bool same_but_for_case(const char *a, const char *b)
{
    if (!g_utf8_validate(a, -1, NULL) || !g_utf8_validate(b, -1, NULL))
        return g_ascii_strcasecmp(a, b) == 0;
    g_autofree char *folded_a = g_utf8_casefold(a, -1), *folded_b = g_utf8_casefold(b, -1);
    return g_str_equal(folded_a, folded_b);
}

static char *find_any_case(const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    g_autoptr(system_listing) dir =
        g_file_test(exact, G_FILE_TEST_EXISTS) ? NULL : system_list(folder, NULL);
    for (const char *entry; dir && (entry = system_next_name(dir));)
        if (same_but_for_case(entry, name))
            return g_build_filename(folder, entry, NULL);
    return g_steal_pointer(&exact);
}

char *path_join_any_case(const char *folder, const char *relative)
{
    g_auto(GStrv) names = g_strsplit(relative, "/", -1);
    char *reached = g_strdup(folder);
    for (char **name = names; *name; name++) {
        g_autofree char *parent = reached;
        reached = find_any_case(parent, *name);
    }
    return reached;
}

char *path_existing_folder(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    if (g_file_test(folder, G_FILE_TEST_EXISTS) || g_str_equal(parent, folder))
        return g_strdup(folder);
    return path_existing_folder(parent);
}

static bool can_have_layers(const char *path, size_t length)
{
    size_t extension = strlen(LAYERED_EXTENSION);
    g_autofree char *whole = g_strndup(path, length);
    return (length > extension &&
            g_ascii_strcasecmp(whole + length - extension, LAYERED_EXTENSION) == 0) ||
           g_file_test(whole, G_FILE_TEST_IS_DIR);
}

char *path_split_layer(const char *path, const char **layer)
{
    const char *name = path + strlen(path), *colon = NULL;
    while (name > path && !G_IS_DIR_SEPARATOR(name[-1]))
        name--;
    if (strchr(name, ':') && !g_file_test(path, G_FILE_TEST_EXISTS))
        for (colon = strchr(name, ':'); colon && !can_have_layers(path, (size_t)(colon - path));)
            colon = strchr(colon + 1, ':');
    if (layer)
        *layer = colon ? colon + 1 : NULL;
    return colon ? g_strndup(path, (size_t)(colon - path)) : g_strdup(path);
}

char *path_resolve_input(const char *path)
{
    g_autofree char *file = path_split_layer(path, NULL);
    return path_resolve(file);
}

char *path_identity(const char *path)
{
    const char *layer;
    g_autofree char *file = path_split_layer(path, &layer);
    g_autofree char *identity = system_file_identity(file);
    return g_strjoin(":", identity, layer, NULL);
}
