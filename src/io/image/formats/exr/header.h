/* Between an EXR header and our tags. C++ only. */
#ifndef IO_IMAGE_FORMATS_EXR_HEADER_H
#define IO_IMAGE_FORMATS_EXR_HEADER_H

#include <glib.h>

G_BEGIN_DECLS
#include "io/image/format.h"
#include "io/image/formats/packed_timecode.h"
#include "io/image/metadata.h"
G_END_DECLS

#include <ImfHeader.h>

void exr_header_to_tags(const Imf::Header &header, io_tags *tags);

/* As exr_keep_safe(), but it may throw. */
bool exr_header_keep_safe(GBytes **attributes);

/* It has no channels yet. */
Imf::Header exr_header_from_tags(const io_tags *tags);

#endif
