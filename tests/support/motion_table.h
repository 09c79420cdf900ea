/* A motion cache in memory. */
#ifndef SUPPORT_MOTION_TABLE_H
#define SUPPORT_MOTION_TABLE_H

#include "support/video_fixture.h"

enum { MOTION_TABLE_ROOM = 64 };

extern struct motion_table {
    uint64_t keys[MOTION_TABLE_ROOM];
    fsy_blob blobs[MOTION_TABLE_ROOM];
    int count, kept; /* entries, and calls that kept one */
} motion_table;

/* For `find_motion` and `keep_motion`. */
bool motion_table_find(void *user, uint64_t key, fsy_blob *blob);
bool motion_table_keep(void *user, uint64_t key, fsy_blob blob);

void motion_table_empty(void);

#endif
