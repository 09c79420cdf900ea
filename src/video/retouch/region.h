/* One part of an edit, and the surface that it lies on. The tracker sees only a window about it.
 * What is known of the surface is kept over the key's window: see shaders/retouch/window.glsl. */
#ifndef VIDEO_RETOUCH_REGION_H
#define VIDEO_RETOUCH_REGION_H

#include "track/tracker.h"
#include "video/retouch/cluster.h"

/* Its corner in the frame, and the side of a node, in pixels. */
typedef struct retouch_window {
    float x, y, scale;
} retouch_window;

/* All that it takes to draw a region over a frame. */
typedef struct retouch_surface {
    gpu_texture *mesh;  /* at each cell, how far it has moved since the key (xy), and its blur (zw),
                           in pixels */
    gpu_texture *light; /* at each cell, the gain since the key */
    gpu_texture *visibility; /* at each node: what hides or shades it, as in occlusion_mask.glsl */
} retouch_surface;

typedef struct retouch_region {
    gpu *gpu;
    rect box;             /* of `edit`, in the key */
    gpu_texture *edit;    /* RGBA, with alpha multiplied in */
    gpu_texture *support; /* at each cell: 1 on the edit, falling to 0 about it */
    retouch_window key_window;
    int width, height; /* of the window, in nodes */
    retouch_surface surface;

    /* Only of a region that is being followed. */
    tracker tracker;
    gpu_texture *window_state; /* the latest window, and the edit's speed */
    gpu_texture *appearance;   /* at each node, as last seen, in the key's light */
    gpu_texture *grain;        /* one texel: see pool_grain.glsl */
    clip_frame seen;           /* the latest window's contents */
} retouch_region;

typedef struct retouch_regions {
    retouch_region each[RETOUCH_MAX_PARTS];
    int count;
} retouch_regions;

/* Where a mesh has taken the edit, in pixels. */
typedef struct retouch_pose {
    float centre[2], moved[2]; /* its middle in the key, and the way from there */
    float jacobian[4];         /* the derivative of the frame's position by the key's, by columns */
    float low[2], high[2];     /* its bounds */
    float smear[2];            /* the longest motion blur */
} retouch_pose;

/* The regions of a key. Their surfaces are not yet allocated. */
void retouch_find_regions(const clip *clip, const clip_key *key, const clip_frame *frame,
                          retouch_regions *regions);
void retouch_release_regions(retouch_regions *regions);

/* Adds the surface to a state, as it is in the key. With `later`, it is spooled to there. */
void retouch_add_surface(retouch_region *region, clip_state *state, bool is_carried,
                         retouch_surface *later);

/* Waits for the mesh. */
retouch_pose retouch_measure_pose(const retouch_region *region, const gpu_texture *mesh);

static inline gpu_uniform retouch_window_uniform(const char *name, retouch_window window)
{
    return (gpu_uniform){name, {window.x, window.y, window.scale}};
}

#endif
