#include "io/frames/frame_store.h"

#include "io/base/file.h"
#include "io/base/slot_file.h"
#include "io/base/system.h"
#include "io/image/image.h"

#define FILE_COUNT 8 /* writes to one file take turns */
#define SHARE_OF_FREE_SPACE 4

typedef struct kept_frame {
    fsy_image shape;
    slot_file *file;
    int64_t offset;
} kept_frame;

struct frame_store {
    char *folder;
    GMutex lock;      /* for the rest */
    GHashTable *kept; /* by the identities of their files */
    slot_file *files[FILE_COUNT];
    int64_t sizes[FILE_COUNT], room;
    int turn;
};

frame_store *frame_store_new(int64_t most_bytes)
{
    frame_store *self = g_new(frame_store, 1);
    *self = (frame_store){.kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          .room = most_bytes};
    g_mutex_init(&self->lock);
    return self;
}

void frame_store_free(frame_store *store)
{
    for (int i = 0; i < FILE_COUNT; i++)
        slot_file_close(store->files[i]);
    g_hash_table_unref(store->kept);
    g_mutex_clear(&store->lock);
    g_free(store->folder);
    g_free(store);
}

void frame_store_place(frame_store *store, const char *folder)
{
    if (store->folder)
        return;
    store->folder = g_strdup(folder);
    store->room = MIN(store->room, io_free_space(folder) / SHARE_OF_FREE_SPACE);
}

static bool reserve(frame_store *store, int64_t size, kept_frame *kept)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&store->lock);
    if (!store->folder || size > store->room)
        return false;
    int turn = store->turn = (store->turn + 1) % FILE_COUNT;
    if (!store->files[turn])
        store->files[turn] = slot_file_open_nameless(store->folder, NULL);
    kept->file = store->files[turn];
    kept->offset = store->sizes[turn];
    store->sizes[turn] += size;
    store->room -= size;
    return kept->file != NULL;
}

static void keep(frame_store *store, const char *identity, const fsy_image *image)
{
    size_t size = fsy_image_bytes(image);
    kept_frame kept = {{image->width, image->height, image->channels, image->depth}};
    if (!reserve(store, (int64_t)size, &kept) ||
        !slot_file_put_at(kept.file, kept.offset, image->pixels, size, NULL))
        return;
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&store->lock);
    g_hash_table_insert(store->kept, g_strdup(identity), g_memdup2(&kept, sizeof kept));
}

static kept_frame find(frame_store *store, const char *identity)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&store->lock);
    const kept_frame *kept = g_hash_table_lookup(store->kept, identity);
    return kept ? *kept : (kept_frame){0};
}

bool frame_store_read(frame_store *store, const char *path, fsy_image *image, bool *was_kept,
                      GError **error)
{
    g_autofree char *identity = system_file_identity(path);
    kept_frame kept = find(store, identity);
    const fsy_image *shape = &kept.shape;
    *image = (fsy_image){0};
    *was_kept =
        kept.file &&
        io_alloc_image(image, shape->width, shape->height, shape->channels, shape->depth, NULL) &&
        slot_file_get_at(kept.file, kept.offset, image->pixels, fsy_image_bytes(image), NULL);
    if (*was_kept)
        return true;
    fsy_image_free(image);
    if (!io_read_image(path, image, error))
        return false;
    keep(store, identity, image);
    return true;
}
