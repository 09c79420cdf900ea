#include "io/image/iptc.h"

#include "io/image/format.h"
#include "io/image/safe_text.h"

#include <string.h>

enum { MARKER = 0x1c, HEAD_BYTES = 5, LONG_SIZE = 0x8000 };
enum { ENVELOPE = 1, APPLICATION = 2 };                           /* records */
enum { VERSION = 0, CHARACTER_SET = 90, FIRST_OF_PREVIEW = 200 }; /* datasets */

typedef struct dataset {
    int record, number;
    const uint8_t *value;
    size_t size;
} dataset;

/* Moves `at` past it. False at the end, and at one too long to be text. */
static bool next_dataset(const uint8_t *bytes, size_t size, size_t *at, dataset *found)
{
    if (size - *at < HEAD_BYTES || bytes[*at] != MARKER)
        return false;
    const uint8_t *head = bytes + *at;
    *found =
        (dataset){head[1], head[2], head + HEAD_BYTES, io_read_number(head + 3, 2, G_BIG_ENDIAN)};
    if (found->size >= LONG_SIZE || found->size > size - *at - HEAD_BYTES)
        return false;
    *at += HEAD_BYTES + found->size;
    return true;
}

static bool says_how_to_read(const dataset *found)
{
    return found->number == VERSION ||
           (found->record == ENVELOPE && found->number == CHARACTER_SET);
}

static bool is_no_preview(const dataset *found)
{
    return found->record == ENVELOPE ||
           (found->record == APPLICATION && found->number < FIRST_OF_PREVIEW);
}

static bool is_safe(const dataset *found)
{
    enum { KEYWORDS = 25, INSTRUCTIONS = 40, DATE = 55, TIME = 60, BYLINE_TITLE = 85 };
    enum { HEADLINE = 105, CREDIT = 110, SOURCE = 115, CAPTION_WRITER = 122 };
    static const uint8_t safe[] = {IPTC_TITLE,   KEYWORDS,       INSTRUCTIONS,  DATE,   TIME,
                                   IPTC_BYLINE,  BYLINE_TITLE,   HEADLINE,      CREDIT, SOURCE,
                                   IPTC_CAPTION, IPTC_COPYRIGHT, CAPTION_WRITER};
    return says_how_to_read(found) ||
           (found->record == APPLICATION && memchr(safe, found->number, sizeof safe) &&
            io_is_safe_text(found->value, found->size));
}

static GBytes *select_datasets(const uint8_t *bytes, size_t size,
                               bool (*is_wanted)(const dataset *))
{
    g_autoptr(GByteArray) kept = g_byte_array_new();
    bool says_anything = false;
    dataset found;
    for (size_t at = 0; next_dataset(bytes, size, &at, &found);) {
        if (!is_wanted(&found))
            continue;
        g_byte_array_append(kept, found.value - HEAD_BYTES, (guint)(HEAD_BYTES + found.size));
        says_anything |= !says_how_to_read(&found);
    }
    return says_anything ? g_bytes_new(kept->data, kept->len) : NULL;
}

GBytes *iptc_take(const uint8_t *bytes, size_t size)
{
    return select_datasets(bytes, size, is_no_preview);
}

bool iptc_keep_safe(GBytes **iptc)
{
    g_autoptr(GBytes) given = *iptc;
    *iptc = select_datasets(g_bytes_get_data(given, NULL), g_bytes_get_size(given), is_safe);
    return !*iptc || !g_bytes_equal(*iptc, given);
}

char *iptc_find_text(GBytes *iptc, int number)
{
    dataset found;
    for (size_t at = 0;
         next_dataset(g_bytes_get_data(iptc, NULL), g_bytes_get_size(iptc), &at, &found);)
        if (found.record == APPLICATION && found.number == number)
            return g_strndup((const char *)found.value, found.size);
    return NULL;
}
