#include "io/image/formats/exr/header.h"

#include "io/image/formats/exr/streams.h"

#include <ImfStandardAttributes.h>
#include <ImfVersion.h>
#include <cstring>

namespace
{

/* Our keys for text, and OpenEXR's. Any other is the same in both. */
constexpr const char *TEXT_KEYS[][2] = {{"Copyright", "owner"}, {"Comment", "comments"}};

/* Attributes that the tags have fields for, and those that would be false of a result. */
constexpr const char *NOT_COPIED[] = {"chromaticities",
                                      "dataWindow",
                                      "displayWindow",
                                      "framesPerSecond",
                                      "FramesPerSecond",
                                      "pixelAspectRatio",
                                      "timeCode",
                                      "xDensity",
                                      "acesImageContainerFlag",
                                      "channels",
                                      "chunkCount",
                                      "compression",
                                      "dwaCompressionLevel",
                                      "idManifest",
                                      "lineOrder",
                                      "multiView",
                                      "nuke/full_layer_names",
                                      "originalDataWindow",
                                      "preview",
                                      "screenWindowCenter",
                                      "screenWindowWidth",
                                      "tiles",
                                      "version",
                                      nullptr};

io_window to_window(const Imath::Box2i &box)
{
    return {box.min.x, box.min.y, box.max.x - box.min.x + 1, box.max.y - box.min.y + 1};
}

Imath::Box2i to_box(io_window window)
{
    return {{window.x, window.y}, {window.x + window.width - 1, window.y + window.height - 1}};
}

const char *text_key(const char *key, int from)
{
    for (const auto &pair : TEXT_KEYS)
        if (strcmp(key, pair[from]) == 0)
            return pair[1 - from];
    return key;
}

/* OpenImageIO spells it with a capital. */
Imf::Rational rate_of(const Imf::Header &header)
{
    for (const char *name : {"framesPerSecond", "FramesPerSecond"})
        if (const auto *rate = header.findTypedAttribute<Imf::RationalAttribute>(name))
            return rate->value();
    return {};
}

/* Returns whether there were any. Text travels apart, since other formats hold it too. */
bool copy_attributes(const Imf::Header &from, Imf::Header &to)
{
    bool has_any = false;
    for (auto at = from.begin(); at != from.end(); ++at) {
        if (g_strv_contains(NOT_COPIED, at.name()) ||
            g_str_equal(at.attribute().typeName(), "preview") ||
            dynamic_cast<const Imf::StringAttribute *>(&at.attribute()))
            continue;
        to.insert(at.name(), at.attribute());
        has_any = true;
    }
    return has_any;
}

GBytes *save_attributes(const Imf::Header &header)
{
    Imf::Header kept;
    if (!copy_attributes(header, kept))
        return nullptr;
    memory_output output;
    kept.writeTo(output);
    return g_bytes_new(output.bytes.data(), output.bytes.size());
}

void load_attributes(GBytes *saved, Imf::Header &header)
{
    memory_input input(static_cast<const uint8_t *>(g_bytes_get_data(saved, nullptr)),
                       g_bytes_get_size(saved));
    Imf::Header kept;
    int version = Imf::EXR_VERSION;
    kept.readFrom(input, version);
    copy_attributes(kept, header);
}

} // namespace

bool exr_header_keep_safe(GBytes **attributes)
{
    Imf::Header header, safe;
    load_attributes(*attributes, header);
    bool had_others = false;
    for (auto at = header.begin(); at != header.end(); ++at) {
        /* Each renderer has its own names for the camera's matrices. */
        if (io_is_safe_key(at.name()) || g_str_has_prefix(at.attribute().typeName(), "m44"))
            safe.insert(at.name(), at.attribute());
        else
            had_others |= !g_strv_contains(NOT_COPIED, at.name());
    }
    GBytes *kept = save_attributes(safe);
    g_bytes_unref(*attributes);
    *attributes = kept;
    return had_others;
}

void exr_header_to_tags(const Imf::Header &header, io_tags *tags)
{
    tags->data_window = to_window(header.dataWindow());
    tags->display_window = to_window(header.displayWindow());
    float aspect = header.pixelAspectRatio();
    tags->pixel_aspect = aspect == 1 ? 0 : aspect;
    if (Imf::hasChromaticities(header)) {
        const auto &[red, green, blue, white] = Imf::chromaticities(header);
        tags->colour.chromaticities = {
            {red.x, red.y}, {green.x, green.y}, {blue.x, blue.y}, {white.x, white.y}};
    }
    if (Imf::hasXDensity(header) && Imf::xDensity(header) > 0) {
        tags->dpi[0] = Imf::xDensity(header);
        tags->dpi[1] = tags->dpi[0] * aspect;
    }
    Imf::Rational rate = rate_of(header);
    if (rate.n > 0 && int(rate.d) > 0) {
        tags->rate[0] = rate.n;
        tags->rate[1] = int(rate.d);
    }
    if (Imf::hasTimeCode(header)) {
        timecode_unpack(Imf::timeCode(header).timeAndFlags(), TIMECODE_OF_525_LINES, tags);
        tags->user_bits = Imf::timeCode(header).userData();
    }
    for (auto at = header.begin(); at != header.end(); ++at) {
        const auto *text = dynamic_cast<const Imf::StringAttribute *>(&at.attribute());
        if (text)
            io_tags_add_text(tags, text_key(at.name(), 1), text->value().c_str());
    }
    tags->attributes = save_attributes(header);
}

Imf::Header exr_header_from_tags(const io_tags *tags)
{
    Imf::Header header(to_box(tags->display_window), to_box(tags->data_window),
                       tags->pixel_aspect > 0 ? float(tags->pixel_aspect) : 1);
    const auto &[red, green, blue, white] = tags->colour.chromaticities;
    auto point = [](const double *xy) { return Imath::V2f(float(xy[0]), float(xy[1])); };
    if (white[1] > 0)
        Imf::addChromaticities(header, {point(red), point(green), point(blue), point(white)});
    if (uint32_t timecode = timecode_pack(tags, TIMECODE_OF_525_LINES); timecode != NO_TIMECODE)
        Imf::addTimeCode(
            header, Imf::TimeCode(timecode, tags->user_bits == NO_TIMECODE ? 0 : tags->user_bits));
    if (tags->rate[1] > 0)
        Imf::addFramesPerSecond(header, {tags->rate[0], tags->rate[1]});
    if (tags->dpi[0] > 0)
        Imf::addXDensity(header, float(tags->dpi[0]));
    if (tags->attributes)
        load_attributes(tags->attributes, header);
    for (guint i = 0; tags->text && i < tags->text->len; i++) {
        const auto *text = static_cast<const io_text *>(tags->text->pdata[i]);
        const char *key = text_key(text->key, 0);
        if (*key && header.find(key) == header.end())
            header.insert(key, Imf::StringAttribute(text->value));
    }
    return header;
}
