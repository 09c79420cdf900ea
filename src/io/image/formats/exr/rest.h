/* Writes a picture together with the rest of the file that it came from. C++ only. */
#ifndef IO_IMAGE_FORMATS_EXR_REST_H
#define IO_IMAGE_FORMATS_EXR_REST_H

#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfMultiPartInputFile.h>
#include <map>
#include <set>
#include <string>

/* The picture's place in its file. */
struct exr_place {
    int part = 0;
    std::set<std::string> channels;             /* that it replaces */
    std::map<std::string, std::string> sources; /* of each of its own, for the overscan */
};

/* `header` and `picture` are as for a file of the picture alone, whose slices cover the display
 * window. Other channels, other parts and all outside that window are copied from `original`. */
void exr_write_with_rest(Imf::OStream &output, const Imf::Header &header,
                         const Imf::FrameBuffer &picture, Imf::MultiPartInputFile &original,
                         const exr_place &place);

#endif
