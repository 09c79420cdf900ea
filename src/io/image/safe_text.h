/* A field that is safe by its name may still say too much. */
#ifndef IO_IMAGE_SAFE_TEXT_H
#define IO_IMAGE_SAFE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Whether the text has no coordinates, path of a file or command line. Zero bytes are passed over,
 * so it may be UTF-16. */
bool io_is_safe_text(const void *text, size_t size);

#endif
