#include "io/frames/frame_store.h"

#include "io/base/file.h"
#include "io/base/path.h"
#include "io/base/slot_file.h"
#include "io/image/image.h"

#include <string.h>

#define FILE_COUNT 8 /* several, since writes to one file block each other */
#define SHARE_OF_FREE_SPACE 4
#define MOST_TAG_BYTES ((size_t)32 << 20)
#define TEXT_OVERHEAD 96 /* bytes, about */

typedef struct kept_frame {
    fsy_image shape;
    slot_file *file; /* NULL if only the tags are kept */
    int64_t offset;
    io_tags *tags;     /* until the store is freed */
    bool has_original; /* the tags' original file is too large, so it is read again */
} kept_frame;

struct frame_store {
    char *folder;
    GMutex lock;      /* guards the fields below */
    GHashTable *kept; /* by the identities of their files */
    slot_file *files[FILE_COUNT];
    int64_t sizes[FILE_COUNT], room;
    int turn;
    size_t tag_room;
    GBytes *profile; /* the latest in `kept`, which owns it */
};

static void free_kept(void *item)
{
    kept_frame *kept = item;
    io_tags_clear(kept->tags);
    g_free(kept->tags);
    g_free(kept);
}

static io_tags copy_with_notes(const io_tags *tags)
{
    io_tags copy = io_tags_copy(tags);
    for (guint i = 0; tags->notes && i < tags->notes->len; i++)
        io_tags_add_note(&copy, "%s", (char *)tags->notes->pdata[i]);
    return copy;
}

frame_store *frame_store_new(int64_t most_bytes)
{
    frame_store *self = g_new(frame_store, 1);
    *self = (frame_store){.kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_kept),
                          .room = most_bytes,
                          .tag_room = MOST_TAG_BYTES};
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

static size_t size_of(GBytes *bytes)
{
    return bytes ? g_bytes_get_size(bytes) : 0;
}

/* Copies the tags into the store, or gives NULL if there is no room. Equal colour profiles are
 * stored once. The caller holds the lock. */
static io_tags *keep_tags(frame_store *store, const io_tags *tags)
{
    GBytes *icc = tags->colour.icc;
    bool is_shared = icc && store->profile && g_bytes_equal(icc, store->profile);
    size_t size = sizeof *tags + size_of(tags->exif) + size_of(tags->xmp) + size_of(tags->iptc) +
                  size_of(tags->attributes) + size_of(tags->dpx_header) +
                  (is_shared ? 0 : size_of(icc));
    for (guint i = 0; tags->text && i < tags->text->len; i++) {
        const io_text *text = tags->text->pdata[i];
        size += strlen(text->key) + strlen(text->value) + TEXT_OVERHEAD;
    }
    if (size > store->tag_room)
        return NULL;
    store->tag_room -= size;
    io_tags *kept = g_new(io_tags, 1);
    *kept = copy_with_notes(tags);
    io_tags_drop_original(kept);
    if (is_shared) {
        g_bytes_unref(icc);
        kept->colour.icc = g_bytes_ref(store->profile);
    } else if (icc) {
        store->profile = icc;
    }
    return kept;
}

/* The file's entry, which has its tags; NULL if there is no room for them. */
static kept_frame *enter(frame_store *store, const char *identity, const io_tags *tags)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&store->lock);
    kept_frame *entry = g_hash_table_lookup(store->kept, identity);
    io_tags *kept = entry ? NULL : keep_tags(store, tags);
    if (kept) {
        entry = g_memdup2(&(kept_frame){.tags = kept, .has_original = tags->original != NULL},
                          sizeof *entry);
        g_hash_table_insert(store->kept, g_strdup(identity), entry);
    }
    return entry;
}

static void keep(frame_store *store, const char *identity, const fsy_image *image,
                 const io_tags *tags)
{
    size_t size = fsy_image_bytes(image);
    kept_frame kept = {{image->width, image->height, image->channels, image->depth}};
    kept_frame *entry = enter(store, identity, tags);
    if (!entry || !reserve(store, (int64_t)size, &kept) ||
        !slot_file_put_at(kept.file, kept.offset, image->pixels, size, NULL))
        return;
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&store->lock);
    kept.tags = entry->tags;
    kept.has_original = entry->has_original;
    *entry = kept;
}

static kept_frame find(frame_store *store, const char *identity)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&store->lock);
    const kept_frame *kept = g_hash_table_lookup(store->kept, identity);
    return kept ? *kept : (kept_frame){0};
}

bool frame_store_read(frame_store *store, const char *path, fsy_image *image, io_tags *tags,
                      bool *was_kept, GError **error)
{
    g_autofree char *identity = path_identity(path);
    kept_frame kept = find(store, identity);
    const fsy_image *shape = &kept.shape;
    *image = (fsy_image){0};
    *was_kept =
        kept.file &&
        io_alloc_image(image, shape->width, shape->height, shape->channels, shape->depth, NULL) &&
        slot_file_get_at(kept.file, kept.offset, image->pixels, fsy_image_bytes(image), NULL);
    if (*was_kept) {
        *tags = copy_with_notes(kept.tags);
        return true;
    }
    fsy_image_free(image);
    if (!io_read_tagged(path, image, tags, error))
        return false;
    keep(store, identity, image, tags);
    return true;
}

bool frame_store_tags(frame_store *store, const char *path, io_tags *tags, GError **error)
{
    g_autofree char *identity = path_identity(path);
    kept_frame kept = find(store, identity);
    *tags = io_tags_copy(kept.tags);
    if (kept.has_original)
        return (tags->original = io_read_file(path, IO_MOST_FILE_BYTES, error)) != NULL;
    g_auto(fsy_image) image = {0};
    return kept.tags || io_read_tagged(path, &image, tags, error);
}
