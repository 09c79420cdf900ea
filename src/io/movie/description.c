#include "io/movie/description.h"

#include "io/base/position.h"

#include <math.h>
#include <string.h>

#define APPLE_PREFIX "com.apple.quicktime."

/* They describe the old file, or what is written in another way. */
#define STALE_KEYS                                                                                 \
    "^(major_brand|minor_version|compatible_brands|encoder|encoder_options|vendor_id|duration|"    \
    "bps|number_of_\\w+|_statistics_\\w+|itunsmpb|timecode|rotate|alpha_mode|stereo_mode|"         \
    "spherical-video|variant_bitrate|operational_pattern_ul|(\\w+_)?um?id|company_name|"           \
    "product_(name|version)|\\w+_version_num|application_platform)$"

/* A track cannot be chosen or used without them. */
#define NEEDED_KEYS "^(language|filename|mimetype)$"

static bool matches(const char *expression, const char *text)
{
    return g_regex_match_simple(expression, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void append_escaped(GString *text, const char *words)
{
    for (const char *at = words; *at; at++) {
        if (strchr("=;#[\\\r\n", *at))
            g_string_append_c(text, '\\');
        g_string_append_c(text, *at);
    }
    if (g_str_has_suffix(words, "\\")) /* ffmpeg would take the line's end as escaped */
        g_string_append_c(text, ' ');
}

static void append_tag(GString *text, const char *key, const char *value)
{
    append_escaped(text, key);
    g_string_append_c(text, '=');
    append_escaped(text, value);
    g_string_append_c(text, '\n');
}

/* Without Apple's prefix, or a language at its end as in "title-eng"; for g_free(). */
static char *plain_key(const char *key, bool is_files)
{
    if (g_ascii_strncasecmp(key, APPLE_PREFIX, strlen(APPLE_PREFIX)) == 0)
        key += strlen(APPLE_PREFIX);
    if (g_ascii_strcasecmp(key, "creationdate") == 0)
        return g_strdup("date");
    if (!is_files && g_str_equal(key, "name")) /* as ffmpeg reads a QuickTime track's title */
        return g_strdup("title");
    return g_strndup(key, strlen(key) - (matches(".-[a-z]{3}$", key) ? strlen("-eng") : 0));
}

static void append_tags(description *self, json_t *tags, io_metadata choice, bool is_files)
{
    const char *key;
    json_t *entry;
    json_object_foreach(tags, key, entry)
    {
        const char *value = json_is_string(entry) ? json_string_value(entry) : "";
        g_autofree char *plain = plain_key(key, is_files);
        if (!*value || matches(STALE_KEYS, plain) || g_str_has_prefix(value, "Lavf") ||
            (choice == IO_METADATA_NONE && !matches(NEEDED_KEYS, plain)))
            continue;
        bool is_known = io_is_safe_key(plain) || matches(NEEDED_KEYS "|^handler_name$", plain);
        if (is_known && (choice != IO_METADATA_SAFE || !text_tells_position(value))) {
            append_tag(self->text, matches("-[a-z]{3}$", key) ? key : plain, value);
        } else if (choice == IO_METADATA_ALL) {
            append_tag(self->text, key, value);
            self->has_free_keys |= is_files && !g_str_equal(plain, "location");
        } else if (!g_ptr_array_find_with_equal_func(self->withheld, plain, g_str_equal, NULL)) {
            g_ptr_array_add(self->withheld, g_steal_pointer(&plain));
        }
    }
}

static void append_stream(description *self, const movie_stream *stream, io_metadata choice)
{
    g_string_append(self->text, "[STREAM]\n");
    append_tags(self, json_object_get(stream->json, "tags"), choice, false);
    self->stream_count++;
}

static void append_chapters(GString *text, const movie_source *source)
{
    const movie_storage *storage = &source->format->storage;
    double zero = storage->origin + source_start(source);
    double length = source->is_excerpt ? source_seconds(source) : INFINITY;
    for (int i = 0; i < storage->contents->chapter_count; i++) {
        const movie_chapter *chapter = &storage->contents->chapters[i];
        gint64 start = microseconds(fmax(chapter->start - zero, 0));
        gint64 end = microseconds(fmin(chapter->end - zero, length));
        /* A mere mark has no length of its own. */
        bool is_mark = chapter->start == chapter->end;
        if (end < start + !is_mark)
            continue;
        g_string_append_printf(text,
                               "[CHAPTER]\nTIMEBASE=1/%d\nSTART=%" G_GINT64_FORMAT
                               "\nEND=%" G_GINT64_FORMAT "\n",
                               G_USEC_PER_SEC, start, end);
        if (*chapter->title &&
            (source->metadata == IO_METADATA_ALL || !text_tells_position(chapter->title)))
            append_tag(text, "title", chapter->title);
    }
}

description description_make(const movie_source *source, const track *tracks, int count)
{
    const movie_storage *storage = &source->format->storage;
    description self = {g_string_new(";FFMETADATA1\n"),
                        .withheld = g_ptr_array_new_with_free_func(g_free)};
    append_tags(&self, storage->contents->tags, source->metadata, true);
    append_stream(&self, &storage->contents->streams[storage->stream], source->metadata);
    for (int i = 0; i < count; i++)
        if (track_is_kept(&tracks[i]))
            append_stream(&self, tracks[i].stream, source->metadata);
    append_chapters(self.text, source);
    return self;
}

void description_clear(description *description)
{
    if (description->text)
        g_string_free(description->text, TRUE);
    g_clear_pointer(&description->withheld, g_ptr_array_unref);
}

void description_add_output(ffmpeg *process, const description *description)
{
    ffmpeg_add(process, "-map_metadata:g %d:g -map_chapters %d", DESCRIPTION_INPUT,
               DESCRIPTION_INPUT);
    for (int i = 0; i < description->stream_count; i++)
        ffmpeg_add(process, "-map_metadata:s:%d %d:s:%d", i, DESCRIPTION_INPUT, i);
}

void description_add_notes(const movie_source *source, const GArray *tracks,
                           const container *container, GPtrArray *notes)
{
    g_auto(description) self =
        description_make(source, (const track *)(void *)tracks->data, (int)tracks->len);
    g_ptr_array_add(self.withheld, NULL);
    g_autofree char *keys = g_strjoinv(", ", (char **)self.withheld->pdata);
    if (*keys)
        g_ptr_array_add(notes, g_strdup_printf("tags that may be private are left out (%s); "
                                               "-metadata all keeps them",
                                               keys));
    if (container->family == FAMILY_AVI && source->format->storage.contents->chapter_count > 0)
        g_ptr_array_add(notes, g_strdup("AVI has no chapters; .mp4, .mov and .mkv keep them"));
}
