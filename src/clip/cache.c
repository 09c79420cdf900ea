#include "clip/cache.h"

#include "base/hash.h"
#include "clip/packing.h"

#include <stdlib.h>
#include <string.h>

/* The digits are the format's version. The packed textures follow the header. */
static const char MAGIC[8] = "FSYMOT01";

/* In host byte order. So are the keys, so a host with another order just finds no entry. */
typedef struct header {
    char magic[sizeof MAGIC];
    uint64_t layout;   /* a hash of the key, and of the textures' shapes and steps */
    uint64_t checksum; /* of all after the header */
} header;

static int count_rows(const clip_entry *entry)
{
    int count = 0;
    while (count < CLIP_MAX_CACHED && entry->rows[count].texture)
        count++;
    return count;
}

static fsy_image shape_of(const clip_cached *row)
{
    const gpu_texture *texture = *row->texture;
    int channels = texture->format == GPU_RGBA32F ? 4 : texture->format == GPU_RG32F ? 2 : 1;
    return (fsy_image){texture->width, texture->height, channels, FSY_F32};
}

/* Bytes are packed as whole floats. */
static bool is_bytes(const clip_cached *row)
{
    return (*row->texture)->format == GPU_R8;
}

static const float *steps_of(const clip_cached *row)
{
    static const float whole[4] = {1};
    return is_bytes(row) ? whole : row->steps;
}

static void write_field(gpu *gpu, const clip_cached *row, void *samples)
{
    size_t count = is_bytes(row) ? gpu_texture_bytes(*row->texture) : 0;
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)samples)[i] = (uint8_t)(int)((float *)samples)[i];
    gpu_write(gpu, *row->texture, samples);
}

static void read_field(gpu *gpu, const clip_cached *row, void *samples)
{
    if (!samples)
        return;
    gpu_read(gpu, *row->texture, samples);
    bool widens = is_bytes(row) && gpu_status(gpu) == FSY_OK;
    for (size_t i = widens ? gpu_texture_bytes(*row->texture) : 0; i-- > 0;)
        ((float *)samples)[i] = ((uint8_t *)samples)[i];
}

static uint64_t hash_layout(const clip_entry *entry)
{
    uint64_t hash = entry->key;
    for (int i = 0; i < count_rows(entry); i++) {
        fsy_image shape = shape_of(&entry->rows[i]);
        const int sizes[] = {shape.width, shape.height, shape.channels};
        hash = hash_bytes(hash, sizes, sizeof sizes);
        hash = hash_bytes(hash, entry->rows[i].steps, sizeof entry->rows[i].steps);
    }
    return hash;
}

static void *allocate(gpu *gpu, size_t size)
{
    void *bytes = malloc(size);
    if (!bytes)
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the motion cache");
    return bytes;
}

uint64_t clip_cache_hash(const clip *clip, const gpu_texture *picture)
{
    if ((!clip->video.find_motion && !clip->video.keep_motion) || gpu_status(clip->gpu) != FSY_OK)
        return 0;
    const int shape[] = {picture->width, picture->height, (int)picture->format};
    size_t size = gpu_texture_bytes(picture);
    void *texels = allocate(clip->gpu, size);
    gpu_read(clip->gpu, picture, texels);
    uint64_t hash = gpu_status(clip->gpu) == FSY_OK
                        ? hash_words(hash_bytes(HASH_START, shape, sizeof shape), texels, size)
                        : 0;
    free(texels);
    return hash;
}

uint64_t clip_cache_key(const clip *clip, const char *revision, uint64_t first, uint64_t second)
{
    const uint64_t facts[] = {first, second, (uint64_t)clip->params.preset};
    return first && second ? hash_words(hash_string(HASH_START, revision), facts, sizeof facts) : 0;
}

static bool is_whole(fsy_blob blob, const clip_entry *entry)
{
    header head;
    if (!blob.bytes || blob.size < sizeof head + CLIP_PACKING_SLACK)
        return false;
    memcpy(&head, blob.bytes, sizeof head);
    return memcmp(head.magic, MAGIC, sizeof MAGIC) == 0 && head.layout == hash_layout(entry) &&
           head.checksum == hash_words(HASH_START, (const char *)blob.bytes + sizeof head,
                                       blob.size - sizeof head);
}

bool clip_cache_fetch(const clip *clip, const clip_entry *entry)
{
    const fsy_video *video = &clip->video;
    fsy_blob blob = {0};
    if (!entry->key || !video->find_motion || gpu_status(clip->gpu) != FSY_OK ||
        !clip_after_callback(clip, video->find_motion(video->user, entry->key, &blob)) ||
        !is_whole(blob, entry))
        return false;
    const uint8_t *from = (const uint8_t *)blob.bytes + sizeof(header);
    const uint8_t *end = (const uint8_t *)blob.bytes + blob.size - CLIP_PACKING_SLACK;
    fsy_image fields[CLIP_MAX_CACHED] = {0};
    for (int i = 0; from && i < count_rows(entry); i++) {
        fields[i] = shape_of(&entry->rows[i]);
        fields[i].pixels = allocate(clip->gpu, fsy_image_bytes(&fields[i]));
        from =
            fields[i].pixels ? clip_unpack(from, end, steps_of(&entry->rows[i]), &fields[i]) : NULL;
    }
    for (int i = 0; i < count_rows(entry); i++) {
        if (from == end && fields[i].pixels)
            write_field(clip->gpu, &entry->rows[i], fields[i].pixels);
        free(fields[i].pixels);
    }
    return from == end;
}

static void round_row(gpu *gpu, const clip_cached *row)
{
    const float *steps = row->steps;
    if (steps[0] + steps[1] + steps[2] + steps[3] == 0)
        return;
    const gpu_texture *exact = *row->texture;
    gpu_texture *rounded = gpu_acquire_like(gpu, "rounded", exact, exact->format);
    gpu_run(gpu, &(gpu_pass){.shader = "clip/round",
                             .inputs = {{"values", exact}},
                             .uniforms = {{"steps", {steps[0], steps[1], steps[2], steps[3]}}},
                             .target = rounded});
    gpu_release(gpu, row->texture);
    *row->texture = rounded;
}

static uint8_t *pack_row(gpu *gpu, const clip_cached *row, uint8_t *to)
{
    fsy_image field = shape_of(row);
    field.pixels = allocate(gpu, fsy_image_bytes(&field));
    read_field(gpu, row, field.pixels);
    to = gpu_status(gpu) == FSY_OK ? clip_pack(&field, steps_of(row), to) : NULL;
    free(field.pixels);
    return to;
}

void clip_cache_store(const clip *clip, const clip_entry *entry)
{
    header head = {.layout = hash_layout(entry)};
    size_t room = sizeof head + CLIP_PACKING_SLACK;
    for (int i = 0; i < count_rows(entry); i++) {
        fsy_image shape = shape_of(&entry->rows[i]);
        room += clip_most_packed_bytes(&shape);
        round_row(clip->gpu, &entry->rows[i]);
    }
    if (!entry->key || !clip->video.keep_motion)
        return;
    uint8_t *bytes = allocate(clip->gpu, room), *end = bytes ? bytes + sizeof head : NULL;
    for (int i = 0; end && i < count_rows(entry); i++)
        end = pack_row(clip->gpu, &entry->rows[i], end);
    if (end) {
        memset(end, 0, CLIP_PACKING_SLACK);
        fsy_blob blob = {bytes, (size_t)(end - bytes) + CLIP_PACKING_SLACK};
        memcpy(head.magic, MAGIC, sizeof MAGIC);
        head.checksum = hash_words(HASH_START, bytes + sizeof head, blob.size - sizeof head);
        memcpy(bytes, &head, sizeof head);
        clip_after_callback(clip, clip->video.keep_motion(clip->video.user, entry->key, blob));
    }
    free(bytes);
}
