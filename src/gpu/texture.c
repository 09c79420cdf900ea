/* The texture pool. Each texture that is drawn to keeps its framebuffers. */
#include "gpu/state.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Idle textures of earlier calls may keep this much, for jobs whose shapes alternate. */
#define STALE_BYTES_KEPT ((size_t)128 << 20)

#define POISON_LEVEL 0.7f
#define POISON_WORD 0x7fd1a5c3u /* a NaN too, where it holds a float */

const format_facts *facts_of(gpu_format format)
{
    static const format_facts facts[] = {
        [GPU_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, 1, "r8", false},
        [GPU_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4, "rgba8", false},
        [GPU_R16] = {GL_R16, GL_RED, GL_UNSIGNED_SHORT, 1, 2, "r16", false},
        [GPU_RGBA16] = {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 4, 8, "rgba16", false},
        [GPU_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 1, 4, "r32f", false},
        [GPU_RG32F] = {GL_RG32F, GL_RG, GL_FLOAT, 2, 8, "rg32f", false},
        [GPU_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 4, 16, "rgba32f", false},
        [GPU_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 1, 4, "r32ui", true},
        [GPU_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 2, 8, "rg32ui", true},
        [GPU_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 4, 16, "rgba32ui", true},
        [GPU_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 4, 8, "rgba16f", false},
    };
    return &facts[format];
}

gpu_format gpu_format_for(fsy_depth depth, int channels)
{
    if (depth == FSY_U8)
        return channels == 1 ? GPU_R8 : GPU_RGBA8;
    if (depth == FSY_U16)
        return channels == 1 ? GPU_R16 : GPU_RGBA16;
    return channels == 1 ? GPU_R32F : channels == 2 ? GPU_RG32F : GPU_RGBA32F;
}

GLenum binding_of(const gpu_texture *texture)
{
    return texture->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

size_t gpu_texture_bytes(const gpu_texture *texture)
{
    size_t layers = texture->layers ? (size_t)texture->layers : 1;
    return (size_t)texture->width * (size_t)texture->height * layers *
           (size_t)facts_of(texture->format)->texel_bytes;
}

static void delete_framebuffers_with(gpu *gpu, const pooled_texture *texture)
{
    for (pooled_texture *owner = gpu->textures; owner; owner = owner->next) {
        for (framebuffer **link = &owner->framebuffers, *each; (each = *link);) {
            if (owner != texture && each->second != &texture->shape) {
                link = &each->next;
                continue;
            }
            if (gpu->is_current)
                glDeleteFramebuffers(1, &each->name);
            *link = each->next;
            free(each);
        }
    }
}

static void delete_texture(gpu *gpu, pooled_texture **link)
{
    pooled_texture *texture = *link;
    delete_framebuffers_with(gpu, texture);
    *link = texture->next;
    gpu->resources.bytes -= gpu_texture_bytes(&texture->shape);
    if (gpu->is_current)
        glDeleteTextures(1, &texture->name);
    free(texture);
}

/* The newest come first in the list, so those are the ones kept. */
static void trim_pool(gpu *gpu)
{
    size_t stale_bytes = 0;
    for (pooled_texture **link = &gpu->textures; *link;) {
        bool is_stale = !(*link)->in_use && (*link)->last_call != gpu->call;
        stale_bytes += is_stale ? gpu_texture_bytes(&(*link)->shape) : 0;
        if (is_stale && stale_bytes > STALE_BYTES_KEPT)
            delete_texture(gpu, link);
        else
            link = &(*link)->next;
    }
}

void gpu_age_pool(gpu *gpu)
{
    for (pooled_texture *texture = gpu->textures; texture; texture = texture->next)
        texture->last_call = gpu->call - 1;
}

static void allocate_storage(const gpu_texture *shape)
{
    const format_facts *facts = facts_of(shape->format);
    GLenum binding = binding_of(shape);
    /* With the default filter a texture without mipmaps reads as black. */
    glTexParameteri(binding, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(binding, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(binding, GL_TEXTURE_MAX_LEVEL, 0);
    if (shape->layers)
        glTexImage3D(binding, 0, (GLint)facts->internal, shape->width, shape->height, shape->layers,
                     0, facts->layout, facts->type, NULL);
    else
        glTexImage2D(binding, 0, (GLint)facts->internal, shape->width, shape->height, 0,
                     facts->layout, facts->type, NULL);
}

static pooled_texture *create_texture(gpu *gpu, const char *label, gpu_texture shape)
{
    if (shape.width > gpu->device.max_side || shape.height > gpu->device.max_side) {
        gpu_fail(gpu, FSY_BAD_ARGUMENT, "the %s is %dx%d, but %s allows only %d a side", label,
                 shape.width, shape.height, gpu->device.renderer, gpu->device.max_side);
        return NULL;
    }
    trim_pool(gpu);
    if (!check_room(gpu, gpu_texture_bytes(&shape)))
        return NULL;
    pooled_texture *texture = malloc(sizeof *texture);
    if (!texture) {
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the %s", label);
        return NULL;
    }
    *texture = (pooled_texture){.shape = shape, .next = gpu->textures};
    gpu->textures = texture;
    gpu->resources.allocations++;
    gpu->resources.bytes += gpu_texture_bytes(&shape);
    glGenTextures(1, &texture->name);
    glBindTexture(binding_of(&shape), texture->name);
    allocate_storage(&shape);
    if (check_gl(gpu, "the allocation of the %s, %dx%d", label, shape.width, shape.height))
        return texture;
    delete_texture(gpu, &gpu->textures);
    return NULL;
}

/* Prefers one that had this label, so that a capture shows each texture in one role. */
static pooled_texture *find_idle(gpu *gpu, const char *label, gpu_texture shape)
{
    pooled_texture *found = NULL;
    for (pooled_texture *texture = gpu->textures; texture; texture = texture->next) {
        if (texture->in_use || memcmp(&texture->shape, &shape, sizeof shape) != 0)
            continue;
        if (strncmp(texture->label, label, sizeof texture->label - 1) == 0)
            return texture;
        if (!gpu->capture)
            found = texture;
    }
    return found;
}

static void poison(gpu *gpu, gpu_texture *texture)
{
    const format_facts *facts = facts_of(texture->format);
    bool is_float = facts->type == GL_FLOAT || facts->type == GL_HALF_FLOAT;
    GLfloat value = is_float ? NAN : POISON_LEVEL;
    if (is_compute(gpu))
        glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    for (int layer = 0; layer < max_int(texture->layers, 1); layer++) {
        bind_framebuffer(gpu, texture, layer, NULL);
        if (facts->is_integer)
            glClearBufferuiv(GL_COLOR, 0,
                             (const GLuint[]){POISON_WORD, POISON_WORD, POISON_WORD, POISON_WORD});
        else
            glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){value, value, value, value});
    }
}

gpu_texture *gpu_acquire_array(gpu *gpu, const char *label, int width, int height, int layers,
                               gpu_format format)
{
    if (gpu->status != FSY_OK)
        return &gpu->placeholder.shape;
    gpu_texture shape = {width, height, layers, format};
    pooled_texture *texture = find_idle(gpu, label, shape);
    if (!texture)
        texture = create_texture(gpu, label, shape);
    if (!texture)
        return &gpu->placeholder.shape;
    texture->in_use = true;
    gpu->resources.textures_in_use++;
    if (strcmp(texture->label, label) != 0) {
        snprintf(texture->label, sizeof texture->label, "%s", label);
        debug_label(gpu, GL_TEXTURE, texture->name, label);
    }
    if (gpu->poisons)
        poison(gpu, &texture->shape);
    return &texture->shape;
}

gpu_texture *gpu_acquire(gpu *gpu, const char *label, int width, int height, gpu_format format)
{
    return gpu_acquire_array(gpu, label, width, height, 0, format);
}

void gpu_release(gpu *gpu, gpu_texture **texture)
{
    if (*texture && pooled(*texture)->in_use) {
        pooled(*texture)->in_use = false;
        pooled(*texture)->last_call = gpu->call;
        gpu->resources.textures_in_use--;
    }
    *texture = NULL;
}

gpu_texture *gpu_acquire_like(gpu *gpu, const char *label, const gpu_texture *of_that_size,
                              gpu_format format)
{
    return gpu_acquire(gpu, label, of_that_size->width, of_that_size->height, format);
}

gpu_pair gpu_acquire_pair(gpu *gpu, const char *label, int width, int height, gpu_format format)
{
    gpu_pair pair;
    pair.front = gpu_acquire(gpu, label, width, height, format);
    pair.back = gpu_acquire(gpu, label, width, height, format);
    return pair;
}

void gpu_release_pair(gpu *gpu, gpu_pair *pair)
{
    gpu_release(gpu, &pair->front);
    gpu_release(gpu, &pair->back);
}

void gpu_swap(gpu_pair *pair)
{
    *pair = (gpu_pair){pair->back, pair->front};
}

static void add_framebuffer(gpu *gpu, pooled_texture *owner, const gpu_texture *second)
{
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    framebuffer *added = malloc(sizeof *added);
    if (!added) {
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the %s", owner->label);
        return;
    }
    *added = (framebuffer){.second = second, .next = owner->framebuffers};
    owner->framebuffers = added;
    glGenFramebuffers(1, &added->name);
    glBindFramebuffer(GL_FRAMEBUFFER, added->name);
    debug_label(gpu, GL_FRAMEBUFFER, added->name, owner->label);
    if (!owner->shape.layers)
        glFramebufferTexture(GL_FRAMEBUFFER, attachments[0], owner->name, 0);
    if (second) {
        glFramebufferTexture(GL_FRAMEBUFFER, attachments[1], pooled(second)->name, 0);
        glDrawBuffers(COUNT_OF(attachments), attachments);
    }
}

void bind_framebuffer(gpu *gpu, gpu_texture *target, int layer, gpu_texture *second)
{
    const framebuffer *found = pooled(target)->framebuffers;
    while (found && found->second != second)
        found = found->next;
    if (found)
        glBindFramebuffer(GL_FRAMEBUFFER, found->name);
    else
        add_framebuffer(gpu, pooled(target), second);
    if (target->layers)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, pooled(target)->name, 0,
                                  layer);
}

void textures_destroy(gpu *gpu)
{
    while (gpu->textures)
        delete_texture(gpu, &gpu->textures);
}
