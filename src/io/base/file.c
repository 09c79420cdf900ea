#include "io/base/file.h"

#include "io/base/system.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define FIRST_BLOCK ((size_t)64 * 1024)
#define MOST_LINKS 40
#define OWNER_ONLY 0600
#define DRAFT_NAME ".fragsynth-XXXXXX.part"

struct io_draft {
    char *name;       /* as the user gave it */
    char *final_path; /* NULL for a device or pipe, which is written in place */
    char *path;
    int descriptor;
    bool replaces;
    bool is_hidden; /* `path` is a file of ours, not yet renamed */
};

static bool cannot(const char *verb, const char *path, int cause, GError **error)
{
    return io_fail(error, "%s: cannot %s: %s", path, verb, g_strerror(cause));
}

/* Reading */

typedef struct buffer {
    uint8_t *bytes;
    size_t size, capacity;
} buffer;

/* Reads until the buffer holds `capacity` bytes or the file ends. Returns 0 or an errno. */
static int fill(buffer *buffer, size_t capacity, int descriptor)
{
    uint8_t *bytes = g_try_realloc(buffer->bytes, capacity + 1);
    if (!bytes)
        return ENOMEM;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    int cause = system_read(descriptor, SYSTEM_IN_ORDER, bytes + buffer->size,
                            capacity - buffer->size, &buffer->size);
    bytes[buffer->size] = 0;
    return cause;
}

static int read_all(buffer *buffer, int descriptor, const char *path, size_t limit,
                    bool (*wanted)(const uint8_t *, size_t))
{
    GStatBuf status;
    size_t expected = system_stat(path, &status) == 0 ? (size_t)status.st_size : 0;
    int cause = fill(buffer, FIRST_BLOCK, descriptor);
    if (cause != 0 || (wanted && !wanted(buffer->bytes, buffer->size)))
        return cause;
    while (cause == 0 && buffer->size == buffer->capacity && MAX(expected, buffer->size) <= limit) {
        size_t capacity = expected >= buffer->size ? expected : MIN(2 * buffer->size, limit);
        cause = fill(buffer, capacity + 1, descriptor);
    }
    return MAX(expected, buffer->size) > limit ? EFBIG : cause;
}

GBytes *io_read_wanted_file(const char *path, size_t limit,
                            bool (*wanted)(const uint8_t *start, size_t size), GError **error)
{
    int descriptor = system_open(path, SYSTEM_READ);
    if (descriptor < 0) {
        cannot("read", path, errno, error);
        return NULL;
    }
    buffer buffer = {0};
    int cause = read_all(&buffer, descriptor, path, limit, wanted);
    g_close(descriptor, NULL);
    if (cause == 0)
        return g_bytes_new_take(buffer.bytes, buffer.size);
    g_free(buffer.bytes);
    if (cause == EFBIG)
        (void)io_fail(error, "%s: the file is larger than the limit of %zu bytes", path, limit);
    else
        cannot("read", path, cause, error);
    return NULL;
}

GBytes *io_read_file(const char *path, size_t limit, GError **error)
{
    return io_read_wanted_file(path, limit, NULL, error);
}

/* Writing */

char *io_real_path(const char *path)
{
    /* Of a file that exists, this also gives the name's true letter case. */
    char *current = system_real_path(path);
    if (current)
        return current;
    current = g_strdup(path);
    for (int links = 0;; links++) {
        g_autofree char *folder = g_path_get_dirname(current);
        g_autofree char *name = g_path_get_basename(current);
        g_autofree char *real_folder = system_real_path(folder);
        g_autofree char *target = g_file_read_link(current, NULL);
        if (!real_folder)
            return current;
        g_free(current);
        if (!target || links == MOST_LINKS)
            return g_build_filename(real_folder, name, NULL);
        current = g_path_is_absolute(target) ? g_strdup(target)
                                             : g_build_filename(real_folder, target, NULL);
    }
}

static bool is_stream(const char *path)
{
    GStatBuf status;
    return system_stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static bool ends_in_separator(const char *path)
{
    return *path && G_IS_DIR_SEPARATOR(path[strlen(path) - 1]);
}

/* These return 0 or an errno. */
static int open_hidden(io_draft *draft, const char *folder, bool is_private)
{
    draft->path = g_build_filename(folder, DRAFT_NAME, NULL);
    draft->descriptor = system_open_unique(draft->path, is_private ? OWNER_ONLY : 0666);
    if (draft->descriptor < 0)
        return errno;
    draft->is_hidden = true;
    return 0;
}

static int open_for_renaming(io_draft *draft, const char *folder, bool is_private)
{
    GStatBuf old;
    draft->replaces = system_stat(draft->name, &old) == 0;
    if (!draft->replaces && errno != ENOENT)
        return errno;
    if (ends_in_separator(draft->name) || (draft->replaces && S_ISDIR(old.st_mode)))
        return EISDIR;
    if (draft->replaces && !system_can_write(draft->name))
        return errno;
    draft->final_path = io_real_path(draft->name);
    g_autofree char *beside = g_path_get_dirname(draft->final_path);
    int cause = open_hidden(draft, folder ? folder : beside, is_private || draft->replaces);
    if (cause == 0 && draft->replaces && !is_private)
        system_set_permissions(draft->descriptor, old.st_mode & 0777, old.st_gid);
    return cause;
}

static int open_in_place(io_draft *draft)
{
    draft->path = g_strdup(draft->name);
    draft->descriptor = system_open(draft->path, SYSTEM_WRITE);
    return draft->descriptor < 0 ? errno : 0;
}

static io_draft *start_draft(const char *path, const char *folder, bool is_private, GError **error)
{
    io_draft *draft = g_new(io_draft, 1);
    *draft = (io_draft){.name = g_strdup(path ? path : folder), .descriptor = -1};
    int cause = !path                        ? open_hidden(draft, folder, true)
                : !folder && is_stream(path) ? open_in_place(draft)
                                             : open_for_renaming(draft, folder, is_private);
    if (cause == 0)
        return draft;
    if (cause == ENOENT)
        (void)io_fail(error, "%s: cannot write: its folder does not exist", draft->name);
    else
        cannot("write", draft->name, cause, error);
    io_draft_free(draft);
    return NULL;
}

io_draft *io_draft_new(const char *path, GError **error)
{
    return start_draft(path, NULL, false, error);
}

io_draft *io_draft_new_private(const char *path, GError **error)
{
    return start_draft(path, NULL, true, error);
}

io_draft *io_draft_new_in(const char *folder, const char *path, GError **error)
{
    return start_draft(path, folder, false, error);
}

const char *io_draft_path(const io_draft *draft)
{
    return draft->path;
}

bool io_draft_append(io_draft *draft, const void *bytes, size_t size, GError **error)
{
    int cause = system_write(draft->descriptor, SYSTEM_IN_ORDER, bytes, size);
    return cause == 0 || cannot("write", draft->name, cause, error);
}

bool io_draft_commit(io_draft *draft, GError **error)
{
    /* Only an old file has anything to lose in a power cut, so only it waits for the disk. */
    if (draft->replaces && g_fsync(draft->descriptor) != 0 && errno != EINVAL)
        return cannot("write", draft->name, errno, error);
    bool closed = g_close(draft->descriptor, NULL);
    draft->descriptor = -1;
    if (!closed || (draft->final_path && system_rename(draft->path, draft->final_path) != 0))
        return cannot("write", draft->name, errno, error);
    draft->is_hidden = false;
    return true;
}

void io_draft_free(io_draft *draft)
{
    if (!draft)
        return;
    if (draft->descriptor >= 0)
        g_close(draft->descriptor, NULL);
    if (draft->is_hidden)
        g_unlink(draft->path);
    g_free(draft->name);
    g_free(draft->final_path);
    g_free(draft->path);
    g_free(draft);
}

bool io_write_file(const char *path, const void *bytes, size_t size, GError **error)
{
    g_autoptr(io_draft) draft = io_draft_new(path, error);
    return draft && io_draft_append(draft, bytes, size, error) && io_draft_commit(draft, error);
}

bool io_write_private_file(const char *path, const void *bytes, size_t size, GError **error)
{
    g_autoptr(io_draft) draft = io_draft_new_private(path, error);
    return draft && io_draft_append(draft, bytes, size, error) && io_draft_commit(draft, error);
}

bool io_check_writable(const char *path, GError **error)
{
    /* Opening and closing a pipe would end its reader. */
    if (is_stream(path))
        return system_can_write(path) || cannot("write", path, errno, error);
    g_autoptr(io_draft) draft = io_draft_new(path, error);
    return draft && io_draft_append(draft, "", 1, error);
}

bool io_make_folder(const char *path, GError **error)
{
    if (g_mkdir_with_parents(path, 0777) != 0)
        return cannot("make the folder", path, errno, error);
    g_autofree char *probe = g_build_filename(path, DRAFT_NAME, NULL);
    int descriptor = g_mkstemp(probe);
    if (descriptor < 0)
        return cannot("write in the folder", path, errno, error);
    g_close(descriptor, NULL);
    g_unlink(probe);
    return true;
}

bool io_make_private_folder(const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) == 0)
        (void)g_mkdir(path, 0700); /* a failure shows below */
    return io_make_folder(path, error);
}

void io_remove_folder(const char *folder)
{
    system_listing *listing = system_list(folder, NULL);
    for (const char *name; listing && (name = system_next_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_clear_pointer(&listing, system_listing_free);
    g_rmdir(folder);
}

int64_t io_free_space(const char *folder)
{
    uint64_t room = system_free_space(folder);
    return (int64_t)MIN(room, INT64_MAX);
}
