#include "io/image/formats/exr/rest.h"

#include <ImfChannelList.h>
#include <ImfDeepScanLineInputPart.h>
#include <ImfDeepScanLineOutputPart.h>
#include <ImfDeepTiledInputPart.h>
#include <ImfDeepTiledOutputPart.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfTiledInputPart.h>
#include <ImfTiledOutputPart.h>
#include <algorithm>
#include <cstring>
#include <glib.h>
#include <half.h>
#include <vector>

namespace
{

constexpr int BAND_ROWS = 16; /* a block of ZIP */

/* Attributes without which a part's channels cannot be found or understood. */
constexpr const char *OF_CHANNELS[] = {"name", "view", "multiView", "idManifest", nullptr};
constexpr const char *OF_STORAGE[] = {"channels", "compression", "dataWindow", "lineOrder",
                                      "tiles",    "type",        "version",    nullptr};

void copy_named(const Imf::Header &from, const char *const *names, Imf::Header &to)
{
    for (auto at = from.begin(); at != from.end(); ++at) {
        if (g_strv_contains(names, at.name()) || g_str_has_prefix(at.name(), "cryptomatte/"))
            to.insert(at.name(), at.attribute());
    }
}

size_t size_of(Imf::PixelType type)
{
    return type == Imf::HALF ? sizeof(half) : sizeof(float);
}

/* Some rows of one channel of the result. */
struct plane {
    std::string name, source; /* which is empty if the original lacks it */
    Imf::Channel channel;
    std::vector<char> bytes = {};

    Imf::Slice start(const Imath::Box2i &band)
    {
        size_t width = size_t(band.size().x) + 1, size = size_of(channel.type);
        bytes.assign(width * size_t(band.size().y + 1) * size, 0);
        return Imf::Slice::Make(channel.type, bytes.data(), band, size, width * size,
                                channel.xSampling, channel.ySampling, name == "A" ? 1 : 0);
    }

    void paste(const Imf::Slice &picture, const Imath::Box2i &shown, const Imath::Box2i &band)
    {
        size_t width = size_t(band.size().x) + 1, size = size_of(channel.type);
        for (int y = std::max(band.min.y, shown.min.y); y <= std::min(band.max.y, shown.max.y); y++)
            for (int x = std::max(band.min.x, shown.min.x); x <= std::min(band.max.x, shown.max.x);
                 x++)
                memcpy(&bytes[(size_t(y - band.min.y) * width + size_t(x - band.min.x)) * size],
                       picture.base + y * ptrdiff_t(picture.yStride) +
                           x * ptrdiff_t(picture.xStride),
                       size);
    }
};

/* Adds the other channels to the header. */
std::vector<plane> list_planes(Imf::Header &header, const Imf::Header &original,
                               const exr_place &place)
{
    std::vector<plane> planes;
    for (auto at = header.channels().begin(); at != header.channels().end(); ++at) {
        auto source = place.sources.find(at.name());
        planes.push_back(
            {at.name(), source == place.sources.end() ? "" : source->second, at.channel()});
    }
    for (auto at = original.channels().begin(); at != original.channels().end(); ++at) {
        if (place.channels.count(at.name()) || header.channels().findChannel(at.name()))
            continue;
        header.channels().insert(at.name(), at.channel());
        planes.push_back({at.name(), at.name(), at.channel()});
    }
    return planes;
}

/* A frame buffer takes a channel once, and grey is the source of three. */
void read_band(Imf::InputPart &reader, std::vector<plane> &planes, const Imath::Box2i &band,
               Imf::FrameBuffer &result)
{
    Imf::FrameBuffer read;
    std::map<std::string, const plane *> filled;
    for (plane &each : planes) {
        result.insert(each.name, each.start(band));
        /* The library gives a channel that it lacks the slice's fill value. */
        std::string source = each.source.empty() ? "no " + each.name : each.source;
        if (filled.emplace(source, &each).second)
            read.insert(source, result[each.name]);
    }
    const Imath::Box2i &data = reader.header().dataWindow();
    int first = std::max(band.min.y, data.min.y), last = std::min(band.max.y, data.max.y);
    if (first <= last) {
        reader.setFrameBuffer(read);
        reader.readPixels(first, last);
    }
    for (plane &each : planes)
        if (!each.source.empty() && filled[each.source] != &each)
            std::copy(filled[each.source]->bytes.begin(), filled[each.source]->bytes.end(),
                      each.bytes.begin());
}

void write_main_part(Imf::OutputPart writer, Imf::InputPart reader, std::vector<plane> &planes,
                     const Imf::FrameBuffer &picture)
{
    const Imath::Box2i &data = writer.header().dataWindow();
    for (int y = data.min.y; y <= data.max.y; y += BAND_ROWS) {
        Imath::Box2i band({data.min.x, y}, {data.max.x, std::min(y + BAND_ROWS - 1, data.max.y)});
        Imf::FrameBuffer buffer;
        read_band(reader, planes, band, buffer);
        for (plane &each : planes)
            if (const Imf::Slice *slice = picture.findSlice(each.name))
                each.paste(*slice, writer.header().displayWindow(), band);
        writer.setFrameBuffer(buffer);
        writer.writePixels(band.size().y + 1);
    }
}

template <typename Input, typename Output>
void copy_as(Imf::MultiPartInputFile &from, Imf::MultiPartOutputFile &to, int part)
{
    Input input(from, part);
    Output(to, part).copyPixels(input);
}

void copy_part(Imf::MultiPartInputFile &from, Imf::MultiPartOutputFile &to, int part)
{
    const std::string &type = from.header(part).type();
    if (type == Imf::SCANLINEIMAGE)
        copy_as<Imf::InputPart, Imf::OutputPart>(from, to, part);
    else if (type == Imf::TILEDIMAGE)
        copy_as<Imf::TiledInputPart, Imf::TiledOutputPart>(from, to, part);
    else if (type == Imf::DEEPSCANLINE)
        copy_as<Imf::DeepScanLineInputPart, Imf::DeepScanLineOutputPart>(from, to, part);
    else
        copy_as<Imf::DeepTiledInputPart, Imf::DeepTiledOutputPart>(from, to, part);
}

} // namespace

void exr_write_with_rest(Imf::OStream &output, const Imf::Header &header,
                         const Imf::FrameBuffer &picture, Imf::MultiPartInputFile &original,
                         const exr_place &place)
{
    /* Every part gets the result's attributes, which are the ones that may be carried. */
    std::vector<Imf::Header> headers(size_t(original.parts()), header);
    for (int part = 0; part < original.parts(); part++) {
        copy_named(original.header(part), OF_CHANNELS, headers[size_t(part)]);
        if (part != place.part)
            copy_named(original.header(part), OF_STORAGE, headers[size_t(part)]);
    }
    Imf::Header &main = headers[size_t(place.part)];
    main.setType(Imf::SCANLINEIMAGE);
    main.dataWindow().extendBy(original.header(place.part).dataWindow());
    std::vector<plane> planes = list_planes(main, original.header(place.part), place);
    Imf::MultiPartOutputFile file(output, headers.data(), original.parts(), false, 0);
    for (int part = 0; part < original.parts(); part++) {
        if (part == place.part)
            write_main_part({file, part}, {original, part}, planes, picture);
        else
            copy_part(original, file, part);
    }
}
