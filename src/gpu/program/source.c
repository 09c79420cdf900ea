#include "gpu/program/source.h"

#include "base/platform.h"
#include "base/status.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SHADER_BYTES ((size_t)1 << 20)
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static const char *find_embedded(const char *name)
{
    for (const embedded_shader *shader = embedded_shaders; shader->name; shader++)
        if (strcmp(shader->name, name) == 0)
            return (const char *)shader->chars;
    return NULL;
}

static char *read_from_folder(const char *folder, const char *name)
{
    text path = {0};
    text_append(&path, "%s/%s", folder, name);
    size_t size;
    char *chars = path.failed ? NULL : platform_read_file(path.chars, MAX_SHADER_BYTES, &size);
    text_free(&path);
    return chars;
}

static bool parse_include(const char *line, char name[SHADER_NAME_CAPACITY])
{
    line += strspn(line, " \t");
    return line[0] == '#' && sscanf(line, "# include \"%63[^\"\n]", name) == 1;
}

static void begin_span(shader_source *source, int file, int line)
{
    text_append(&source->glsl, "// %s, from line %d\n", source->files[file], line);
    int start = 1;
    for (size_t i = 0; i < source->glsl.length; i++)
        start += source->glsl.chars[i] == '\n';
    source->spans[source->span_count++] = (shader_span){start, file, line};
}

static fsy_status append_lines(shader_source *source, const char *chars, int file)
{
    if (strncmp(chars, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        chars += strlen(BYTE_ORDER_MARK);
    begin_span(source, file, 1);
    for (int line = 1; *chars; line++) {
        int length = (int)strcspn(chars, "\r\n");
        char included[SHADER_NAME_CAPACITY];
        if (parse_include(chars, included)) {
            int files_before = source->file_count;
            fsy_status status = shader_source_add(source, included);
            if (status != FSY_OK)
                return status;
            if (source->file_count > files_before)
                begin_span(source, file, line + 1);
            else
                text_append(&source->glsl, "\n");
        } else {
            text_append(&source->glsl, "%.*s\n", length, chars);
        }
        chars += length;
        chars += *chars == '\r';
        chars += *chars == '\n';
    }
    return source->glsl.failed ? status_fail(FSY_OUT_OF_MEMORY, "out of memory for a shader")
                               : FSY_OK;
}

fsy_status shader_source_add(shader_source *source, const char *name)
{
    for (int i = 0; i < source->file_count; i++)
        if (strcmp(source->files[i], name) == 0)
            return FSY_OK;
    if (source->file_count == MAX_SHADER_FILES)
        return status_fail(FSY_GPU_ERROR, "including %s passes the limit of %d files a shader",
                           name, MAX_SHADER_FILES);
    snprintf(source->files[source->file_count++], SHADER_NAME_CAPACITY, "%s", name);

    char *from_disk = source->folder ? read_from_folder(source->folder, name) : NULL;
    const char *chars = source->folder ? from_disk : find_embedded(name);
    if (!chars)
        return status_fail(FSY_BAD_ARGUMENT, "cannot read the shader %s/%s",
                           source->folder ? source->folder : "shaders", name);
    fsy_status status = append_lines(source, chars, source->file_count - 1);
    free(from_disk);
    return status;
}

/* Mesa writes "0:12(5): error", NVIDIA "0(12) : error" and AMD "ERROR: 0:12: ". */
static const char *explain_place(const shader_source *source, const char *line, text *explained)
{
    const char *at =
        strncmp(line, "ERROR: ", strlen("ERROR: ")) == 0 ? line + strlen("ERROR: ") : line;
    if (at[0] != '0' || (at[1] != ':' && at[1] != '('))
        return line;
    char *end;
    long number = strtol(at + 2, &end, 10);
    int index = source->span_count - 1;
    while (index >= 0 && source->spans[index].start > number)
        index--;
    if (index < 0)
        return line;
    const shader_span *span = &source->spans[index];
    text_append(explained, "%s/%s:%ld", source->folder ? source->folder : "shaders",
                source->files[span->file], span->line + number - span->start);
    return at[1] == '(' && *end == ')' ? end + 1 : end;
}

void shader_source_explain(const shader_source *source, const char *log, text *explained)
{
    while (*log) {
        text_append(explained, "\n");
        log = explain_place(source, log, explained);
        int length = (int)strcspn(log, "\n");
        text_append(explained, "%.*s", length, log);
        log += length;
        log += strspn(log, "\n");
    }
}
