/* A session owns a GL context, its programs and a pool of textures, so that a second job of the
 * same shape compiles and allocates nothing. Any thread may use it, one at a time. Each call puts
 * back the context that the caller had current.
 *
 * OpenGL does not survive fork(). In a child of a process that has opened a session, fsy_open() and
 * every call that needs the device fail at once with FSY_NO_DEVICE, and closing is safe.
 */
#ifndef FRAGSYNTH_SESSION_H
#define FRAGSYNTH_SESSION_H

#include "core.h"

typedef struct fsy_session fsy_session;

typedef enum fsy_stage { FSY_STAGE_AUTO = 0, FSY_STAGE_FRAGMENT, FSY_STAGE_COMPUTE } fsy_stage;

/* The kind of device to try first. The other kind is used where this one is missing. */
typedef enum fsy_preference { FSY_PREFER_GPU = 0, FSY_PREFER_SOFTWARE } fsy_preference;

#define FSY_ANY_DEVICE (-1)

typedef struct fsy_options {
    int device; /* an index below fsy_device_count(), or FSY_ANY_DEVICE */
    fsy_preference preference;
    fsy_stage stage; /* with FSY_STAGE_AUTO, FRAGSYNTH_STAGE decides if it is set */
    /* Works in the caller's current GL 3.3 core context instead of making one. That context must
     * be current for every call, and its bindings and state are overwritten. */
    bool use_current_context;
    bool plain_gl33; /* uses no extension and nothing newer; FRAGSYNTH_PLAIN_GL33=1 does too */
    bool profile;    /* times every pass, for fsy_profile() */
    bool gl_debug;   /* passes the driver's messages to `log` */
    const char *shader_dir; /* loads shaders from this folder instead of the embedded ones */
    /* Where compiled programs are kept. NULL means FRAGSYNTH_CACHE, or else fragsynth/ in the
     * user's cache folder; an empty name turns the cache off. */
    const char *cache_dir;
    /* Under RenderDoc, captures only this frame, level and round; -1 means all of them. */
    int capture_frame, capture_level, capture_round;
    void (*log)(void *user, const char *message);
    void *log_user;
} fsy_options;

FSY_API fsy_options fsy_default_options(void);

/* `options` may be NULL. */
FSY_API fsy_status fsy_open(const fsy_options *options, fsy_session **session);
FSY_API void fsy_close(fsy_session *session);

/* The devices that the system offers, numbered with the best GPU first and software renderers last.
 */
FSY_API int fsy_device_count(void);

typedef struct fsy_device_info {
    int index; /* FSY_ANY_DEVICE in the caller's context */
    const char *renderer, *vendor, *gl_version;
    bool is_software, has_compute;
    fsy_stage stage; /* the one in use: never FSY_STAGE_AUTO */
    int max_side, max_texture_units;
} fsy_device_info;

/* The session owns the result. */
FSY_API const fsy_device_info *fsy_device(const fsy_session *session);

typedef struct fsy_resources {
    uint64_t programs_built;  /* compiled, or loaded from the cache */
    uint64_t programs_cached; /* those of them that came from the cache */
    uint64_t allocations;     /* of textures and buffers, since the session opened */
    uint64_t bytes;           /* held on the device now */
    uint64_t textures_in_use; /* held now, outside the pool */
} fsy_resources;

/* The session owns the result, and keeps it up to date. */
FSY_API const fsy_resources *fsy_session_resources(const fsy_session *session);

typedef struct fsy_timing {
    const char *name;
    bool is_pass; /* GPU time of a pass; otherwise wall time of a phase on the host */
    uint64_t count;
    double seconds, megapixels;
} fsy_timing;

/* Totals since the session opened, or NULL past the last. Passes need `profile` in the options. */
FSY_API const fsy_timing *fsy_profile(const fsy_session *session, int index);

#endif
