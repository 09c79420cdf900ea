#include "gpu/shader_source.h"

#include "base/platform.h"
#include "base/status.h"

#include <ctype.h>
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

// NOLINTBEGIN(misc-no-recursion): includes nest, at most MAX_SHADER_FILES deep
static fsy_status append_lines(shader_source *source, const char *chars, int number)
{
    if (strncmp(chars, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        chars += strlen(BYTE_ORDER_MARK);
    text_append(&source->glsl, "// %s\n#line 1 %d\n", source->files[number - 1], number);
    for (int line = 1; *chars; line++) {
        int length = (int)strcspn(chars, "\r\n");
        char included[SHADER_NAME_CAPACITY];
        if (parse_include(chars, included)) {
            fsy_status status = shader_source_add(source, included);
            if (status != FSY_OK)
                return status;
            text_append(&source->glsl, "#line %d %d\n", line + 1, number);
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
    fsy_status status = append_lines(source, chars, source->file_count);
    free(from_disk);
    return status;
}
// NOLINTEND(misc-no-recursion)

/* Mesa writes "3:12(5): error", NVIDIA "3(12) : error" and AMD "ERROR: 3:12: ". */
static const char *explain_place(const shader_source *source, const char *line, text *explained)
{
    const char *at = strncmp(line, "ERROR: ", strlen("ERROR: ")) ? line : line + strlen("ERROR: ");
    char *end;
    long number = isdigit((unsigned char)*at) ? strtol(at, &end, 10) : 0;
    if (number < 1 || number > source->file_count || (*end != ':' && *end != '('))
        return line;
    bool in_brackets = *end == '(';
    long line_number = strtol(end + 1, &end, 10);
    text_append(explained, "%s/%s:%ld", source->folder ? source->folder : "shaders",
                source->files[number - 1], line_number);
    return in_brackets && *end == ')' ? end + 1 : end;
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
