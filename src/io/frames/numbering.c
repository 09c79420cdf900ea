#include "io/frames/numbering.h"

#include "io/frames/pattern.h"

#include <string.h>

#define LEAST_SEED_DIGITS 8
#define LEAST_PADDED_DIGITS 3
#define LEAST_FRAMES_IN_A_ROW                                                                      \
    3 /* fewer names that differ only in a number may be drafts of one key */

struct numbering {
    GHashTable *before_zero;     /* the set of what precedes a last number of 0 */
    GHashTable *before_brackets; /* from what precedes " (7)" to the count of such names */
    GHashTable *before_last;     /* from what precedes a last number to the count of such names */
    GHashTable *stems;           /* the set of names without their extensions */
};

/* A run of digits in a name. Where there is none, both point to the start of the name. */
typedef struct digits {
    const char *start, *end;
} digits;

static digits digits_before(const char *name, const char *end)
{
    while (end > name && !g_ascii_isdigit(end[-1]))
        end--;
    const char *start = end;
    while (start > name && g_ascii_isdigit(start[-1]))
        start--;
    return (digits){start, end};
}

static size_t length_of(digits digits)
{
    return (size_t)(digits.end - digits.start);
}

static const char *end_of_stem(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

/* For g_free(): the name before " (7)", or NULL if the digits are not in brackets. */
static char *text_before_brackets(const char *name, digits at)
{
    if (at.start == name || at.start[-1] != '(' || *at.end != ')')
        return NULL;
    return g_strchomp(g_strndup(name, (size_t)(at.start - 1 - name)));
}

static int count_of(GHashTable *counts, const char *text)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, text));
}

/* Takes over `text`. */
static void count_up(GHashTable *counts, char *text)
{
    g_hash_table_insert(counts, text, GINT_TO_POINTER(count_of(counts, text) + 1));
}

numbering *numbering_new(const GPtrArray *names)
{
    numbering *self = g_new(numbering, 1);
    *self = (numbering){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        digits last = digits_before(name, end_of_stem(name));
        if (!g_hash_table_add(self->stems, g_strndup(name, (size_t)(end_of_stem(name) - name))))
            continue;
        if (length_of(last) > 0 && strspn(last.start, "0") == length_of(last))
            g_hash_table_add(self->before_zero, g_strndup(name, (size_t)(last.start - name)));
        char *before = text_before_brackets(name, last);
        if (before)
            count_up(self->before_brackets, before);
        if (length_of(last) > 0)
            count_up(self->before_last, g_strndup(name, (size_t)(last.start - name)));
    }
    return self;
}

void numbering_free(numbering *numbering)
{
    g_hash_table_unref(numbering->before_zero);
    g_hash_table_unref(numbering->before_brackets);
    g_hash_table_unref(numbering->before_last);
    g_hash_table_unref(numbering->stems);
    g_free(numbering);
}

/* As in "_v2", "0004v2" or " copy 2". */
static bool is_version(const char *name, digits at)
{
    static const char *const words[] = {"v", "ver", "version", "rev", "revision", "copy", NULL};
    const char *end = at.start > name && strchr(" _-.(", at.start[-1]) ? at.start - 1 : at.start;
    const char *start = end;
    while (start > name && g_ascii_isalpha(start[-1]))
        start--;
    g_autofree char *word = g_ascii_strdown(start, end - start);
    /* In "plate2_v.0007.png" the v is a word of its own. */
    return g_strv_contains(words, word) && length_of(at) <= LEAST_PADDED_DIGITS &&
           (end == at.start || strlen(word) > 1);
}

static bool looks_like_a_frame(const char *name, digits at)
{
    if (is_version(name, at))
        at = digits_before(name, at.start);
    return length_of(at) > 0 &&
           (at.start == name || (length_of(at) >= LEAST_PADDED_DIGITS && *at.start == '0'));
}

/* As in "00012-3141592653.png". */
static bool is_seed(const char *name, digits at, digits earlier)
{
    return earlier.start == name && *name == '0' && length_of(earlier) >= LEAST_PADDED_DIGITS &&
           length_of(at) >= LEAST_SEED_DIGITS && *at.start != '0';
}

/* How many names of the folder end in a number at this place, after the same text. */
static int count_alike(const char *name, digits at, const numbering *folder)
{
    g_autofree char *before = g_strndup(name, (size_t)(at.start - name));
    return folder ? count_of(folder->before_last, before) : 0;
}

/* Where the frame's number ends before a remark such as "_final2", "@2x" or "_1920x1080", or
 * before any text with a number beside names that have none: "key_0009_b2" beside "key_0001".
 * NULL if there is no such remark. */
static const char *start_of_remark(const char *name, digits last, const numbering *folder)
{
    static const char known[] = "^([ _.-]*(final|take|edit|alt|fix|draft|try|variant)[ _-]?\\d|"
                                "[ _.@-]+(\\d+(x|k|p|px|-?bit|dpi)|\\d+x\\d+|x\\d))$";
    if (*last.start == '0' || count_alike(name, last, folder) >= LEAST_FRAMES_IN_A_ROW)
        return NULL;
    for (digits at = digits_before(name, last.start); length_of(at) > 0;
         at = digits_before(name, at.start)) {
        if (length_of(at) < LEAST_PADDED_DIGITS || *at.start != '0')
            continue;
        g_autofree char *remark = g_strndup(at.end, (size_t)(end_of_stem(name) - at.end));
        bool is_remark =
            g_regex_match_simple(known, remark, G_REGEX_RAW | G_REGEX_CASELESS, 0) ||
            (length_of(last) < LEAST_PADDED_DIGITS && count_alike(name, at, folder) > 0);
        return is_remark ? at.end : NULL;
    }
    return NULL;
}

typedef enum brackets { NUMBER_FRAMES, COUNT_COPIES, COULD_DO_EITHER } brackets;

/* " (7)" is a browser's count of copies, but it is also how Windows numbers files that are renamed
 * together. The other names in the folder decide. */
static brackets read_brackets(const char *before, bool follows_frame, const numbering *folder)
{
    if (folder && g_hash_table_contains(folder->stems, before))
        return COUNT_COPIES;
    int count = folder ? count_of(folder->before_brackets, before) : 1;
    if (count > 1 + follows_frame)
        return NUMBER_FRAMES;
    return follows_frame ? COUNT_COPIES : COULD_DO_EITHER;
}

/* "shot.-005.png" is frame -5. "shot-005.png" is negative only if "shot0000.png" is there too,
 * since a dash is usually a separator. Frame 0 never has a sign. */
static bool is_negative(const char *name, digits at, const numbering *folder)
{
    size_t length = (size_t)(at.start - name);
    if (length == 0 || at.start[-1] != '-')
        return false;
    g_autofree char *with_dash = g_strndup(name, length), *without = g_strndup(name, length - 1);
    if (folder && g_hash_table_contains(folder->before_zero, with_dash))
        return false;
    if (length == 1 || strchr("._-", at.start[-2]))
        return true;
    return folder && g_hash_table_contains(folder->before_zero, without);
}

name_number number_in_name(const char *name, const numbering *folder, int *number)
{
    digits at = digits_before(name, end_of_stem(name));
    if (length_of(at) == 0)
        return NAME_HAS_NO_NUMBER;
    const char *remark = start_of_remark(name, at, folder);
    if (remark)
        at = digits_before(name, remark);
    for (digits earlier; length_of(earlier = digits_before(name, at.start)) > 0; at = earlier) {
        g_autofree char *before = text_before_brackets(name, at);
        brackets kind = before ? read_brackets(before, looks_like_a_frame(name, earlier), folder)
                               : NUMBER_FRAMES;
        if (kind == COULD_DO_EITHER)
            return NAME_IS_AMBIGUOUS;
        if (kind == NUMBER_FRAMES && !is_version(name, at) && !is_seed(name, at, earlier))
            break;
    }
    if (!read_frame_number(at.start, length_of(at), number))
        return NAME_NUMBER_TOO_LARGE;
    if (!is_negative(name, at, folder))
        return NAME_HAS_NUMBER;
    if (-*number < MIN_FRAME_NUMBER)
        return NAME_NUMBER_TOO_LARGE;
    *number = -*number;
    return NAME_HAS_NUMBER;
}
