#include "io/image/timecode.h"

#include <math.h>
#include <string.h>

#define MINUTES_A_DAY (24 * 60)
#define MOST_RATE 1000

bool timecode_is_valid(const char *timecode)
{
    return g_regex_match_simple("^([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d[:;]\\d{2,3}\\z", timecode,
                                G_REGEX_RAW, 0);
}

static int64_t field(const char *timecode, size_t index)
{
    return g_ascii_strtoll(timecode + 3 * index, NULL, 10);
}

bool timecode_suits(const char *timecode, double rate)
{
    return timecode_is_valid(timecode) && field(timecode, 3) < lround(rate) &&
           (!strchr(timecode, ';') || lround(rate) % 30 == 0);
}

/* Drop-frame skips the first numbers of each minute but every tenth: two of them for each 30. */
void timecode_advance(char timecode[IO_TIMECODE_CAPACITY], double rate, int64_t frames)
{
    if (!timecode_is_valid(timecode) || !(rate >= 1 && rate <= MOST_RATE)) {
        timecode[0] = '\0';
        return;
    }
    char separator = timecode[sizeof "00:00:00" - 1];
    int64_t second = lround(rate), skipped = separator == ';' && second % 30 == 0 ? second / 15 : 0;
    int64_t short_minute = 60 * second - skipped, ten_minutes = 10 * short_minute + skipped;
    int64_t day = MINUTES_A_DAY / 10 * ten_minutes;

    int64_t minutes = 60 * field(timecode, 0) + field(timecode, 1);
    int64_t count = (60 * minutes + field(timecode, 2)) * second + field(timecode, 3) -
                    skipped * (minutes - minutes / 10);
    count = ((count + frames) % day + day) % day;
    count += skipped *
             (9 * (count / ten_minutes) + MAX(count % ten_minutes - skipped, 0) / short_minute);
    int seconds = (int)(count / second);
    g_snprintf(timecode, IO_TIMECODE_CAPACITY, "%02d:%02d:%02d%c%02d", seconds / 3600,
               seconds / 60 % 60, seconds % 60, separator, (int)(count % second));
}
