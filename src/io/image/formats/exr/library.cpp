#include "io/image/formats/exr/library.h"

#include "io/image/formats/exr/header.h"
#include "io/image/formats/exr/rest.h"
#include "io/image/formats/exr/streams.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfVersion.h>
#include <ImfXdr.h>
#include <algorithm>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace
{

constexpr int BAND_ROWS = 256; /* the tallest block of any compression */
constexpr int MOST_DATA_SIDE = 2 * FSY_MAX_SIDE;
constexpr int MOST_TILE_SIDE = 4096;

/* No exception may reach C. */
template <typename Work> bool guarded(GError **error, Work work)
{
    try {
        work();
        return true;
    } catch (const std::bad_alloc &) {
        return io_fail(error, "out of memory");
    } catch (const std::exception &cause) {
        const char *text = cause.what(), *after_name = strstr(text, "\"EXR\". ");
        text = after_name ? after_name + strlen("\"EXR\". ") : text;
        return io_fail(error, "bad EXR: %s", strstr(text, IO_CUT_OFF) ? IO_CUT_OFF : text);
    }
}

/* The library allocates whatever size an attribute claims, so each must first fit in the file. */
void check_sizes(memory_input input)
{
    char name[Imf::Name::SIZE + 1] = "";
    auto read_name = [&] {
        Imf::Xdr::read<Imf::StreamIO>(input, Imf::Name::MAX_LENGTH, name);
        return *name != '\0';
    };
    int version = 0;
    unsigned size = 0;
    input.seekg(sizeof Imf::MAGIC);
    Imf::Xdr::read<Imf::StreamIO>(input, version);
    while (read_name() || (Imf::isMultiPart(version) && read_name())) {
        read_name(); /* of its type */
        Imf::Xdr::read<Imf::StreamIO>(input, size);
        input.seekg(input.tellg() + size);
    }
}

/* Calls `read(band)` for the rows of the data that the window shows. */
template <typename Read> void for_each_band(const Imath::Box2i &data, io_window window, Read read)
{
    int last = std::min(data.max.y, window.y + window.height - 1);
    for (int y = std::max(data.min.y, window.y); y <= last; y += BAND_ROWS)
        read(Imath::Box2i({data.min.x, y}, {data.max.x, std::min(y + BAND_ROWS - 1, last)}));
}

/* Copies what the window shows of a band into a channel. `sample` takes an index in the band. */
template <typename Sample>
void place(const Imath::Box2i &band, io_window window, fsy_image *image, int channel, Sample sample)
{
    size_t width = size_t(band.size().x) + 1, channels = size_t(image->channels);
    int left = std::max(band.min.x, window.x);
    int right = std::min(band.max.x, window.x + window.width - 1);
    for (int y = band.min.y; y <= band.max.y; y++) {
        float *row = static_cast<float *>(image->pixels) +
                     size_t(y - window.y) * size_t(window.width) * channels + channel;
        for (int x = left; x <= right; x++)
            row[size_t(x - window.x) * channels] =
                sample(size_t(y - band.min.y) * width + size_t(x - band.min.x));
    }
}

} // namespace

struct exr_file {
    memory_input input;
    std::unique_ptr<Imf::MultiPartInputFile> parts;
    std::vector<exr_channel> channels;
    std::deque<std::string> names, stored_names; /* of each channel */
    bool has_chroma = false;

    exr_file(const uint8_t *bytes, size_t size) : input(bytes, size)
    {
        static std::once_flag limited;
        std::call_once(limited, [] {
            Imf::Header::setMaxImageSize(MOST_DATA_SIDE, MOST_DATA_SIDE);
            Imf::Header::setMaxTileSize(MOST_TILE_SIDE, MOST_TILE_SIDE);
        });
        check_sizes({bytes, size});
        parts = std::make_unique<Imf::MultiPartInputFile>(input, 0, false);
        has_chroma = parts->parts() == 1 && parts->header(0).channels().findChannel("RY");
        for (int part = 0; part < parts->parts(); part++)
            list_channels(part);
        if (channels.empty())
            throw Iex::InputExc("it holds deep data; flatten it first");
        channels.push_back({});
    }

    void list_channels(int part)
    {
        const Imf::Header &header = parts->header(part);
        if (header.hasType() && Imf::isDeepData(header.type()))
            return;
        for (auto at = header.channels().begin(); at != header.channels().end(); ++at) {
            std::string name = at.name();
            if (has_chroma)
                name = name == "RY" ? "R" : name == "Y" ? "G" : name == "BY" ? "B" : name;
            stored_names.push_back(name);
            bool is_bare = parts->parts() > 1 && name.find('.') == std::string::npos;
            names.push_back(is_bare && header.hasName() ? header.name() + "." + name : name);
            channels.push_back({names.back().c_str(), part, at.channel().type == Imf::HALF});
        }
    }

    bool is_from_chroma(int channel) const
    {
        const std::string &name = stored_names[size_t(channel)];
        return has_chroma && (name == "R" || name == "G" || name == "B");
    }

    void read_part(int part, const exr_pick *picks, io_window window, fsy_image *image)
    {
        std::map<int, std::vector<float>> planes;
        for (int c = 0; c < image->channels; c++)
            if (int channel = picks[c].channel; channel != EXR_ZEROS &&
                                                channels[size_t(channel)].part == part &&
                                                !is_from_chroma(channel))
                planes[channel];
        if (planes.empty())
            return;
        Imf::InputPart reader(*parts, part);
        for_each_band(reader.header().dataWindow(), window, [&](const Imath::Box2i &band) {
            Imf::FrameBuffer buffer;
            for (auto &[channel, plane] : planes) {
                plane.resize(size_t(band.size().x + 1) * size_t(band.size().y + 1));
                buffer.insert(stored_names[size_t(channel)],
                              Imf::Slice::Make(Imf::FLOAT, plane.data(), band));
            }
            reader.setFrameBuffer(buffer);
            reader.readPixels(band.min.y, band.max.y);
            for (int c = 0; c < image->channels; c++)
                if (auto found = planes.find(picks[c].channel); found != planes.end())
                    place(band, window, image, c,
                          [&](size_t i) { return found->second[i] * picks[c].factor; });
        });
    }

    void read_chroma(const exr_pick *picks, io_window window, fsy_image *image)
    {
        memory_input again(input.bytes, input.size);
        Imf::RgbaInputFile reader(again, 0);
        std::vector<Imf::Rgba> pixels;
        for_each_band(reader.dataWindow(), window, [&](const Imath::Box2i &band) {
            size_t width = size_t(band.size().x) + 1;
            pixels.resize(width * size_t(band.size().y + 1));
            reader.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), band), 1, width);
            reader.readPixels(band.min.y, band.max.y);
            for (int c = 0; c < image->channels; c++) {
                if (picks[c].channel == EXR_ZEROS || !is_from_chroma(picks[c].channel))
                    continue;
                char name = stored_names[size_t(picks[c].channel)][0];
                auto member = name == 'R'   ? &Imf::Rgba::r
                              : name == 'G' ? &Imf::Rgba::g
                                            : &Imf::Rgba::b;
                place(band, window, image, c,
                      [&](size_t i) { return pixels[i].*member * picks[c].factor; });
            }
        });
    }
};

exr_file *exr_open(const uint8_t *bytes, size_t size, GError **error)
{
    exr_file *file = nullptr;
    guarded(error, [&] { file = new exr_file(bytes, size); });
    return file;
}

void exr_close(exr_file *file)
{
    delete file;
}

const exr_channel *exr_channels(const exr_file *file)
{
    return file->channels.data();
}

bool exr_read_tags(const exr_file *file, int part, io_tags *tags, GError **error)
{
    return guarded(error, [&] { exr_header_to_tags(file->parts->header(part), tags); });
}

bool exr_read(exr_file *file, const exr_pick *picks, io_window window, fsy_image *image,
              GError **error)
{
    return guarded(error, [&] {
        for (int part = 0; part < file->parts->parts(); part++)
            file->read_part(part, picks, window, image);
        if (file->has_chroma)
            file->read_chroma(picks, window, image);
    });
}

bool exr_keep_safe(GBytes **attributes)
{
    bool had_others = true;
    if (!guarded(nullptr, [&] { had_others = exr_header_keep_safe(attributes); }))
        g_bytes_unref(std::exchange(*attributes, nullptr));
    return had_others;
}

/* Grey stands for each colour, and colour's green for grey. */
static exr_place find_place(const exr_original *original, const char *const *names, int channels)
{
    const exr_file *file = original->file;
    auto stored = [&](int pick) {
        return file->stored_names[size_t(original->picks[pick].channel)];
    };
    exr_place place;
    place.part = file->channels[size_t(original->picks[0].channel)].part;
    for (int pick = 0; pick < original->count; pick++)
        if (original->picks[pick].channel != EXR_ZEROS)
            place.channels.insert(stored(pick));
    for (int c = 0; c < channels; c++) {
        bool is_alpha = channels % 2 == 0 && c == channels - 1;
        int pick = is_alpha ? original->count - 1 : original->count < 3 ? 0 : channels < 3 ? 1 : c;
        if ((!is_alpha || original->count % 2 == 0) && original->picks[pick].channel != EXR_ZEROS)
            place.sources[names[c]] = stored(pick);
    }
    if (file->has_chroma) { /* whose overscan keeps its luminance alone */
        place.channels.insert({"Y", "RY", "BY"});
        for (auto &[name, source] : place.sources)
            source = name == "A" ? source : "Y";
    }
    return place;
}

GBytes *exr_rewrite(const fsy_image *image, const char *const *names, const io_tags *tags,
                    const exr_original *original, GError **error)
{
    GBytes *file = nullptr;
    guarded(error, [&] {
        const float *samples = static_cast<const float *>(image->pixels);
        size_t channels = size_t(image->channels),
               size = tags->is_half ? sizeof(half) : sizeof(float);
        size_t count = tags->is_half ? size_t(image->width) * size_t(image->height) * channels : 0;
        std::vector<half> halves(samples, samples + count);
        const char *first = tags->is_half ? reinterpret_cast<const char *>(halves.data())
                                          : reinterpret_cast<const char *>(samples);
        Imf::PixelType type = tags->is_half ? Imf::HALF : Imf::FLOAT;
        Imf::Header header = exr_header_from_tags(tags);
        Imf::FrameBuffer buffer;
        for (size_t c = 0; c < channels; c++) {
            header.channels().insert(names[c], Imf::Channel(type));
            buffer.insert(names[c], Imf::Slice::Make(type, first + c * size, header.displayWindow(),
                                                     channels * size));
        }
        memory_output output;
        if (original) {
            exr_write_with_rest(output, header, buffer, *original->file->parts,
                                find_place(original, names, image->channels));
        } else {
            Imf::OutputFile writer(output, header, 0);
            writer.setFrameBuffer(buffer);
            writer.writePixels(tags->data_window.height);
        }
        file = g_bytes_new(output.bytes.data(), output.bytes.size());
    });
    return file;
}

GBytes *exr_write(const fsy_image *image, const char *const *names, const io_tags *tags,
                  GError **error)
{
    return exr_rewrite(image, names, tags, nullptr, error);
}
