/* Where paths really lead. Results are for g_free(). */
#ifndef IO_BASE_PATH_H
#define IO_BASE_PATH_H

#include <glib.h>
#include <stdbool.h>

/* The absolute path that a write to `path` would reach: links are followed, dangling ones too,
 * and folders need not exist yet. */
char *path_resolve(const char *path);

/* Whether `path` is `folder` or lies under it. Both are results of path_resolve(). */
bool path_is_inside(const char *path, const char *folder);

/* Joins them as Windows would find the result: a part of `relative` that does not exist takes
 * the letter case of one that does. */
char *path_join_any_case(const char *folder, const char *relative);

/* `folder` if it exists, or else the nearest one above it that does. */
char *path_existing_folder(const char *folder);

/* An input may name a layer of EXR files after a colon, as in "a.exr:normal" or "shot:normal".
 * Gives the path without that, and points `layer`, if it is not NULL, at the name or at NULL. */
char *path_split_layer(const char *path, const char **layer);

/* path_resolve() for an input, without its layer. */
char *path_resolve_input(const char *path);

/* Text that changes with an input's file, and differs between its layers. */
char *path_identity(const char *path);

#endif
