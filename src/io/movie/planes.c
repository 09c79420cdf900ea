#include "io/movie/planes.h"

#include "io/image/format.h"

#include <string.h>

#define NATIVE_ORDER (G_BYTE_ORDER == G_LITTLE_ENDIAN ? "le" : "be")

enum { LUMA, BLUE, RED, ALPHA, PLANE_COUNT };

typedef struct luma_weights {
    int matrix;
    float red, blue;
} luma_weights;

static const luma_weights *weights_of(int matrix)
{
    static const luma_weights known[] = {
        {1, 0.2126f, 0.0722f}, {4, 0.30f, 0.11f}, {5, 0.299f, 0.114f},  {6, 0.299f, 0.114f},
        {7, 0.212f, 0.087f},   {8, 0.25f, 0.25f}, {9, 0.2627f, 0.0593f}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (known[i].matrix == matrix)
            return &known[i];
    return NULL;
}

bool planes_know_matrix(int matrix)
{
    return weights_of(matrix) && matrix != MATRIX_YCGCO;
}

static const char *const site_names[3][3] = {
    [SITE_CENTRE] = {"center", "top", "bottom"}, [SITE_FIRST] = {"left", "topleft", "bottomleft"}};

bool planes_parse_site(const char *name, plane_layout *layout)
{
    for (chroma_site x = SITE_CENTRE; x <= SITE_SECOND; x++)
        for (chroma_site y = SITE_CENTRE; y <= SITE_SECOND; y++)
            if (g_strcmp0(site_names[x][y], name) == 0) {
                layout->site_x = x;
                layout->site_y = y;
                return true;
            }
    return false;
}

const char *planes_site_name(const plane_layout *layout)
{
    return site_names[layout->site_x][layout->site_y];
}

bool planes_parse_name(const char *name, plane_layout *layout)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^yuv([aj]?)(420|422|444)p(?:(9|1[0246])(.e))?$", name, 0, 0);
    guint count = g_strv_length(parts);
    bool is_wide = count > 4;
    if (count < 3 || (is_wide && !g_str_equal(parts[4], NATIVE_ORDER)))
        return false;
    *layout = (plane_layout){.bits = is_wide ? (int)g_ascii_strtoll(parts[3], NULL, 10) : 8,
                             .halves_x = parts[2][1] == '2',
                             .halves_y = parts[2][2] == '0',
                             .has_alpha = parts[1][0] == 'a',
                             .is_full_range = parts[1][0] == 'j'};
    return true;
}

char *planes_name(const plane_layout *layout, const fsy_image *shape)
{
    /* Without "le" or "be", ffmpeg takes the host's byte order. */
    static const char *const packed[][2] = {
        {"gray", "gray16"}, {"ya8", "ya16"}, {"rgb24", "rgb48"}, {"rgba", "rgba64"}};
    if (layout->matrix == MATRIX_RGB)
        return g_strdup(packed[shape->channels - 1][shape->depth != FSY_U8]);
    return g_strdup_printf("yuv%s%sp%.0d", layout->has_alpha ? "a" : "",
                           layout->halves_y   ? "420"
                           : layout->halves_x ? "422"
                                              : "444",
                           layout->bits > 8 ? layout->bits : 0);
}

/* One frame's conversion: where its planes lie, their scales, and room for a row of each. */
typedef struct conversion {
    int width, height, chroma_width, chroma_height;
    size_t offsets[PLANE_COUNT + 1]; /* in bytes */
    bool is_wide;
    chroma_site site_x, site_y;
    luma_weights weights;
    float black, luma_span, neutral, chroma_span; /* in a plane's samples */
    int top, image_top;                           /* the largest sample of a plane, of the image */
    int32_t *rows[PLANE_COUNT], *words;
    float *values[PLANE_COUNT], *spare;
} conversion;

static conversion measure(const plane_layout *layout, const fsy_image *shape)
{
    conversion self = {
        shape->width, shape->height, (shape->width + layout->halves_x) >> layout->halves_x,
        (shape->height + layout->halves_y) >> layout->halves_y, .is_wide = layout->bits > 8};
    size_t luma = (size_t)self.width * (size_t)self.height << self.is_wide;
    size_t chroma = (size_t)self.chroma_width * (size_t)self.chroma_height << self.is_wide;
    size_t sizes[] = {luma, chroma, chroma, layout->has_alpha ? luma : 0};
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        self.offsets[plane + 1] = self.offsets[plane] + sizes[plane];
    return self;
}

size_t planes_bytes(const plane_layout *layout, const fsy_image *shape)
{
    return layout->matrix == MATRIX_RGB ? fsy_image_bytes(shape)
                                        : measure(layout, shape).offsets[PLANE_COUNT];
}

static conversion start_conversion(const plane_layout *layout, const fsy_image *image)
{
    conversion self = measure(layout, image);
    float level = (float)(1 << (layout->bits - 8));
    self.weights = *weights_of(layout->matrix);
    self.top = (1 << layout->bits) - 1;
    self.image_top = image->depth == FSY_U8 ? UINT8_MAX : UINT16_MAX;
    self.black = layout->is_full_range ? 0 : 16 * level;
    self.luma_span = layout->is_full_range ? (float)self.top : 219 * level;
    self.neutral = 128 * level;
    self.chroma_span =
        layout->is_full_range || layout->matrix == MATRIX_YCGCO ? self.luma_span : 224 * level;
    self.site_x = chroma_site_within(layout->site_x, self.width);
    self.site_y = chroma_site_within(layout->site_y, self.height);
    if (layout->has_headroom) {
        self.black -= self.luma_span / 2;
        self.luma_span *= 2;
        self.chroma_span *= 2;
    }
    size_t room = (size_t)self.width + 2 * CHROMA_REACH;
    for (int i = 0; i < PLANE_COUNT; i++) {
        self.rows[i] = g_new0(int32_t, room);
        self.values[i] = g_new0(float, room);
    }
    self.words = g_new0(int32_t, room);
    self.spare = g_new0(float, room);
    return self;
}

static void end_conversion(conversion *self)
{
    for (int i = 0; i < PLANE_COUNT; i++) {
        g_free(self->rows[i]);
        g_free(self->values[i]);
    }
    g_free(self->words);
    g_free(self->spare);
}

static int row_length(const conversion *self, int plane)
{
    return plane == BLUE || plane == RED ? self->chroma_width : self->width;
}

static size_t row_offset(const conversion *self, int plane, int y)
{
    return self->offsets[plane] + ((size_t)y * (size_t)row_length(self, plane) << self->is_wide);
}

static inline void load_samples(const void *samples, bool is_wide, size_t step, int count,
                                int32_t *restrict row)
{
    if (is_wide)
        for (int x = 0; x < count; x++)
            row[x] = ((const uint16_t *)samples)[step * x];
    else
        for (int x = 0; x < count; x++)
            row[x] = ((const uint8_t *)samples)[step * x];
}

static void load_plane_row(const conversion *self, const uint8_t *planes, int plane, int y,
                           int32_t *row)
{
    load_samples(planes + row_offset(self, plane, y), self->is_wide, 1, row_length(self, plane),
                 row);
}

static inline int32_t quantise(float value, int top)
{
    float raised = MAX(value + 0.5f, 0.0f);
    return (int32_t)MIN(raised, (float)top);
}

/* Stores offset + scale * value. */
static void store_plane_row(const conversion *self, const float *restrict values, float offset,
                            float scale, uint8_t *planes, int plane, int y)
{
    uint8_t *restrict to = planes + row_offset(self, plane, y);
    int count = row_length(self, plane), top = self->top;
    if (self->is_wide)
        for (int x = 0; x < count; x++)
            ((uint16_t *)(void *)to)[x] = (uint16_t)quantise(offset + scale * values[x], top);
    else
        for (int x = 0; x < count; x++)
            to[x] = (uint8_t)quantise(offset + scale * values[x], UINT8_MAX);
}

/* 8-bit RGB pixels are loaded and stored as 32-bit words, whose last byte belongs to the next
 * pixel. */
static bool moves_in_words(const fsy_image *image)
{
    return image->channels == 3 && image->depth == FSY_U8 && G_BYTE_ORDER == G_LITTLE_ENDIAN;
}

/* Stores the conversion's rows of red, green, blue and alpha in row `y` of the image. */
static void store_pixels(const conversion *self, const fsy_image *image, int y)
{
    size_t width = (size_t)self->width, step = (size_t)image->channels;
    uint8_t *restrict pixels = io_row(image, y);
    if (moves_in_words(image)) {
        const int32_t *red = self->rows[0], *green = self->rows[1], *blue = self->rows[2];
        int32_t *restrict words = self->words;
        for (size_t x = 0; x < width; x++)
            words[x] = red[x] | green[x] << 8 | blue[x] << 16;
        for (size_t x = 0; x < width - 1; x++)
            memcpy(pixels + 3 * x, &words[x], 4);
        memcpy(pixels + 3 * (width - 1), &words[width - 1], 3);
        return;
    }
    for (size_t channel = 0; channel < step; channel++) {
        const int32_t *row = self->rows[channel];
        if (image->depth == FSY_U8)
            for (size_t x = 0; x < width; x++)
                pixels[step * x + channel] = (uint8_t)row[x];
        else
            for (size_t x = 0; x < width; x++)
                ((uint16_t *)(void *)pixels)[step * x + channel] = (uint16_t)row[x];
    }
}

/* Loads row `y` of the image into those rows. Grey is copied to red, green and blue. */
static void load_pixels(const conversion *self, const fsy_image *image, int y)
{
    const uint8_t *pixels = io_row(image, y);
    size_t width = (size_t)self->width;
    if (moves_in_words(image)) {
        int32_t *restrict red = self->rows[0], *restrict green = self->rows[1],
                          *restrict blue = self->rows[2], *restrict words = self->words;
        for (size_t x = 0; x < width - 1; x++)
            memcpy(&words[x], pixels + 3 * x, 4);
        memcpy(&words[width - 1], pixels + 3 * (width - 1), 3);
        for (size_t x = 0; x < width; x++) {
            red[x] = words[x] & UINT8_MAX;
            green[x] = words[x] >> 8 & UINT8_MAX;
            blue[x] = words[x] >> 16 & UINT8_MAX;
        }
        return;
    }
    bool is_wide = image->depth != FSY_U8;
    for (int i = 0; i < PLANE_COUNT - image->channels % 2; i++) {
        int channel = i == ALPHA ? image->channels - 1 : image->channels < 3 ? 0 : i;
        load_samples(pixels + (channel << is_wide), is_wide, (size_t)image->channels, self->width,
                     self->rows[i]);
    }
}

static void spread_chroma(const conversion *self, const plane_layout *layout, const uint8_t *planes,
                          int plane, int y)
{
    int32_t *restrict own = self->rows[0], *restrict from = self->rows[1],
                      *restrict to = self->rows[2];
    float *restrict narrow = layout->halves_x ? self->spare + 1 : self->values[plane];
    float neutral = self->neutral;
    chroma_blend blend =
        layout->halves_y ? chroma_blend_at(self->site_y, y, self->height) : (chroma_blend){0, y, y};
    load_plane_row(self, planes, plane, y >> layout->halves_y, own);
    load_plane_row(self, planes, plane, blend.from, from);
    load_plane_row(self, planes, plane, blend.to, to);
    for (int x = 0, count = self->chroma_width; x < count; x++)
        narrow[x] = (float)own[x] - neutral + blend.slope * (float)(to[x] - from[x]);
    if (layout->halves_x)
        chroma_spread_row(self->site_x, narrow, self->width, self->values[plane]);
}

/* Between Cg and Co, and the Cb and Cr that go with the same luma. */
static void mix_chroma(float *restrict first, float *restrict second, int width, float gain)
{
    for (int x = 0; x < width; x++) {
        float sum = first[x] + second[x], difference = second[x] - first[x];
        first[x] = -gain * sum;
        second[x] = gain * difference;
    }
}

static void to_rgb(const conversion *self, const int32_t *restrict luma, int32_t *restrict red,
                   int32_t *restrict green, int32_t *restrict blue)
{
    const float *restrict cb = self->values[BLUE], *restrict cr = self->values[RED];
    int top = self->image_top, width = self->width;
    float kr = self->weights.red, kb = self->weights.blue, black = self->black;
    float gain = (float)top / self->luma_span, chroma_gain = 2 * (float)top / self->chroma_span;
    float red_cr = chroma_gain * (1 - kr), green_cr = red_cr * kr / (1 - kr - kb);
    float blue_cb = chroma_gain * (1 - kb), green_cb = blue_cb * kb / (1 - kr - kb);
    for (int x = 0; x < width; x++) {
        float grey = gain * ((float)luma[x] - black);
        red[x] = quantise(grey + red_cr * cr[x], top);
        green[x] = quantise(grey - green_cr * cr[x] - green_cb * cb[x], top);
        blue[x] = quantise(grey + blue_cb * cb[x], top);
    }
}

void planes_unpack(const plane_layout *layout, const void *planes, const fsy_image *image)
{
    conversion self = start_conversion(layout, image);
    int32_t *last = self.rows[ALPHA];
    float alpha_gain = (float)self.image_top / (float)self.top;
    for (int y = 0; y < self.height; y++) {
        spread_chroma(&self, layout, planes, BLUE, y);
        spread_chroma(&self, layout, planes, RED, y);
        if (layout->matrix == MATRIX_YCGCO)
            mix_chroma(self.values[BLUE], self.values[RED], self.width, 2.0f / 3);
        load_plane_row(&self, planes, LUMA, y, last);
        to_rgb(&self, last, self.rows[0], self.rows[1], self.rows[2]);
        if (layout->has_alpha) {
            load_plane_row(&self, planes, ALPHA, y, last);
            for (int x = 0; x < self.width; x++)
                last[x] = quantise(alpha_gain * (float)last[x], self.image_top);
        }
        store_pixels(&self, image, y);
    }
    end_conversion(&self);
}

/* Gives a row's luma, and its blue and red less the luma. */
static void from_rgb(const conversion *self, float *restrict luma, float *restrict cb,
                     float *restrict cr)
{
    const int32_t *restrict red = self->rows[0], *restrict green = self->rows[1],
                            *restrict blue = self->rows[2];
    float kr = self->weights.red, kb = self->weights.blue;
    for (int x = 0, width = self->width; x < width; x++) {
        float grey =
            (float)green[x] + kr * (float)(red[x] - green[x]) + kb * (float)(blue[x] - green[x]);
        luma[x] = grey;
        cb[x] = (float)blue[x] - grey;
        cr[x] = (float)red[x] - grey;
    }
}

/* A row in the ring buffer that holds the last CHROMA_TAPS rows of each chroma plane. */
static float *recent_row(const conversion *self, float *recent, int plane, int y)
{
    return recent + (size_t)(2 * (y % CHROMA_TAPS) + (plane == RED)) * (size_t)self->width;
}

/* The last row of pixels that goes into a row of chroma. */
static int last_row_for(const conversion *self, const plane_layout *layout, int row)
{
    int last =
        2 * row + (self->site_y == SITE_CENTRE ? 1 : CHROMA_REACH + (self->site_y == SITE_SECOND));
    return layout->halves_y ? MIN(last, self->height - 1) : row;
}

static void gather_chroma(const conversion *self, const plane_layout *layout, float *recent,
                          uint8_t *planes, int plane, int row)
{
    float *restrict wide = self->values[plane] + CHROMA_REACH;
    int width = self->width;
    if (layout->halves_y && self->site_y != SITE_CENTRE) {
        memset(wide, 0, (size_t)width * sizeof *wide);
        for (int tap = 0; tap < CHROMA_TAPS; tap++) {
            int y = 2 * row + (self->site_y == SITE_SECOND) + tap - CHROMA_REACH;
            const float *pixels = recent_row(self, recent, plane, chroma_mirror(y, self->height));
            for (int x = 0; x < width; x++)
                wide[x] += chroma_weights[tap] * pixels[x];
        }
    } else {
        const float *upper = recent_row(self, recent, plane, row << layout->halves_y);
        const float *lower = recent_row(self, recent, plane, last_row_for(self, layout, row));
        for (int x = 0; x < width; x++)
            wide[x] = 0.5f * (upper[x] + lower[x]);
    }
    if (layout->halves_x)
        chroma_halve_row(self->site_x, wide, width, self->spare);
    float weight = plane == BLUE ? self->weights.blue : self->weights.red;
    float scale = self->chroma_span / (2 * (1 - weight) * (float)self->image_top);
    store_plane_row(self, layout->halves_x ? self->spare : wide, self->neutral, scale, planes,
                    plane, row);
}

void planes_pack(const plane_layout *layout, const fsy_image *image, void *planes)
{
    conversion self = start_conversion(layout, image);
    float unit = 1 / (float)self.image_top, *values = self.values[LUMA];
    g_autofree float *recent = g_new(float, (size_t)self.width * 2 * CHROMA_TAPS);
    for (int y = 0, row = 0; y < self.height; y++) {
        float *blue = recent_row(&self, recent, BLUE, y), *red = recent_row(&self, recent, RED, y);
        load_pixels(&self, image, y);
        from_rgb(&self, values, blue, red);
        if (layout->matrix == MATRIX_YCGCO)
            mix_chroma(blue, red, self.width, 0.75f);
        store_plane_row(&self, values, self.black, self.luma_span * unit, planes, LUMA, y);
        for (; row < self.chroma_height && last_row_for(&self, layout, row) <= y; row++) {
            gather_chroma(&self, layout, recent, planes, BLUE, row);
            gather_chroma(&self, layout, recent, planes, RED, row);
        }
        if (layout->has_alpha) {
            for (int x = 0; x < self.width; x++)
                values[x] = (float)self.rows[ALPHA][x];
            store_plane_row(&self, values, 0, (float)self.top * unit, planes, ALPHA, y);
        }
    }
    end_conversion(&self);
}
