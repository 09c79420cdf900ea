#include "gpu/program/program.h"

#include "base/platform.h"
#include "gpu/program/source.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One shader of a program: the pass's file, if this stage runs it, and then the wrapper. */
typedef struct stage_recipe {
    GLenum kind;
    const char *extension;
    bool runs_pass;
    const char *wrapper;
} stage_recipe;

typedef struct program_recipe {
    int stage_count;
    stage_recipe stages[2];
} program_recipe;

/* By [is compute][is scatter]. */
static const program_recipe recipes[2][2] = {
    {{2,
      {{GL_VERTEX_SHADER, "vert", false, "stage/cover_vertex.glsl"},
       {GL_FRAGMENT_SHADER, "frag", true, "stage/shade_fragment.glsl"}}},
     {2,
      {{GL_VERTEX_SHADER, "vert", true, "stage/scatter_vertex.glsl"},
       {GL_FRAGMENT_SHADER, "frag", false, "stage/scatter_fragment.glsl"}}}},
    {{1, {{GL_COMPUTE_SHADER, "comp", true, "stage/shade_compute.glsl"}}},
     {1, {{GL_COMPUTE_SHADER, "comp", true, "stage/scatter_compute.glsl"}}}},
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
        define_target(glsl, "TARGET", pass->target);
        if (pass->second_target)
            define_target(glsl, "SECOND", pass->second_target);
        if (pass->accumulate)
            text_append(glsl, "#define ACCUMULATE_IN_TARGET\n");
        text_append(glsl, "%s\n", pass->defines ? pass->defines : "");
        char file[SHADER_NAME_CAPACITY];
        snprintf(file, sizeof file, "%s.glsl", pass->shader);
        fsy_status status = shader_source_add(source, file);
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

static void attach_shader(gpu *gpu, const gpu_pass *pass, GLuint program_name, GLenum kind,
                          const shader_source *source)
{
    GLuint shader = glCreateShader(kind);
    const char *chars = source->glsl.chars;
    glShaderSource(shader, 1, &chars, NULL);
    glCompileShader(shader);
    debug_label(gpu, GL_SHADER, shader, source->files[0]);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled && check_reset(gpu)) {
        char log[MESSAGE_CAPACITY] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        text explained = {0};
        shader_source_explain(source, log, &explained);
        gpu_fail(gpu, FSY_GPU_ERROR, "the shader %s does not compile:%s", pass->shader,
                 explained.chars ? explained.chars : "");
        text_free(&explained);
    }
    glAttachShader(program_name, shader);
    glDeleteShader(shader);
}

static void link_program(gpu *gpu, const gpu_pass *pass, GLuint name)
{
    if (gpu->features.program_binary)
        glProgramParameteri(name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked && check_reset(gpu)) {
        char log[MESSAGE_CAPACITY] = "";
        glGetProgramInfoLog(name, sizeof log, NULL, log);
        gpu_fail(gpu, FSY_GPU_ERROR, "the shader %s does not link: %s", pass->shader, log);
    }
}

static void load_or_compile(gpu *gpu, const gpu_pass *pass, const program_recipe *recipe,
                            const shader_source *sources, GLuint name)
{
    uint64_t hash = HASH_START;
    for (int i = 0; i < recipe->stage_count; i++) {
        hash = hash_string(hash, sources[i].glsl.chars);
        save_if_asked(pass, &recipe->stages[i], &sources[i].glsl);
    }
    if (program_cache_load(gpu, hash, name)) {
        gpu->resources.programs_cached++;
        return;
    }
    for (int i = 0; i < recipe->stage_count; i++)
        attach_shader(gpu, pass, name, recipe->stages[i].kind, &sources[i]);
    if (gpu->status == FSY_OK)
        link_program(gpu, pass, name);
    if (gpu->status == FSY_OK)
        program_cache_store(gpu, hash, name);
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

static void build(gpu *gpu, const gpu_pass *pass, bool is_scatter, program *program)
{
    const program_recipe *recipe = &recipes[is_compute(gpu)][is_scatter];
    shader_source sources[2] = {{0}};
    for (int i = 0; i < recipe->stage_count && gpu->status == FSY_OK; i++)
        gpu_latch(gpu, assemble(gpu, pass, &recipe->stages[i], &sources[i]));
    program->name = glCreateProgram();
    if (gpu->status == FSY_OK)
        load_or_compile(gpu, pass, recipe, sources, program->name);
    if (gpu->status == FSY_OK) {
        list_variables(gpu, pass, program);
        debug_label(gpu, GL_PROGRAM, program->name, pass->shader);
    }
    text_free(&sources[0].glsl);
    text_free(&sources[1].glsl);
}

static uint64_t key_of(const gpu_pass *pass, bool is_scatter)
{
    int shape[] = {is_scatter, pass->accumulate, (int)pass->target->format,
                   pass->second_target ? (int)pass->second_target->format : -1};
    uint64_t key = hash_string(hash_bytes(HASH_START, shape, sizeof shape), pass->shader);
    return hash_string(key, pass->defines ? pass->defines : "");
}

const program *program_for(gpu *gpu, const gpu_pass *pass, bool is_scatter)
{
    uint64_t key = key_of(pass, is_scatter);
    for (const program *known = gpu->programs; known; known = known->next)
        if (known->key == key)
            return known;

    double start = platform_seconds();
    program *built = calloc(1, sizeof *built);
    if (!built) {
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the shader %s", pass->shader);
        return NULL;
    }
    build(gpu, pass, is_scatter, built);
    if (!check_gl(gpu, "the building of the shader %s", pass->shader)) {
        glDeleteProgram(built->name);
        free(built);
        return NULL;
    }
    built->key = key;
    built->next = gpu->programs;
    gpu->programs = built;
    gpu->resources.programs_built++;
    timer_add_phase(gpu, "compile", start);
    return built;
}

void programs_destroy(gpu *gpu)
{
    while (gpu->programs) {
        program *first = gpu->programs;
        gpu->programs = first->next;
        glDeleteProgram(first->name);
        free(first);
    }
}
