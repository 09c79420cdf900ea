/* Which of an input's metadata a result may carry. */
#ifndef IO_IMAGE_METADATA_H
#define IO_IMAGE_METADATA_H

#include "io/image/tags.h"

typedef enum io_metadata { IO_METADATA_SAFE, IO_METADATA_ALL, IO_METADATA_NONE } io_metadata;
#define IO_METADATA_NAMES "safe|all|none"

/* Whether text under this key, in a picture or a movie, is known to tell nothing private. Letter
 * case, spaces, dashes and underscores do not count, nor does a prefix such as "exr/". */
bool io_is_safe_key(const char *key);

/* Takes from the tags what the choice does not allow. How the picture is to be shown, and its
 * timecode, always stay. Returns whether `safe` left something out. */
bool io_keep_metadata(io_tags *tags, io_metadata choice);

#endif
