/* A drawn matte on the device, with what its colours mean. */
#ifndef VIDEO_ROTO_KEY_H
#define VIDEO_ROTO_KEY_H

#include "subject/segmenter.h"

typedef struct roto_key {
    clip_picture picture; /* borrowed */
    bool is_cutout;
    unsigned marked;                 /* a bit for each object */
    float drawn[FSY_MAX_OBJECTS][3]; /* each object's colour here; black if it is not marked */
    bool is_merged; /* `drawn` lists the key's colours, which all stand for one white object */
} roto_key;

/* The objects of a clip: at least one. */
typedef struct roto_palette {
    int count;
    bool is_grey;
    float colours[1 + FSY_MAX_OBJECTS][4]; /* by label, the background first: RGB and opacity */
} roto_palette;

roto_palette roto_palette_of(const fsy_video_params *params);

roto_key roto_study_key(const clip *clip, const clip_key *key);

/* Sets a segmenter's probability and matches from one of the key's objects. */
void roto_seed(const roto_key *key, int object, const subject_scene *scene,
               subject_segmenter *segmenter);

/* Lays the key over a matte, which may be NULL. */
void roto_overlay(const clip *clip, const roto_key *key, const gpu_texture *matte,
                  gpu_texture *target);

#endif
