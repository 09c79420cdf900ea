#include "io/frames/pattern.h"

#include <string.h>

#define DIGITS "0123456789"
#define MAX_PADDING 32

typedef struct placeholder {
    size_t length; /* in the pattern; 0 where there is none */
    int padding;
} placeholder;

static placeholder printf_placeholder(const char *text)
{
    if (text[1] == 'd')
        return (placeholder){2, 1};
    /* Only zero padding counts, so that the "%20d" of an escaped "my%20dog" stays a name. */
    size_t digits = strspn(text + 1, DIGITS);
    if (text[1] != '0' || digits > 3 || text[1 + digits] != 'd')
        return (placeholder){0};
    return (placeholder){digits + 2, (int)MIN(g_ascii_strtoll(text + 1, NULL, 10), MAX_PADDING)};
}

static placeholder placeholder_at(const char *text)
{
    if (text[0] == '%')
        return printf_placeholder(text);
    bool bracket = text[0] == '[';
    size_t hashes = strspn(text + bracket, "#");
    int padding = (int)MIN(hashes, MAX_PADDING);
    if (bracket)
        return (placeholder){hashes > 0 && text[1 + hashes] == ']' ? hashes + 2 : 0, padding};
    return (placeholder){hashes >= 2 ? hashes : 0, padding};
}

static bool read_number(const char *digits, size_t count, int *number)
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
    for (; *pattern; pattern++)
        if (placeholder_at(pattern).length)
            return true;
    return false;
}

char *pattern_expand(const char *pattern, int number)
{
    GString *name = g_string_new(NULL);
    while (*pattern) {
        placeholder found = placeholder_at(pattern);
        if (found.length)
            g_string_append_printf(name, "%0*d", found.padding, number);
        else
            g_string_append_c(name, *pattern);
        pattern += MAX(found.length, 1);
    }
    return g_string_free(name, FALSE);
}

bool pattern_match(const char *pattern, const char *name, int *number)
{
    int matched = -1;
    while (*pattern) {
        placeholder found = placeholder_at(pattern);
        if (!found.length) {
            if (g_ascii_tolower(*pattern++) != g_ascii_tolower(*name++))
                return false;
            continue;
        }
        pattern += found.length;
        size_t literal_digits = strspn(pattern, DIGITS), digits = strspn(name, DIGITS);
        int value;
        if (digits <= literal_digits || !read_number(name, digits - literal_digits, &value) ||
            (matched >= 0 && value != matched))
            return false;
        matched = value;
        name += digits - literal_digits;
    }
    if (*name || matched < 0)
        return false;
    *number = matched;
    return true;
}

name_number last_number_in_name(const char *name, int *number)
{
    const char *dot = strrchr(name, '.');
    const char *end = dot ? dot : name + strlen(name);
    while (end > name && !g_ascii_isdigit(end[-1]))
        end--;
    const char *start = end;
    while (start > name && g_ascii_isdigit(start[-1]))
        start--;
    if (start == end)
        return NAME_HAS_NO_NUMBER;
    return read_number(start, (size_t)(end - start), number) ? NAME_HAS_NUMBER
                                                             : NAME_NUMBER_TOO_LARGE;
}
