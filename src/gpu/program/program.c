#include "gpu/program/program.h"

#include "base/hash.h"
#include "base/platform.h"
#include "gpu/program/source.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ANY_THREAD_COUNT 0xffffffffu

/* One shader of a program: the pass's file, if this stage runs it, and then the wrapper. */
typedef struct stage_recipe {
    GLenum kind;
    const char *extension;
    bool runs_pass;
    const char *wrapper, *adapter; /* the second, if any, comes before the first */
    bool is_plain;
} stage_recipe;

typedef struct program_recipe {
    int stage_count;
    stage_recipe stages[2];
} program_recipe;

#define COVER_STAGE                                                                                \
    {                                                                                              \
        GL_VERTEX_SHADER, "vert", false, "stage/cover_vertex.glsl"                                 \
    }
#define FRAGMENT_STAGE GL_FRAGMENT_SHADER, "frag", true, "stage/shade_fragment.glsl"
#define COMPUTE_STAGE GL_COMPUTE_SHADER, "comp", true, "stage/shade_compute.glsl"

/* By [is compute][kind]. */
static const program_recipe recipes[2][PROGRAM_KIND_COUNT] = {
    {{2, {COVER_STAGE, {FRAGMENT_STAGE}}},
     {2,
      {{GL_VERTEX_SHADER, "vert", true, "stage/scatter_vertex.glsl"},
       {GL_FRAGMENT_SHADER, "frag", false, "stage/scatter_fragment.glsl"}}},
     {2, {COVER_STAGE, {FRAGMENT_STAGE, "stage/scatter_list.glsl"}}},
     {2, {{GL_VERTEX_SHADER, "vert", false, "stage/tile_vertex.glsl"}, {FRAGMENT_STAGE}}},
     {2, {COVER_STAGE, {FRAGMENT_STAGE, NULL, true}}}},
    {{1, {{COMPUTE_STAGE}}},
     {1, {{GL_COMPUTE_SHADER, "comp", true, "stage/scatter_compute.glsl"}}},
     {1, {{COMPUTE_STAGE, "stage/scatter_list.glsl"}}},
     {1, {{COMPUTE_STAGE, "stage/tile_compute.glsl"}}},
     {1, {{COMPUTE_STAGE, NULL, true}}}},
};

static void define_target(text *glsl, const char *prefix, const gpu_texture *target)
{
    const format_facts *facts = facts_of(target->format);
    const char *sign = facts->is_integer ? "u" : "";
    text_append(glsl, "#define %s_TEXEL %svec4\n#define %s_IMAGE %simage2D\n#define %s_FORMAT %s\n",
                prefix, sign, prefix, sign, prefix, facts->glsl_name);
}

static fsy_status assemble(const gpu *gpu, const gpu_pass *pass, const stage_recipe *stage,
                           shader_source *source)
{
    text *glsl = &source->glsl;
    source->folder = gpu->shader_dir.chars;
    text_append(glsl, "#version %s core\n", is_compute(gpu) ? "430" : "330");
    if (stage->runs_pass) {
        text_append(glsl, "#define COUNT_SAMPLER %ssampler2D\n", is_compute(gpu) ? "u" : "");
        text_append(glsl, "#define IS_PLAIN %s\n", stage->is_plain ? "true" : "false");
        define_target(glsl, "TARGET", pass->target);
        if (pass->second_target)
            define_target(glsl, "SECOND", pass->second_target);
        if (pass->accumulate)
            text_append(glsl, "#define ACCUMULATE_IN_TARGET\n");
        if (pass->scatter.keeps_last)
            text_append(glsl, "#define KEEP_LAST\n");
        if (gpu->device.is_software)
            text_append(glsl, "#define SOFTWARE_RENDERER\n");
        text_append(glsl, "%s\n", pass->defines ? pass->defines : "");
        char file[SHADER_NAME_CAPACITY];
        snprintf(file, sizeof file, "%s.glsl", pass->shader);
        fsy_status status = shader_source_add(source, file);
        if (status == FSY_OK && stage->adapter)
            status = shader_source_add(source, stage->adapter);
        if (status != FSY_OK)
            return status;
    }
    return shader_source_add(source, stage->wrapper);
}

static void save_if_asked(const gpu_pass *pass, const stage_recipe *stage, const text *glsl)
{
    const char *folder = getenv("FRAGSYNTH_SAVE_SHADERS");
    if (!folder || !folder[0])
        return;
    char name[2 * SHADER_NAME_CAPACITY];
    snprintf(name, sizeof name, "%s-%016" PRIx64 ".%s", pass->shader,
             hash_string(HASH_START, glsl->chars), stage->extension);
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash, '/'))
        *slash = '-';
    platform_replace_file(folder, name, glsl->chars, glsl->length);
}

/* Asks for no status, which would wait for the driver's compiler. */
static void compile_and_link(const gpu *gpu, const program_recipe *recipe,
                             const shader_source *sources, GLuint name)
{
    for (int i = 0; i < recipe->stage_count; i++) {
        GLuint shader = glCreateShader(recipe->stages[i].kind);
        const char *chars = sources[i].glsl.chars;
        glShaderSource(shader, 1, &chars, NULL);
        glCompileShader(shader);
        debug_label(gpu, GL_SHADER, shader, sources[i].files[0]);
        glAttachShader(name, shader);
        glDeleteShader(shader);
    }
    if (gpu->features.program_binary)
        glProgramParameteri(name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    glLinkProgram(name);
}

static void start_build(gpu *gpu, const gpu_pass *pass, const program_recipe *recipe,
                        program *program)
{
    shader_source sources[2] = {{0}};
    program->name = glCreateProgram();
    program->text_hash = HASH_START;
    for (int i = 0; i < recipe->stage_count; i++) {
        if (!gpu_latch(gpu, assemble(gpu, pass, &recipe->stages[i], &sources[i])))
            break;
        program->text_hash = hash_string(program->text_hash, sources[i].glsl.chars);
        save_if_asked(pass, &recipe->stages[i], &sources[i].glsl);
    }
    if (gpu->status == FSY_OK) {
        program->is_cached = program_cache_load(gpu, program->text_hash, program->name);
        if (!program->is_cached)
            compile_and_link(gpu, recipe, sources, program->name);
    }
    text_free(&sources[0].glsl);
    text_free(&sources[1].glsl);
}

static void check_compiled(gpu *gpu, const gpu_pass *pass, const program_recipe *recipe,
                           GLuint shader)
{
    GLint compiled = GL_FALSE, kind = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderiv(shader, GL_SHADER_TYPE, &kind);
    if (compiled)
        return;
    char log[MESSAGE_CAPACITY] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    shader_source source = {0};
    text explained = {0};
    if (assemble(gpu, pass, &recipe->stages[kind == GL_FRAGMENT_SHADER], &source) == FSY_OK)
        shader_source_explain(&source, log, &explained);
    gpu_fail(gpu, FSY_GPU_ERROR, "the shader %s does not compile:%s", pass->shader,
             explained.chars ? explained.chars : "");
    text_free(&explained);
    text_free(&source.glsl);
}

static void check_linked(gpu *gpu, const gpu_pass *pass, const program_recipe *recipe, GLuint name)
{
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked || !check_reset(gpu))
        return;
    GLuint shaders[2];
    GLsizei count = 0;
    glGetAttachedShaders(name, COUNT_OF(shaders), &count, shaders);
    for (int i = 0; i < count; i++)
        check_compiled(gpu, pass, recipe, shaders[i]);
    char log[MESSAGE_CAPACITY] = "";
    glGetProgramInfoLog(name, sizeof log, NULL, log);
    gpu_fail(gpu, FSY_GPU_ERROR, "the shader %s does not link: %s", pass->shader, log);
}

static bool is_sampler(GLenum type)
{
    return type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_ARRAY ||
           type == GL_UNSIGNED_INT_SAMPLER_2D || type == GL_UNSIGNED_INT_SAMPLER_2D_ARRAY;
}

/* Names that start with pass_ belong to the wrappers. */
static void list_variables(gpu *gpu, const gpu_pass *pass, program *program)
{
    GLint count = 0;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    glUseProgram(program->name);
    program->region_location = glGetUniformLocation(program->name, "pass_region");
    program->tiles_location = glGetUniformLocation(program->name, "pass_tiles");
    glUniform1i(glGetUniformLocation(program->name, "pass_marks"), MARKS_UNIT);
    int next_unit = 0;
    for (int i = 0; i < count; i++) {
        program_variable variable = {.unit = -1};
        glGetActiveUniform(program->name, (GLuint)i, sizeof variable.name, NULL, &variable.length,
                           &variable.type, variable.name);
        variable.name[strcspn(variable.name, "[")] = '\0';
        variable.location = glGetUniformLocation(program->name, variable.name);
        if (variable.location < 0 || strncmp(variable.name, "pass_", strlen("pass_")) == 0)
            continue;
        if (program->variable_count == MAX_PROGRAM_VARIABLES) {
            gpu_fail(gpu, FSY_GPU_ERROR, "the shader %s has too many uniforms", pass->shader);
            return;
        }
        if (is_sampler(variable.type)) {
            variable.unit = next_unit++;
            glUniform1i(variable.location, variable.unit);
        }
        program->variables[program->variable_count++] = variable;
    }
}

static void finish_build(gpu *gpu, const gpu_pass *pass, const program_recipe *recipe,
                         program *program)
{
    check_linked(gpu, pass, recipe, program->name);
    if (gpu->status != FSY_OK)
        return;
    if (!program->is_cached)
        program_cache_store(gpu, program->text_hash, program->name);
    list_variables(gpu, pass, program);
    debug_label(gpu, GL_PROGRAM, program->name, pass->shader);
}

static uint64_t key_of(const gpu_pass *pass, program_kind kind)
{
    int shape[] = {(int)kind, pass->accumulate, pass->scatter.keeps_last, (int)pass->target->format,
                   pass->second_target ? (int)pass->second_target->format : -1};
    uint64_t key = hash_string(hash_bytes(HASH_START, shape, sizeof shape), pass->shader);
    return hash_string(key, pass->defines ? pass->defines : "");
}

static void delete_program(const gpu *gpu, program **link)
{
    program *deleted = *link;
    *link = deleted->next;
    if (gpu->is_current)
        glDeleteProgram(deleted->name);
    free(deleted);
}

const program *program_for(gpu *gpu, const gpu_pass *pass, program_kind kind)
{
    uint64_t key = key_of(pass, kind);
    program **link = &gpu->programs;
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    if (*link && ((*link)->is_ready || gpu->is_warming_up))
        return gpu->is_warming_up ? NULL : *link;

    double start = platform_seconds();
    const program_recipe *recipe = &recipes[is_compute(gpu)][kind];
    if (!*link) {
        *link = calloc(1, sizeof **link);
        if (!*link) {
            gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the shader %s", pass->shader);
            return NULL;
        }
        (*link)->key = key;
        start_build(gpu, pass, recipe, *link);
    }
    if (is_working(gpu))
        finish_build(gpu, pass, recipe, *link);
    if (!check_gl(gpu, "the building of the shader %s", pass->shader)) {
        delete_program(gpu, link);
        return NULL;
    }
    timer_add_phase(gpu, gpu->is_warming_up ? "start compiling" : "compile", start);
    if (gpu->is_warming_up)
        return NULL;
    (*link)->is_ready = true;
    gpu->resources.programs_built++;
    gpu->resources.programs_cached += (*link)->is_cached;
    return *link;
}

bool gpu_begin_warm_up(gpu *gpu)
{
    gpu->is_warming_up = gpu->status == FSY_OK && gpu->features.parallel_compile &&
                         !gpu->has_warmed_up && !gpu->capture;
    gpu->has_warmed_up = true;
    if (gpu->is_warming_up)
        glMaxShaderCompilerThreadsKHR(ANY_THREAD_COUNT);
    return gpu->is_warming_up;
}

bool gpu_is_warming_up(const gpu *gpu)
{
    return gpu->is_warming_up;
}

void gpu_end_warm_up(gpu *gpu)
{
    gpu->is_warming_up = false;
}

void programs_destroy(gpu *gpu)
{
    while (gpu->programs)
        delete_program(gpu, &gpu->programs);
}
