/* Status codes, images and the conventions that the whole library shares.
 *
 * The library never prints or exits. Where a struct has an fsy_default_...() call, start from that
 * and set the fields that you need, so that your source still compiles when it gains a field.
 * Compile again for each release: the binary interface is not stable.
 */
#ifndef FRAGSYNTH_CORE_H
#define FRAGSYNTH_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FSY_LINKAGE extern "C"
#else
#define FSY_LINKAGE extern
#endif

#ifdef __GNUC__
#define FSY_API FSY_LINKAGE __attribute__((visibility("default")))
#else
#define FSY_API FSY_LINKAGE
#endif

#define FSY_VERSION "0.3.0"

/* A device may have a lower limit; the message then gives it. */
#define FSY_MAX_SIDE 16384
#define FSY_MAX_PIXELS (8192 * 8192)
#define FSY_MAX_CHANNELS 64

typedef enum fsy_status {
    FSY_OK = 0,
    FSY_BAD_ARGUMENT,
    FSY_NO_DEVICE,
    FSY_OUT_OF_MEMORY,
    FSY_GPU_ERROR,
    FSY_GPU_RESET, /* the session is lost: close it */
    FSY_CANCELLED,
} fsy_status;

/* The version of the library that is running. A program needs the one that it was compiled for. */
FSY_API const char *fsy_version(void);

/* A few words for a status, such as "out of memory". */
FSY_API const char *fsy_status_name(fsy_status status);

/* The cause of this thread's latest failure. Valid until its next call into the library. */
FSY_API const char *fsy_error_message(void);

/* Full scale is 255, 65535 and 1.0. Floats may lie outside 0..1 but must be finite. */
typedef enum fsy_depth { FSY_U8 = 0, FSY_U16, FSY_F32 } fsy_depth;

/* Interleaved samples in host byte order, top row first, without padding.
 * An image whose `pixels` is NULL stands for "none". */
typedef struct fsy_image {
    int width, height, channels;
    fsy_depth depth;
    void *pixels;
} fsy_image;

/* Allocates zeroed pixels, after checking the size against the limits above. */
FSY_API fsy_status fsy_image_alloc(fsy_image *image, int width, int height, int channels,
                                   fsy_depth depth);

/* Frees pixels that the library allocated, and zeroes the struct. */
FSY_API void fsy_image_free(fsy_image *image);

FSY_API size_t fsy_image_bytes(const fsy_image *image);

/* Sample number `index`, counted over all pixels and channels, on a 0..1 scale. */
FSY_API float fsy_image_get(const fsy_image *image, size_t index);

/* Stores a sample from a 0..1 scale. Integer depths clamp and round. */
FSY_API void fsy_image_set(fsy_image *image, size_t index, float value);

/* What the samples of a picture of floats mean: any of these bits. With none, they are what a
 * display shows, as 8 and 16 bits always are, or plain data such as depth. The last of 2 or 4
 * channels is alpha. A result has the light of the input whose channels and depth it has. */
typedef uint64_t fsy_light;
#define FSY_LIGHT_LINEAR 1u /* scene-linear, and so matched on a perceptual curve */
/* Colour is multiplied by alpha, or is a glow where alpha is 0. */
#define FSY_LIGHT_PREMULTIPLIED 2u

/* Changes the light of a picture of any depth. What is not linear is taken to have the sRGB curve,
 * which goes on above 1 and is mirrored below 0. `converted->depth` chooses the result's depth;
 * integer depths clamp. If its `pixels` is NULL the library allocates them, for fsy_image_free();
 * otherwise the shape must be right. It may be `image` itself. */
FSY_API fsy_status fsy_convert_light(const fsy_image *image, fsy_light from, fsy_light to,
                                     fsy_image *converted);

/* Replaces NaN and infinite samples, which other calls refuse, by the mean of their neighbours. A
 * wide infinite region gets its channel's highest or lowest value. Counts the pixels changed. */
FSY_API fsy_status fsy_repair_image(fsy_image *image, size_t *count);

/* How every call reads a mask of one to four channels. Gives a new image of one channel, at the
 * mask's depth, with how far each pixel is covered. Grey means what it shows. Colours on black, as
 * in a palette, cover fully however dark, and fade at their edges. Of a cut-out, or of black or
 * coloured paint on a clear layer, the alpha counts. */
FSY_API fsy_status fsy_read_mask(const fsy_image *mask, fsy_image *cover);

/* The share of a mask's pixels that are at least half covered, from 0 to 1. */
FSY_API double fsy_mask_share(const fsy_image *mask);

typedef enum fsy_preset { FSY_PRESET_DEFAULT = 0, FSY_PRESET_FAST, FSY_PRESET_BEST } fsy_preset;
#define FSY_PRESET_NAMES "default|fast|best" /* in that order */

/* Both are optional, and run on the calling thread. They must not use the session, and one that
 * draws must first make its own GL context current. */
typedef struct fsy_callbacks {
    void (*progress)(void *user, float fraction);
    bool (*cancelled)(void *user); /* true ends the call with FSY_CANCELLED */
    void *user;
} fsy_callbacks;

#endif
