/* Uploads and read-backs. Pixel buffers let the copies overlap the device's work. */
#include "base/image.h"
#include "base/maths.h"
#include "base/platform.h"
#include "gpu/state.h"

#include <stdlib.h>
#include <string.h>

/* One core cannot copy at the speed of memory, so from this size on several share the rows. */
#define LEAST_SHARED_BYTES ((size_t)2 << 20)

struct gpu_readback {
    pixel_buffer buffer;
    gpu_texture shape;
    GLsync fence;
    bool in_use;
    gpu_readback *next;
};

static void bind_buffer(gpu *gpu, GLenum binding, pixel_buffer *buffer, size_t bytes)
{
    bool is_upload = binding == GL_PIXEL_UNPACK_BUFFER;
    if (!buffer->name)
        glGenBuffers(1, &buffer->name);
    glBindBuffer(binding, buffer->name);
    if (buffer->capacity >= bytes)
        return;
    glBufferData(binding, (GLsizeiptr)bytes, NULL, is_upload ? GL_STREAM_DRAW : GL_STREAM_READ);
    gpu->resources.bytes -= buffer->capacity;
    buffer->capacity = check_gl(gpu, "the allocation of a pixel buffer") ? bytes : 0;
    gpu->resources.bytes += buffer->capacity;
    gpu->resources.allocations++;
    debug_label(gpu, GL_BUFFER, buffer->name, is_upload ? "upload" : "read-back");
}

static void *map_buffer(gpu *gpu, GLenum binding, size_t bytes, GLbitfield access)
{
    if (gpu->status != FSY_OK)
        return NULL;
    void *mapped = glMapBufferRange(binding, 0, (GLsizeiptr)bytes, access);
    if (check_gl(gpu, "the mapping of a pixel buffer") && !mapped)
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for mapping a pixel buffer");
    return mapped;
}

static void unmap_buffer(gpu *gpu, GLenum binding)
{
    if (!glUnmapBuffer(binding) && check_reset(gpu))
        gpu_fail(gpu, FSY_GPU_ERROR, "the driver lost the contents of a pixel buffer");
}

static void await_image_stores(const gpu *gpu)
{
    if (is_compute(gpu))
        glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT);
}

/* Room for the texels of textures of one size, one after another. NULL after a failure. */
static char *begin_upload(gpu *gpu, gpu_texture *const *textures, int count)
{
    if (!is_working(gpu))
        return NULL;
    size_t bytes = 0;
    for (int i = 0; i < count; i++)
        bytes += gpu_texture_bytes(textures[i]);
    bind_buffer(gpu, GL_PIXEL_UNPACK_BUFFER, &gpu->uploads[gpu->next_upload], bytes);
    /* A software renderer copies at once, so a second buffer would only cost memory. */
    if (!gpu->device.is_software)
        gpu->next_upload = (gpu->next_upload + 1) % UPLOAD_BUFFER_COUNT;
    return map_buffer(gpu, GL_PIXEL_UNPACK_BUFFER, bytes, GL_MAP_WRITE_BIT);
}

static void end_upload(gpu *gpu, gpu_texture *const *textures, int count)
{
    unmap_buffer(gpu, GL_PIXEL_UNPACK_BUFFER);
    await_image_stores(gpu);
    uintptr_t offset = 0;
    for (int i = 0; i < count; i++) {
        const format_facts *facts = facts_of(textures[i]->format);
        glBindTexture(GL_TEXTURE_2D, pooled(textures[i])->name);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, textures[i]->width, textures[i]->height,
                        facts->layout, facts->type, (const void *)offset);
        offset += gpu_texture_bytes(textures[i]);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    check_gl(gpu, "the upload of the %s", pooled(textures[0])->label);
}

void gpu_write(gpu *gpu, gpu_texture *texture, const void *texels)
{
    double start = platform_seconds();
    char *mapped = begin_upload(gpu, &texture, 1);
    if (!mapped)
        return;
    memcpy(mapped, texels, gpu_texture_bytes(texture));
    end_upload(gpu, &texture, 1);
    timer_add_phase(gpu, "upload", start);
}

/* Between a mapped buffer, which holds planes one after another, and the host's memory. */
typedef struct row_copy {
    void (*copy_row)(const struct row_copy *copy, int y);
    char *mapped;
    gpu_texture *const *planes;
    int plane_count;
    const fsy_image *image;
    int first_channel;
    char *texels; /* in place of the image */
} row_copy;

static size_t row_bytes(const gpu_texture *texture)
{
    return (size_t)texture->width * (size_t)facts_of(texture->format)->texel_bytes;
}

static fsy_image image_row(const fsy_image *image, int y)
{
    return (fsy_image){image->width, 1, image->channels, image->depth, image_pixel(image, 0, y)};
}

/* All the planes come from one read of the image's row. */
static void upload_row(const row_copy *copy, int y)
{
    fsy_image row = image_row(copy->image, y);
    char *texels = copy->mapped;
    for (int i = 0; i < copy->plane_count; i++) {
        const gpu_texture *plane = copy->planes[i];
        image_to_texels(&row, copy->first_channel + 4 * i, texels + (size_t)y * row_bytes(plane),
                        facts_of(plane->format)->channels);
        texels += gpu_texture_bytes(plane);
    }
}

static void read_row(const row_copy *copy, int y)
{
    size_t bytes = row_bytes(copy->planes[0]), offset = (size_t)y * bytes;
    if (!copy->image) {
        memcpy(copy->texels + offset, copy->mapped + offset, bytes);
        return;
    }
    fsy_image row = image_row(copy->image, y);
    texels_to_image(copy->mapped + offset, facts_of(copy->planes[0]->format)->channels, &row,
                    copy->first_channel);
}

static void copy_part(void *user, int part)
{
    const row_copy *copy = user;
    int height = copy->planes[0]->height;
    for (int y = height * part / PLATFORM_PARTS; y < height * (part + 1) / PLATFORM_PARTS; y++)
        copy->copy_row(copy, y);
}

static void copy_rows(row_copy copy)
{
    if (gpu_texture_bytes(copy.planes[0]) * (size_t)copy.plane_count >= LEAST_SHARED_BYTES) {
        platform_share_work(copy_part, &copy);
        return;
    }
    for (int part = 0; part < PLATFORM_PARTS; part++)
        copy_part(&copy, part);
}

static void upload_planes(gpu *gpu, const char *label, const fsy_image *image, int first_channel,
                          gpu_texture **planes, int count)
{
    for (int i = 0; i < count; i++) {
        int channels = min_int(image->channels - first_channel - 4 * i, 4);
        planes[i] = gpu_acquire(gpu, label, image->width, image->height,
                                gpu_format_for(image->depth, channels));
    }
    double start = platform_seconds();
    char *mapped = begin_upload(gpu, planes, count);
    if (!mapped)
        return;
    copy_rows((row_copy){upload_row, mapped, planes, count, image, first_channel});
    end_upload(gpu, planes, count);
    timer_add_phase(gpu, "upload", start);
}

gpu_texture *gpu_upload(gpu *gpu, const char *label, const fsy_image *image, int first_channel)
{
    gpu_texture *texture;
    upload_planes(gpu, label, image, first_channel, &texture, 1);
    return texture;
}

int gpu_upload_all(gpu *gpu, const char *label, const fsy_image *image, gpu_texture **planes)
{
    int count = divide_up(image->channels, 4);
    upload_planes(gpu, label, image, 0, planes, count);
    return count;
}

/* The smallest idle buffer that is large enough; else any idle one; else a new one. */
static gpu_readback *find_readback(gpu *gpu, size_t bytes)
{
    gpu_readback *fitting = NULL, *idle = NULL;
    for (gpu_readback *each = gpu->readbacks; each; each = each->next) {
        if (each->in_use)
            continue;
        idle = each;
        if (each->buffer.capacity >= bytes &&
            (!fitting || each->buffer.capacity < fitting->buffer.capacity))
            fitting = each;
    }
    if (idle)
        return fitting ? fitting : idle;
    gpu_readback *added = calloc(1, sizeof *added);
    if (added) {
        added->next = gpu->readbacks;
        gpu->readbacks = added;
    }
    return added;
}

gpu_readback *gpu_begin_read(gpu *gpu, const gpu_texture *texture)
{
    if (!is_working(gpu))
        return NULL;
    gpu_readback *readback = find_readback(gpu, gpu_texture_bytes(texture));
    if (!readback) {
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for a read-back");
        return NULL;
    }
    /* A software renderer would finish inside glGetTexImage, which would hide where time goes. */
    if (gpu->device.is_software)
        gpu_finish(gpu);
    double start = platform_seconds();
    const format_facts *facts = facts_of(texture->format);
    bind_buffer(gpu, GL_PIXEL_PACK_BUFFER, &readback->buffer, gpu_texture_bytes(texture));
    await_image_stores(gpu);
    glBindTexture(GL_TEXTURE_2D, pooled(texture)->name);
    glGetTexImage(GL_TEXTURE_2D, 0, facts->layout, facts->type, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (!check_gl(gpu, "the read-back of the %s", pooled(texture)->label))
        return NULL;
    readback->shape = *texture;
    readback->in_use = true;
    readback->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    timer_add_phase(gpu, "read-back", start);
    return readback;
}

static bool await_read(gpu *gpu, gpu_readback *readback)
{
    if (!readback)
        return false;
    readback->in_use = false;
    return wait_for_fence(gpu, &readback->fence);
}

static void *map_awaited(gpu *gpu, const gpu_readback *readback)
{
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer.name);
    size_t bytes = gpu_texture_bytes(&readback->shape);
    void *mapped = map_buffer(gpu, GL_PIXEL_PACK_BUFFER, bytes, GL_MAP_READ_BIT);
    if (!mapped)
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return mapped;
}

void *map_read(gpu *gpu, gpu_readback *readback)
{
    return await_read(gpu, readback) ? map_awaited(gpu, readback) : NULL;
}

void unmap_read(gpu *gpu)
{
    unmap_buffer(gpu, GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

/* Without an image, `texels` get the texture's own format. */
static void end_read(gpu *gpu, gpu_readback *readback, void *texels, fsy_image *image,
                     int first_channel)
{
    if (!await_read(gpu, readback) || (!texels && !image))
        return;
    double start = platform_seconds();
    char *mapped = map_awaited(gpu, readback);
    if (mapped) {
        gpu_texture *plane = &readback->shape;
        copy_rows((row_copy){read_row, mapped, &plane, 1, image, first_channel, texels});
        unmap_read(gpu);
    }
    timer_add_phase(gpu, "read-back", start);
}

void gpu_end_read(gpu *gpu, gpu_readback *readback, void *texels)
{
    end_read(gpu, readback, texels, NULL, 0);
}

void gpu_end_read_image(gpu *gpu, gpu_readback *readback, fsy_image *image, int first_channel)
{
    if (readback) {
        const gpu_texture *shape = &readback->shape;
        const format_facts *facts = facts_of(shape->format);
        if (shape->width != image->width || shape->height != image->height || facts->is_integer ||
            (size_t)(facts->texel_bytes / facts->channels) != depth_bytes(image->depth))
            gpu_fail(gpu, FSY_GPU_ERROR, "a %dx%d %s texture does not fit the image read from it",
                     shape->width, shape->height, facts->glsl_name);
    }
    end_read(gpu, readback, NULL, image, first_channel);
}

void gpu_read(gpu *gpu, const gpu_texture *texture, void *texels)
{
    gpu_end_read(gpu, gpu_begin_read(gpu, texture), texels);
}

void *gpu_read_new(gpu *gpu, const gpu_texture *texture)
{
    void *texels = calloc(1, gpu_texture_bytes(texture));
    if (texels)
        gpu_read(gpu, texture, texels);
    else
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the %s", pooled(texture)->label);
    if (gpu->status == FSY_OK)
        return texels;
    free(texels);
    return NULL;
}

void gpu_read_image(gpu *gpu, const gpu_texture *texture, fsy_image *image, int first_channel)
{
    gpu_end_read_image(gpu, gpu_begin_read(gpu, texture), image, first_channel);
}

void transfers_destroy(gpu *gpu)
{
    for (int i = 0; i < UPLOAD_BUFFER_COUNT && gpu->is_current; i++)
        glDeleteBuffers(1, &gpu->uploads[i].name);
    while (gpu->readbacks) {
        gpu_readback *readback = gpu->readbacks;
        gpu->readbacks = readback->next;
        if (readback->fence && gpu->is_current)
            glDeleteSync(readback->fence);
        if (gpu->is_current)
            glDeleteBuffers(1, &readback->buffer.name);
        free(readback);
    }
}
