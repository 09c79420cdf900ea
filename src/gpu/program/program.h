/* Programs, built on first use for each shader, set of defines and target format. */
#ifndef GPU_PROGRAM_PROGRAM_H
#define GPU_PROGRAM_PROGRAM_H

#include "gpu/state.h"

#define MAX_PROGRAM_VARIABLES (GPU_MAX_INPUTS + GPU_MAX_UNIFORMS)
#define MARKS_UNIT GPU_MAX_INPUTS /* of `pass_marks` */

/* A uniform that the pass must supply. */
typedef struct program_variable {
    char name[NAME_CAPACITY];
    GLint location, length;
    GLenum type;
    int unit; /* of a sampler; otherwise -1 */
} program_variable;

typedef enum program_kind {
    PROGRAM_SHADE,
    PROGRAM_SCATTER,
    PROGRAM_SCATTER_LIST, /* see scatter_list.glsl */
    PROGRAM_SHADE_TILES,  /* that are not marked */
    PROGRAM_SHADE_PLAIN,
    PROGRAM_KIND_COUNT,
} program_kind;

typedef struct program {
    uint64_t key, text_hash;
    bool is_cached, is_ready;
    GLuint name;
    GLint region_location, tiles_location; /* of the uniforms that the stage's wrapper reads */
    program_variable variables[MAX_PROGRAM_VARIABLES];
    int variable_count;
    struct program *next;
} program;

/* NULL after a failure, and in a shader warm-up. */
const program *program_for(gpu *gpu, const gpu_pass *pass, program_kind kind);
void programs_destroy(gpu *gpu);

/* program_cache.c. A missing, stale or damaged entry just fails to load. */
bool program_cache_load(const gpu *gpu, uint64_t text_hash, GLuint program_name);
void program_cache_store(const gpu *gpu, uint64_t text_hash, GLuint program_name);

/* arguments.c: gives the program in use its samplers and uniforms, or latches a failure. */
void bind_arguments(gpu *gpu, const program *program, const gpu_pass *pass);

#endif
