/* .ebs projects of the EbSynth app. docs/projects.md gives the layout. */
#ifndef IO_FRAMES_EBS_H
#define IO_FRAMES_EBS_H

#include "io/base/error.h"

#define EBS_MAX_BYTES (16 << 20)
#define EBS_MAX_INTERVALS 10000

typedef struct ebs_weights {
    float key, video, mask, mapping, deflicker, diversity;
} ebs_weights;

/* Those of a new project in the app. */
extern const ebs_weights ebs_default_weights;

typedef struct ebs_interval {
    int key, first, last; /* a bound that is off is the key */
    char *output;
} ebs_interval;

/* Paths are as the file has them, but with forward slashes. */
typedef struct ebs_project {
    char *video, *keys;
    char *masks; /* NULL if they are off */
    ebs_weights weights;
    ebs_interval *intervals;
    int interval_count; /* 1 or more */
    int detail;         /* from 1, the best, to 4; 0 if the file does not say */
    float frame_rate;   /* 0 if the file does not say */
} ebs_project;

/* Its messages give the cause alone. */
ebs_project *ebs_parse(const uint8_t *bytes, size_t size, GError **error);
ebs_project *ebs_read(const char *path, GError **error);
void ebs_free(ebs_project *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ebs_project, ebs_free)

#endif
