/* Notices saved keys by looking at their files now and then. That also works on network drives,
 * and whichever way a program saves. */
#ifndef CLI_CLIP_WATCH_KEY_FILES_H
#define CLI_CLIP_WATCH_KEY_FILES_H

#include "cli/clip/request.h"

typedef struct key_files key_files;

/* Borrows the request, whose folders of keys are listed anew at each look. */
key_files *key_files_new(const clip_request *request);
void key_files_free(key_files *files);

/* Also watches this file, which a project names. */
void key_files_add(key_files *files, const char *path);

/* Whether any came, went or changed since the last wait. Cheap enough to ask at every frame.
 * After true, the next wait lasts only until the files stop changing. */
bool key_files_changed(key_files *files);

/* Waits for a change, and then until the files stop changing. False once a stop is requested. */
bool key_files_wait(key_files *files);

/* Whether the last wait found that file new or changed. Before the first, all are. */
bool key_files_is_fresh(const key_files *files, const char *path);

/* Whether the text has the path of one. */
bool key_files_are_named_in(const key_files *files, const char *text);

#endif
