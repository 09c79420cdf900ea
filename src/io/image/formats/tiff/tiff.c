/* TIFF and BigTIFF through libtiff: the first page, with its tags. */
#include "io/image/colour.h"
#include "io/image/exif.h"
#include "io/image/format.h"
#include "io/image/formats/photoshop.h"
#include "io/image/formats/tiff/camera.h"
#include "io/image/formats/tiff/pages.h"
#include "io/image/formats/tiff/pixels.h"
#include "io/image/trailer.h"

#include <string.h>

#define STRIP_BYTES (256 << 10)
#define ZIP_LEVEL 1

static const io_text_field text_fields[] = {
    {"Title", TIFFTAG_DOCUMENTNAME}, {"Description", TIFFTAG_IMAGEDESCRIPTION},
    {"Author", TIFFTAG_ARTIST},      {"Copyright", TIFFTAG_COPYRIGHT},
    {"Software", TIFFTAG_SOFTWARE},  {0},
};

static bool recognises(const uint8_t *bytes, size_t size)
{
    if (size < 4 || bytes[0] != bytes[1] || (bytes[0] != 'I' && bytes[0] != 'M'))
        return false;
    uint32_t version =
        io_read_number(bytes + 2, 2, bytes[0] == 'M' ? G_BIG_ENDIAN : G_LITTLE_ENDIAN);
    return version == TIFF_VERSION_CLASSIC || version == TIFF_VERSION_BIG;
}

static GBytes *read_block(TIFF *tiff, uint32_t tag)
{
    uint32_t size;
    const void *bytes;
    return TIFFGetField(tiff, tag, &size, &bytes) && size > 0 ? g_bytes_new(bytes, size) : NULL;
}

static GBytes *read_iptc(TIFF *tiff, uint32_t tag)
{
    g_autoptr(GBytes) block = read_block(tiff, tag);
    return block ? photoshop_read_iptc(g_bytes_get_data(block, NULL), g_bytes_get_size(block))
                 : NULL;
}

static void read_resolution(TIFF *tiff, io_tags *tags)
{
    float across, down;
    uint16_t unit;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
    if (!TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &across) ||
        !TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &down) || !(across > 0 && down > 0))
        return;
    if (unit == RESUNIT_NONE) {
        tags->pixel_aspect = across == down ? 0 : (double)down / across;
        return;
    }
    double scale = unit == RESUNIT_CENTIMETER ? IO_CENTIMETRES_AN_INCH : 1;
    tags->dpi[0] = across * scale;
    tags->dpi[1] = down * scale;
}

static void read_tags(TIFF *tiff, io_tags *tags)
{
    tags->xmp = read_block(tiff, TIFFTAG_XMLPACKET);
    tags->iptc = read_iptc(tiff, TIFFTAG_RICHTIFFIPTC);
    tags->iptc = tags->iptc ? tags->iptc : read_iptc(tiff, TIFFTAG_PHOTOSHOP);
    const float *white, *rgb;
    if (TIFFGetField(tiff, TIFFTAG_WHITEPOINT, &white) &&
        TIFFGetField(tiff, TIFFTAG_PRIMARYCHROMATICITIES, &rgb))
        tags->colour.chromaticities = (io_chromaticities){
            {rgb[0], rgb[1]}, {rgb[2], rgb[3]}, {rgb[4], rgb[5]}, {white[0], white[1]}};
    for (size_t i = 0; text_fields[i].key; i++) {
        const char *text;
        if (TIFFGetField(tiff, text_fields[i].place, &text) && text && *text)
            io_tags_add_text(tags, text_fields[i].key, text);
    }
    read_resolution(tiff, tags);
    if (tags->colour.is_linear && io_profile_curve(&tags->colour) == IO_CURVE_BENT) {
        tags->colour.is_linear = false;
        io_tags_add_note(tags, "its floats are taken as display values, as its profile says; if "
                               "they are linear light, give -floats linear");
    }
}

/* Of the directory that is open. `orientation` stays as it is if that names none. */
static void read_directory_tags(TIFF *tiff, io_tags *tags, uint16_t *orientation)
{
    TIFFGetField(tiff, TIFFTAG_ORIENTATION, orientation);
    read_tags(tiff, tags);
    tags->exif = tiff_read_exif(tiff);
}

static bool decode(const io_source *file, fsy_image *image, io_tags *tags, GError **error)
{
    tiff_pages pages;
    g_auto(tiff_stream) stream = {0};
    if (!tiff_find_pages(file->bytes, file->size, &pages, error) ||
        !tiff_stream_read(&stream, file->bytes, file->size, error))
        return false;
    /* A thumbnail that comes first may hold the tags of the whole file. */
    g_auto(io_tags) of_file = {0};
    uint16_t orientation = ORIENTATION_TOPLEFT;
    if (pages.first != TIFFCurrentDirOffset(stream.tiff)) {
        read_directory_tags(stream.tiff, &of_file, &orientation);
        if (!TIFFSetSubDirectory(stream.tiff, pages.first))
            return tiff_stream_fail(&stream, error);
    }
    if (stream.is_cut_off) /* in its tags, which libtiff would do without */
        return tiff_stream_fail(&stream, error);
    *stream.complaint = '\0';
    tags->colour.icc = read_block(stream.tiff, TIFFTAG_ICCPROFILE);
    if (!tiff_read_pixels(&stream, image, tags, error))
        return false;
    read_directory_tags(stream.tiff, tags, &orientation);
    io_tags_fill_description(tags, &of_file);
    if (pages.has_more)
        io_tags_add_note(tags, "only its first page is read");
    if (orientation >= ORIENTATION_LEFTTOP)
        io_tags_swap_axes(tags);
    return exif_orient(image, orientation, error);
}

static void write_block(TIFF *tiff, uint32_t tag, GBytes *bytes)
{
    if (bytes)
        TIFFSetField(tiff, tag, (uint32_t)g_bytes_get_size(bytes), g_bytes_get_data(bytes, NULL));
}

/* TIFF's fractions have no sign, which ACES's blue needs. A profile says the same. */
static void write_chromaticities(TIFF *tiff, const io_chromaticities *xy)
{
    float points[] = {xy->white[0], xy->white[1], xy->red[0],  xy->red[1],
                      xy->green[0], xy->green[1], xy->blue[0], xy->blue[1]};
    bool fits = xy->white[1] > 0;
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
        fits &= points[i] >= 0;
    if (!fits)
        return;
    TIFFSetField(tiff, TIFFTAG_WHITEPOINT, points);
    TIFFSetField(tiff, TIFFTAG_PRIMARYCHROMATICITIES, points + 2);
}

static void write_tags(TIFF *tiff, const io_tags *tags)
{
    write_block(tiff, TIFFTAG_ICCPROFILE, tags->colour.icc);
    write_block(tiff, TIFFTAG_XMLPACKET, tags->xmp);
    write_block(tiff, TIFFTAG_RICHTIFFIPTC, tags->iptc);
    write_chromaticities(tiff, &tags->colour.chromaticities);
    for (size_t i = 0; text_fields[i].key; i++) {
        const char *text = io_tags_find_text(tags, text_fields[i].key);
        if (text)
            TIFFSetField(tiff, text_fields[i].place, text);
    }
    bool has_dpi = tags->dpi[0] > 0 && tags->dpi[1] > 0;
    double aspect = tags->pixel_aspect > 0 ? tags->pixel_aspect : 1;
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, has_dpi ? RESUNIT_INCH : RESUNIT_NONE);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, has_dpi ? tags->dpi[0] : 1.0);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, has_dpi ? tags->dpi[1] : aspect);
}

static void write_layout(TIFF *tiff, const fsy_image *image, const io_tags *tags, uint32_t rows)
{
    bool is_float = image->depth == FSY_F32;
    uint16_t alpha = tags->is_premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, image->height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, image->channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, is_float ? 32 : image->depth == FSY_U16 ? 16 : 8);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 image->channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    if (image->channels % 2 == 0)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, rows);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, ZIP_LEVEL);
    /* ffmpeg and others cannot undo the predictor for floats. */
    TIFFSetField(tiff, TIFFTAG_PREDICTOR, is_float ? PREDICTOR_NONE : PREDICTOR_HORIZONTAL);
}

static GBytes *encode(const fsy_image *image, const io_tags *tags, GError **error)
{
    g_auto(tiff_stream) stream = {0};
    if (!tiff_stream_write(&stream, error))
        return NULL;
    if (tags->exif)
        tiff_write_exif(stream.tiff, tags->exif);
    size_t row_size = io_row_bytes(image);
    int rows = (int)CLAMP(STRIP_BYTES / row_size, 1, (size_t)image->height);
    write_layout(stream.tiff, image, tags, (uint32_t)rows);
    write_tags(stream.tiff, tags);
    g_autofree uint8_t *strip = g_malloc_n((size_t)rows, row_size); /* libtiff may change it */
    for (int y = 0; y < image->height; y += rows) {
        size_t size = (size_t)MIN(rows, image->height - y) * row_size;
        memcpy(strip, io_row(image, y), size);
        if (TIFFWriteEncodedStrip(stream.tiff, (uint32_t)(y / rows), strip, (tmsize_t)size) < 0) {
            tiff_stream_fail(&stream, error);
            return NULL;
        }
    }
    return tiff_stream_finish(&stream, error);
}

const io_format io_tiff = {
    .name = "TIFF",
    .extensions = {"tif", "tiff"},
    .recognises = recognises,
    .decode = decode,
    .encode = encode,
    .channels = IO_SET(1) | IO_SET(2) | IO_SET(3) | IO_SET(4),
    .depths = IO_SET(FSY_U8) | IO_SET(FSY_U16) | IO_SET(FSY_F32),
    .tags = IO_TAG_ICC | IO_TAG_CHROMATICITIES | IO_TAG_EXIF | IO_TAG_XMP | IO_TAG_IPTC |
            IO_TAG_TEXT | IO_TAG_RESOLUTION | IO_TAG_PIXEL_ASPECT,
    .text_fields = text_fields,
    .add_fingerprint = trailer_add,
    .has_fingerprint = trailer_matches,
};
