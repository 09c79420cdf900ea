#include "io/frames/pattern.h"

#include <string.h>

#define DIGITS "0123456789"
#define MAX_PADDING 32

typedef struct placeholder {
    size_t length; /* in the pattern; 0 where there is none */
    int padding;
} placeholder;

/* "100%done.png" and a folder "%data" are names, but "%dleft.png" is a pattern. */
static bool starts_a_word(const char *pattern, const char *percent)
{
    if (!g_ascii_isalpha(percent[2]) || !g_ascii_isalpha(percent[3]))
        return false;
    bool has_extension = percent[strcspn(percent, "./" G_DIR_SEPARATOR_S)] == '.';
    return !has_extension || (percent > pattern && g_ascii_isdigit(percent[-1]));
}

/* Percent-encoding, such as the "%d0%b0" of a name from a URL, is no placeholder. */
static bool is_escaped_byte(const char *percent)
{
    return g_ascii_isxdigit(percent[2]) && percent[3] == '%' && g_ascii_isxdigit(percent[4]) &&
           g_ascii_isxdigit(percent[5]);
}

static placeholder printf_placeholder(const char *pattern, const char *text)
{
    if (text[1] == 'd')
        return (placeholder){starts_a_word(pattern, text) || is_escaped_byte(text) ? 0 : 2, 1};
    /* Only zero padding counts, so that the "%20d" of an escaped "my%20dog" stays a name. */
    size_t digits = strspn(text + 1, DIGITS);
    if (text[1] != '0' || digits > 3 || text[1 + digits] != 'd')
        return (placeholder){0};
    return (placeholder){digits + 2, (int)MIN(g_ascii_strtoll(text + 1, NULL, 10), MAX_PADDING)};
}

/* `text` points into `pattern`. */
static placeholder placeholder_at(const char *pattern, const char *text)
{
    if (text[0] == '%')
        return printf_placeholder(pattern, text);
    bool bracket = text[0] == '[';
    size_t hashes = strspn(text + bracket, "#");
    int padding = (int)MIN(hashes, MAX_PADDING);
    if (bracket)
        return (placeholder){hashes > 0 && text[1 + hashes] == ']' ? hashes + 2 : 0, padding};
    return (placeholder){hashes >= 2 ? hashes : 0, padding};
}

bool read_frame_number(const char *digits, size_t count, int *number)
{
    gint64 value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value * 10 + (digits[i] - '0');
        if (value > MAX_FRAME_NUMBER)
            return false;
    }
    *number = (int)value;
    return true;
}

bool pattern_has_number(const char *pattern)
{
    for (const char *at = pattern; *at; at++)
        if (placeholder_at(pattern, at).length)
            return true;
    return false;
}

char *pattern_expand(const char *pattern, int number)
{
    GString *name = g_string_new(NULL);
    for (const char *at = pattern; *at;) {
        placeholder found = placeholder_at(pattern, at);
        if (found.length)
            g_string_append_printf(name, "%0*d", found.padding, number);
        else
            g_string_append_c(name, *at);
        at += MAX(found.length, 1);
    }
    return g_string_free(name, FALSE);
}

bool pattern_match(const char *pattern, const char *name, int *number)
{
    int matched = NO_FRAME;
    for (const char *at = pattern; *at;) {
        placeholder found = placeholder_at(pattern, at);
        if (!found.length) {
            if (g_ascii_tolower(*at++) != g_ascii_tolower(*name++))
                return false;
            continue;
        }
        at += found.length;
        bool is_negative = *name == '-';
        name += is_negative;
        size_t literal_digits = strspn(at, DIGITS), digits = strspn(name, DIGITS);
        int value;
        if (digits <= literal_digits || !read_frame_number(name, digits - literal_digits, &value))
            return false;
        value = is_negative ? -value : value;
        if ((is_negative && (value == 0 || value < MIN_FRAME_NUMBER)) ||
            (matched != NO_FRAME && value != matched))
            return false;
        matched = value;
        name += digits - literal_digits;
    }
    if (*name || matched == NO_FRAME)
        return false;
    *number = matched;
    return true;
}
