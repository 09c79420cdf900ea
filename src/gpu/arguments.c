#include "gpu/program/program.h"

#include "base/maths.h"

#include <string.h>

typedef struct uniform_type {
    GLenum type, scalar;
    int components;
} uniform_type;

static const uniform_type uniform_types[] = {
    {GL_FLOAT, GL_FLOAT, 1},
    {GL_FLOAT_VEC2, GL_FLOAT, 2},
    {GL_FLOAT_VEC3, GL_FLOAT, 3},
    {GL_FLOAT_VEC4, GL_FLOAT, 4},
    {GL_INT, GL_INT, 1},
    {GL_INT_VEC2, GL_INT, 2},
    {GL_INT_VEC3, GL_INT, 3},
    {GL_INT_VEC4, GL_INT, 4},
    {GL_BOOL, GL_INT, 1},
    {GL_UNSIGNED_INT, GL_UNSIGNED_INT, 1},
    {GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT, 2},
    {GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT, 3},
    {GL_UNSIGNED_INT_VEC4, GL_UNSIGNED_INT, 4},
};

static void set_values(const program_variable *variable, const uniform_type *type,
                       const gpu_uniform *uniform)
{
    GLfloat floats[4];
    GLint ints[4];
    GLuint uints[4];
    for (int i = 0; i < type->components; i++) {
        floats[i] = (GLfloat)uniform->value[i];
        uints[i] = type->scalar == GL_FLOAT ? 0 : (GLuint)(int64_t)uniform->value[i];
        ints[i] = (GLint)uints[i];
    }
    int width = type->components - 1;
    if (type->scalar == GL_INT) {
        const PFNGLUNIFORM1IVPROC set[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
        set[width](variable->location, 1, ints);
    } else if (type->scalar == GL_UNSIGNED_INT) {
        const PFNGLUNIFORM1UIVPROC set[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                            glUniform4uiv};
        set[width](variable->location, 1, uints);
    } else {
        const PFNGLUNIFORM1FVPROC set[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        set[width](variable->location, uniform->array ? variable->length : 1,
                   uniform->array ? uniform->array : floats);
    }
}

/* Each returns what is wrong with the variable, or NULL. */
static const char *bind_uniform(const program_variable *variable, const gpu_pass *pass)
{
    for (int i = 0; i < GPU_MAX_UNIFORMS; i++) {
        const gpu_uniform *uniform = &pass->uniforms[i];
        if (!uniform->name || strcmp(uniform->name, variable->name) != 0)
            continue;
        for (int t = 0; t < COUNT_OF(uniform_types); t++) {
            if (uniform_types[t].type == variable->type) {
                set_values(variable, &uniform_types[t], uniform);
                return NULL;
            }
        }
        return "has a type that a pass cannot set";
    }
    return "is not set by the pass";
}

static GLenum sampler_type_for(const gpu_texture *texture)
{
    if (facts_of(texture->format)->is_integer)
        return texture->layers ? GL_UNSIGNED_INT_SAMPLER_2D_ARRAY : GL_UNSIGNED_INT_SAMPLER_2D;
    return texture->layers ? GL_SAMPLER_2D_ARRAY : GL_SAMPLER_2D;
}

static const char *bind_sampler(const gpu *gpu, const program_variable *variable,
                                const gpu_pass *pass)
{
    for (int i = 0; i < GPU_MAX_INPUTS; i++) {
        const gpu_input *input = &pass->inputs[i];
        if (!input->name || !input->texture || strcmp(input->name, variable->name) != 0)
            continue;
        if (input->texture == pass->target || input->texture == pass->second_target)
            return "is also the pass's target";
        if (sampler_type_for(input->texture) != variable->type)
            return "does not suit the format of its texture";
        glActiveTexture(GL_TEXTURE0 + (GLenum)variable->unit);
        glBindTexture(binding_of(input->texture), pooled(input->texture)->name);
        glBindSampler((GLuint)variable->unit, gpu->samplers[input->sampling]);
        return NULL;
    }
    return "is not set by the pass";
}

void bind_arguments(gpu *gpu, const program *program, const gpu_pass *pass)
{
    for (int i = 0; i < program->variable_count; i++) {
        const program_variable *variable = &program->variables[i];
        const char *fault =
            variable->unit >= 0 ? bind_sampler(gpu, variable, pass) : bind_uniform(variable, pass);
        if (fault)
            gpu_fail(gpu, FSY_GPU_ERROR, "in the shader %s, '%s' %s", pass->shader, variable->name,
                     fault);
    }
}
