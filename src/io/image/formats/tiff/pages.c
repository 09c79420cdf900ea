#include "io/image/formats/tiff/pages.h"

#include <string.h>

/* Nothing else says that the first page of Canon's raw files is a preview. */
#define CR2_MARK "CR\2"
#define CR2_MARK_OFFSET 8

static bool is_page(TIFF *tiff)
{
    uint32_t kind = 0;
    TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
    return !(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK));
}

/* TIFF/EP, which DNG and NEF follow, hangs the picture from its thumbnail. */
static uint64_t find_child_page(TIFF *tiff, const uint64_t *children, uint16_t count)
{
    g_autofree uint64_t *offsets = g_memdup2(children, count * sizeof *children);
    for (uint16_t i = 0; i < count; i++)
        if (TIFFSetSubDirectory(tiff, offsets[i]) && is_page(tiff))
            return offsets[i];
    return 0;
}

bool tiff_find_pages(const uint8_t *bytes, size_t size, tiff_pages *pages, GError **error)
{
    *pages = (tiff_pages){0};
    if (size >= CR2_MARK_OFFSET + sizeof CR2_MARK &&
        memcmp(bytes + CR2_MARK_OFFSET, CR2_MARK, sizeof CR2_MARK) == 0)
        return io_fail(error, TIFF_IS_RAW);
    g_auto(tiff_stream) stream = {0};
    if (!tiff_stream_read(&stream, bytes, size, error))
        return false;
    TIFF *tiff = stream.tiff;
    const uint64_t *children;
    uint16_t count;
    bool is_alone = TIFFLastDirectory(tiff);
    if (!is_page(tiff) && TIFFGetField(tiff, TIFFTAG_SUBIFD, &count, &children)) {
        is_alone = false;
        pages->first = find_child_page(tiff, children, count);
        if (!TIFFSetDirectory(tiff, 0))
            return tiff_stream_fail(&stream, error);
    }
    do {
        if (is_page(tiff) && pages->first)
            pages->has_more = true;
        else if (is_page(tiff) || is_alone)
            pages->first = TIFFCurrentDirOffset(tiff);
    } while (!pages->has_more && !TIFFLastDirectory(tiff) && TIFFReadDirectory(tiff));
    if (!pages->first && stream.is_cut_off)
        return tiff_stream_fail(&stream, error);
    return pages->first || io_fail(error, "a TIFF file in which only thumbnails can be read; open "
                                          "it in the program that made it, and save it as PNG");
}
