#include "io/movie/listing.h"

#include <string.h>

ffmpeg *listing_start(const char *path, const char *options, GError **error)
{
    g_autoptr(ffmpeg) process = ffprobe_new();
    ffmpeg_add(process, "-of json=compact=1 %s", options);
    ffmpeg_add_input(process, path);
    return ffmpeg_start(process, FFMPEG_READ_FROM, error) ? g_steal_pointer(&process) : NULL;
}

json_t *listing_read(ffmpeg *process, void (*take)(json_t *entry, void *user), void *user,
                     GError **error)
{
    g_autoptr(GString) text = ffmpeg_read_all(process);
    if (!ffmpeg_finish(process, NULL)) {
        const char *complaint = ffmpeg_complaint(process);
        (void)io_fail(error, "cannot be read as a movie%s; ffprobe says: %s",
                      strstr(complaint, "moov atom") ? ", and may be cut off" : "", complaint);
        return NULL;
    }
    const char *list = strstr(text->str, "\"packets\": [");
    list = list ? list : strstr(text->str, "\"frames\": [");
    size_t first = list ? (size_t)(strchr(list, '[') + 1 - text->str) : text->len, at = first;
    json_error_t end;
    for (json_t *entry;
         (entry = json_loadb(text->str + at, text->len - at, JSON_DISABLE_EOF_CHECK, &end));) {
        take(entry, user);
        json_decref(entry);
        at += (size_t)end.position;
        at += text->str[at] == ',';
    }
    g_string_erase(text, (gssize)first, (gssize)(at - first));
    json_t *rest = json_loadb(text->str, text->len, 0, &end);
    if (!rest)
        (void)io_fail(error, "ffprobe did not answer in JSON: %s", end.text);
    return rest;
}
