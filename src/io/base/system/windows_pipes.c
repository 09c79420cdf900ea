/* Windows: pipes, and finding the programs at their other end. */
#include "io/base/system.h"

#include "io/base/system/windows_handles.h"

#include <string.h>

typedef struct PolledStream {
    GInputStream parent;
    HANDLE handle;
    bool owns_handle;
} PolledStream;

/* A read that waits on a pipe cannot be cancelled, so it starts only once there are bytes. */
static gssize read_polled(GInputStream *stream, void *bytes, gsize size, GCancellable *cancellable,
                          GError **error)
{
    HANDLE handle = ((PolledStream *)stream)->handle;
    for (DWORD ready; PeekNamedPipe(handle, NULL, 0, NULL, &ready, NULL) && ready == 0;) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return -1;
        Sleep(POLL_MILLISECONDS);
    }
    DWORD got = 0;
    if (ReadFile(handle, bytes, (DWORD)MIN(size, MOST_BYTES_A_CALL), &got, NULL) ||
        GetLastError() == ERROR_BROKEN_PIPE)
        return got;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, g_strerror(windows_errno()));
    return -1;
}

static gboolean close_polled(GInputStream *stream, G_GNUC_UNUSED GCancellable *cancellable,
                             G_GNUC_UNUSED GError **error)
{
    const PolledStream *self = (PolledStream *)stream;
    return !self->owns_handle || CloseHandle(self->handle);
}

static void init_polled_class(void *class, G_GNUC_UNUSED void *user)
{
    G_INPUT_STREAM_CLASS(class)->read_fn = read_polled;
    G_INPUT_STREAM_CLASS(class)->close_fn = close_polled;
}

GInputStream *system_open_stream(const char *path)
{
    static GType type;
    if (g_once_init_enter(&type))
        g_once_init_leave(&type, g_type_register_static_simple(
                                     G_TYPE_INPUT_STREAM, "PolledStream", sizeof(GInputStreamClass),
                                     init_polled_class, sizeof(PolledStream), NULL, 0));
    HANDLE handle =
        path ? windows_open(path, GENERIC_READ, OPEN_EXISTING, 0) : GetStdHandle(STD_INPUT_HANDLE);
    if (!handle)
        return NULL;
    PolledStream *stream = g_object_new(type, NULL);
    stream->handle = handle;
    stream->owns_handle = path != NULL;
    return &stream->parent;
}

/* A pipe's size is fixed when it is made. */
void system_widen_pipe(G_GNUC_UNUSED void *stream)
{
}

/* Only an .exe: cmd would run a .bat, and take & or % in a file's name for its own. Nor is the
 * current folder searched, which may be a stranger's project. */
char *system_find_program(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *file = g_strconcat(name, g_str_has_suffix(lower, ".exe") ? "" : ".exe", NULL);
    if (strpbrk(name, "/\\"))
        return g_steal_pointer(&file);
    g_autofree char *home = g_win32_get_package_installation_directory_of_module(NULL);
    g_autofree char *places = g_strconcat(home, ";", home, "\\bin;", g_getenv("PATH"), NULL);
    g_auto(GStrv) folders = g_strsplit(g_strdelimit(places, "\"", ';'), ";", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, file, NULL);
        if (g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return g_build_filename(home, file, NULL);
}
