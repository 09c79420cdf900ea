/* Puts the text of a shader together from files, embedded or on disk. */
#ifndef GPU_SHADER_SOURCE_H
#define GPU_SHADER_SOURCE_H

#include "base/text.h"
#include "fragsynth.h"

#define MAX_SHADER_FILES 32
#define SHADER_NAME_CAPACITY 64

typedef struct embedded_shader {
    const char *name; /* below shaders/; NULL ends the table */
    const unsigned char *chars;
} embedded_shader;

extern const embedded_shader embedded_shaders[];

/* In #line directives, the source number of files[i] is i + 1. */
typedef struct shader_source {
    const char *folder; /* NULL for the embedded files */
    text glsl;
    char files[MAX_SHADER_FILES][SHADER_NAME_CAPACITY];
    int file_count;
} shader_source;

/* Appends a file and what it includes. A file that is there already is not added again. */
fsy_status shader_source_add(shader_source *source, const char *name);

/* Appends a compiler's log, with file names in place of source numbers. */
void shader_source_explain(const shader_source *source, const char *log, text *explained);

#endif
