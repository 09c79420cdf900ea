#include "io/movie/text.h"

GMatchInfo *text_match(const char *text, const char *expression)
{
    g_autoptr(GRegex) regex = g_regex_new(expression, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match(regex, text, 0, &match);
    return match;
}

bool text_has(const char *text, const char *expression)
{
    g_autoptr(GMatchInfo) match = text_match(text, expression);
    return g_match_info_matches(match);
}

char *text_find(const char *text, const char *expression)
{
    g_autoptr(GMatchInfo) match = text_match(text, expression);
    return g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;
}

bool text_get_numbers(const GMatchInfo *match, double *numbers, int count)
{
    for (int i = 0; g_match_info_matches(match) && i < count; i++) {
        g_autofree char *word = g_match_info_fetch(match, i + 1);
        numbers[i] = g_ascii_strtod(word, NULL);
    }
    return g_match_info_matches(match);
}

bool text_find_numbers(const char *text, const char *expression, double *numbers, int count)
{
    g_autoptr(GMatchInfo) match = text_match(text, expression);
    return text_get_numbers(match, numbers, count);
}
