#include "cli/device/contact_sheet.h"

#include <string.h>

#define MOST_ROWS 24
#define MOST_COLUMNS 32
#define MARGIN 8
#define BACKGROUND 48
#define INK 230

#define GLYPH_WIDTH 3
#define GLYPH_HEIGHT 5
#define DOT_SIDE 2
#define LETTER_PITCH ((GLYPH_WIDTH + 1) * DOT_SIDE)
#define CAPTION_HEIGHT ((GLYPH_HEIGHT + 2) * DOT_SIDE)

/* An octal digit for each row of dots, from the top. */
static const char letters[] = "0123456789abcdefghijklmnopqrstuvwxyz-";
static const unsigned glyphs[sizeof letters - 1] = {
    075557, 026227, 071747, 071717, 055711, 074717, 074757, 071122, 075757, 075717,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
    055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222,
    055557, 055552, 055775, 055255, 055222, 071247, 000700};

typedef struct cell {
    guint row, column;
    int rank;
    fsy_image thumbnail;
} cell;

struct contact_sheet {
    GPtrArray *rows, *columns; /* their names */
    GArray *cells;
    guint row_spacing; /* rows at multiples of this are kept */
    int cell_width, cell_height;
};

static void clear_cell(void *each)
{
    fsy_image_free(&((cell *)each)->thumbnail);
}

contact_sheet *contact_sheet_new(void)
{
    contact_sheet *self = g_new0(contact_sheet, 1);
    self->rows = g_ptr_array_new_with_free_func(g_free);
    self->columns = g_ptr_array_new_with_free_func(g_free);
    self->cells = g_array_new(false, false, sizeof(cell));
    g_array_set_clear_func(self->cells, clear_cell);
    self->row_spacing = 1;
    self->cell_width = SHEET_THUMBNAIL_SIDE + MARGIN;
    return self;
}

void contact_sheet_free(contact_sheet *self)
{
    g_ptr_array_unref(self->rows);
    g_ptr_array_unref(self->columns);
    g_array_unref(self->cells);
    g_free(self);
}

/* Adds the name if it is new. The latest is the likeliest. */
static guint index_of(GPtrArray *names, const char *name)
{
    for (guint i = names->len; i-- > 0;) {
        if (g_str_equal(names->pdata[i], name))
            return i;
    }
    g_ptr_array_add(names, g_strdup(name));
    return names->len - 1;
}

void contact_sheet_add(contact_sheet *self, const char *row, int rank, const char *column,
                       fsy_image thumbnail)
{
    cell added = {index_of(self->rows, row), index_of(self->columns, column), rank, thumbnail};
    g_array_append_val(self->cells, added);
    self->cell_height = MAX(self->cell_height, CAPTION_HEIGHT + thumbnail.height + MARGIN);
    if (self->rows->len > MOST_ROWS * self->row_spacing)
        self->row_spacing *= 2;
    for (guint i = self->cells->len; i-- > 0;) {
        const cell *each = &g_array_index(self->cells, cell, i);
        if (each->row % self->row_spacing != 0 || each->column >= MOST_COLUMNS)
            g_array_remove_index(self->cells, i);
    }
}

static uint8_t *pixel_at(const fsy_image *image, int x, int y)
{
    return (uint8_t *)image->pixels + (size_t)(y * image->width + x) * (size_t)image->channels;
}

static void draw_glyph(fsy_image *picture, int left, int top, unsigned glyph)
{
    for (int y = 0; y < GLYPH_HEIGHT * DOT_SIDE; y++) {
        for (int x = 0; x < GLYPH_WIDTH * DOT_SIDE; x++) {
            int dot = y / DOT_SIDE * GLYPH_WIDTH + x / DOT_SIDE;
            if (glyph >> (GLYPH_WIDTH * GLYPH_HEIGHT - 1 - dot) & 1)
                memset(pixel_at(picture, left + x, top + y), INK, 3);
        }
    }
}

static void draw_caption(fsy_image *picture, int left, int top, const char *caption)
{
    for (int i = 0; caption[i] && i < SHEET_THUMBNAIL_SIDE / LETTER_PITCH; i++) {
        const char *letter = strchr(letters, caption[i]);
        if (letter)
            draw_glyph(picture, left + i * LETTER_PITCH, top, glyphs[letter - letters]);
    }
}

static void draw_thumbnail(fsy_image *picture, int left, int top, const fsy_image *thumbnail)
{
    int channels = thumbnail->channels;
    for (int y = 0; y < thumbnail->height; y++) {
        for (int x = 0; x < thumbnail->width; x++) {
            const uint8_t *from = pixel_at(thumbnail, x, y);
            uint8_t *to = pixel_at(picture, left + x, top + y);
            int alpha = channels % 2 == 0 ? from[channels - 1] : 255;
            for (int c = 0; c < 3; c++)
                to[c] =
                    (uint8_t)((from[channels < 3 ? 0 : c] * alpha + to[c] * (255 - alpha)) / 255);
        }
    }
}

static int compare_cells(const void *first, const void *second)
{
    const cell *a = first, *b = second;
    return a->rank != b->rank ? a->rank - b->rank : (int)a->row - (int)b->row;
}

bool contact_sheet_draw(contact_sheet *self, fsy_image *picture, GError **error)
{
    int rows = (int)((self->rows->len + self->row_spacing - 1) / self->row_spacing);
    int width = MARGIN + (int)MIN(self->columns->len, MOST_COLUMNS) * self->cell_width;
    if (!io_check(fsy_image_alloc(picture, width, MARGIN + rows * self->cell_height, 3, FSY_U8),
                  error))
        return false;
    memset(picture->pixels, BACKGROUND, fsy_image_bytes(picture));
    g_array_sort(self->cells, compare_cells);
    int top = MARGIN;
    for (guint i = 0; i < self->cells->len; i++) {
        const cell *each = &g_array_index(self->cells, cell, i);
        if (i > 0 && each->row != each[-1].row)
            top += self->cell_height;
        int left = MARGIN + (int)each->column * self->cell_width;
        g_autofree char *caption =
            g_strjoin(" ", self->rows->pdata[each->row], self->columns->pdata[each->column], NULL);
        draw_caption(picture, left, top, caption);
        draw_thumbnail(picture, left, top + CAPTION_HEIGHT, &each->thumbnail);
    }
    return true;
}
