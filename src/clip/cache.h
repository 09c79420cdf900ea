/* The motion cache: textures that the caller may keep for later renders of the same footage.
 *
 *     if (!clip_cache_fetch(clip, &entry)) {
 *         ... fill the textures ...
 *         clip_cache_store(clip, &entry);
 *     }
 *
 * The textures then hold the same either way, and also where the caller keeps nothing. */
#ifndef CLIP_CACHE_H
#define CLIP_CACHE_H

#include "clip/inputs.h"

#define CLIP_MAX_CACHED 8

typedef struct clip_cached {
    gpu_texture **texture; /* of 32-bit floats or GPU_R8; another may be put in its place */
    float steps[4];        /* powers of two that the components are rounded to; 0 for exact */
} clip_cached;

typedef struct clip_entry {
    uint64_t key; /* from clip_cache_key() */
    clip_cached rows[CLIP_MAX_CACHED];
} clip_entry;

/* Of a picture's contents. 0, at no cost, if the caller has no cache. */
uint64_t clip_cache_hash(const clip *clip, const gpu_texture *picture);

/* Of a result that two hashes or keys and the preset decide. `revision` names the way that it is
 * made, and must change with it. 0, which is never cached, if either of the two is. */
uint64_t clip_cache_key(const clip *clip, const char *revision, uint64_t first, uint64_t second);

/* False, with the textures untouched, if the entry is missing, damaged or stale. */
bool clip_cache_fetch(const clip *clip, const clip_entry *entry);

/* Rounds the textures, and offers them to the caller. */
void clip_cache_store(const clip *clip, const clip_entry *entry);

#endif
