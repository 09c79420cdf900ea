/* Files in memory, as OpenEXR reads and writes them. C++ only. */
#ifndef IO_IMAGE_FORMATS_EXR_STREAMS_H
#define IO_IMAGE_FORMATS_EXR_STREAMS_H

#include <glib.h>

G_BEGIN_DECLS
#include "io/image/format.h"
G_END_DECLS

#include <IexBaseExc.h>
#include <ImfIO.h>
#include <algorithm>
#include <vector>

struct memory_input : Imf::IStream {
    const uint8_t *bytes;
    uint64_t size, position = 0;

    memory_input(const uint8_t *bytes, uint64_t size) : IStream("EXR"), bytes(bytes), size(size)
    {
    }
    bool read(char *to, int count) override
    {
        if (count < 0 || position > size || uint64_t(count) > size - position)
            throw Iex::InputExc(IO_CUT_OFF);
        std::copy_n(bytes + position, count, to);
        position += uint64_t(count);
        return position < size;
    }
    uint64_t tellg() override
    {
        return position;
    }
    void seekg(uint64_t to) override
    {
        position = to;
    }
};

struct memory_output : Imf::OStream {
    std::vector<char> bytes;
    size_t position = 0;

    memory_output() : OStream("EXR")
    {
    }
    void write(const char *from, int count) override
    {
        bytes.resize(std::max(bytes.size(), position + size_t(count)));
        std::copy_n(from, count, bytes.data() + position);
        position += size_t(count);
    }
    uint64_t tellp() override
    {
        return position;
    }
    void seekp(uint64_t to) override
    {
        position = to;
    }
};

#endif
