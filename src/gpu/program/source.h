/* Puts the text of a shader together from files, embedded or on disk. */
#ifndef GPU_PROGRAM_SOURCE_H
#define GPU_PROGRAM_SOURCE_H

#include "base/text.h"
#include "fragsynth.h"

#define MAX_SHADER_FILES 32
#define SHADER_NAME_CAPACITY 64

typedef struct embedded_shader {
    const char *name; /* below shaders/; NULL ends the table */
    const unsigned char *chars;
} embedded_shader;

extern const embedded_shader embedded_shaders[];

/* From `start` on, the lines of the whole text are those of a file from `line` on. There are no
 * #line directives: Mesa drops their source numbers, and RenderDoc shows the whole text. */
typedef struct shader_span {
    int start, file, line;
} shader_span;

typedef struct shader_source {
    const char *folder; /* NULL for the embedded files */
    text glsl;
    char files[MAX_SHADER_FILES][SHADER_NAME_CAPACITY];
    int file_count;
    shader_span spans[2 * MAX_SHADER_FILES];
    int span_count;
} shader_source;

/* Appends a file and what it includes. A file that is there already is not added again. */
fsy_status shader_source_add(shader_source *source, const char *name);

/* Appends a compiler's log, with each line number turned into a file and its line. */
void shader_source_explain(const shader_source *source, const char *log, text *explained);

#endif
