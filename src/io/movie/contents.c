#include "io/movie/contents.h"

#include <math.h>
#include <string.h>

const char *entry_text(const json_t *entry, const char *key)
{
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

double entry_number(const json_t *entry, const char *key)
{
    const json_t *value = json_object_get(entry, key);
    if (json_is_number(value))
        return json_number_value(value);
    const char *text = entry_text(entry, key);
    char *end;
    double number = g_ascii_strtod(text, &end);
    return end == text ? NAN : *end == '/' ? number / g_ascii_strtod(end + 1, NULL) : number;
}

int entry_whole(const json_t *entry, const char *key)
{
    double number = entry_number(entry, key);
    return isnan(number) ? 0 : (int)CLAMP(number, INT_MIN, INT_MAX);
}

ratio entry_ratio(const json_t *entry, const char *key)
{
    char *end;
    gint64 above = g_ascii_strtoll(entry_text(entry, key), &end, 10);
    gint64 below = *end ? g_ascii_strtoll(end + 1, NULL, 10) : 0;
    bool is_known = MIN(above, below) > 0 && MAX(above, below) <= INT_MAX;
    return is_known ? (ratio){(int)above, (int)below} : (ratio){0, 1};
}

json_t *entry_find(const json_t *list, const char *key, const char *value)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_str_equal(entry_text(json_array_get(list, i), key), value))
            return json_array_get(list, i);
    return NULL;
}

json_t *entry_side_data(const json_t *entry, const char *type)
{
    return entry_find(json_object_get(entry, "side_data_list"), "side_data_type", type);
}

static const char *find_tag(json_t *tags, const char *key)
{
    for (void *at = json_object_iter(tags); at; at = json_object_iter_next(tags, at))
        if (g_ascii_strcasecmp(json_object_iter_key(at), key) == 0)
            return entry_text(tags, json_object_iter_key(at));
    return "";
}

const char *stream_tag(const movie_stream *stream, const char *key)
{
    return find_tag(json_object_get(stream->json, "tags"), key);
}

const char *contents_tag(const movie_contents *contents, const char *key)
{
    return find_tag(contents->tags, key);
}

bool stream_has_disposition(const movie_stream *stream, const char *name)
{
    return entry_whole(json_object_get(stream->json, "disposition"), name) != 0;
}

static movie_stream read_stream(json_t *entry, int index)
{
    static const char *const types[] = {"video", "audio", "subtitle", "data", "attachment"};
    movie_stream stream = {index,
                           STREAM_DATA,
                           .codec = entry_text(entry, "codec_name"),
                           .codec_tag = entry_text(entry, "codec_tag_string"),
                           .sample_format = entry_text(entry, "sample_fmt"),
                           .channel_layout = entry_text(entry, "channel_layout"),
                           .channels = entry_whole(entry, "channels"),
                           .start = NAN,
                           .json = entry};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(entry_text(entry, "codec_type"), types[i]))
            stream.type = (stream_type)i;
    return stream;
}

movie_contents *contents_new(json_t *root)
{
    const json_t *format = json_object_get(root, "format");
    const json_t *streams = json_object_get(root, "streams");
    const json_t *chapters = json_object_get(root, "chapters");
    g_autofree char *names = g_strdup(entry_text(format, "format_name"));
    movie_contents *self = g_atomic_rc_box_new(movie_contents);
    *self = (movie_contents){g_intern_string(g_strdelimit(names, ",", '\0')),
                             g_new(movie_stream, json_array_size(streams)),
                             g_new(movie_chapter, json_array_size(chapters)),
                             (int)json_array_size(streams),
                             (int)json_array_size(chapters),
                             .tags = json_object_get(format, "tags"),
                             json_incref(root)};
    for (int i = 0; i < self->stream_count; i++)
        self->streams[i] = read_stream(json_array_get(streams, (size_t)i), i);
    for (int i = 0; i < self->chapter_count; i++) {
        const json_t *entry = json_array_get(chapters, (size_t)i);
        self->chapters[i] =
            (movie_chapter){entry_number(entry, "start_time"), entry_number(entry, "end_time"),
                            find_tag(json_object_get(entry, "tags"), "title")};
    }
    return self;
}

const movie_contents *contents_ref(const movie_contents *contents)
{
    return contents ? g_atomic_rc_box_acquire((void *)contents) : NULL;
}

static void clear(void *contents)
{
    movie_contents *self = contents;
    g_free(self->streams);
    g_free(self->chapters);
    json_decref(self->root);
}

void contents_unref(const movie_contents *contents)
{
    if (contents)
        g_atomic_rc_box_release_full((void *)contents, clear);
}
