#ifndef GPU_ARGUMENTS_H
#define GPU_ARGUMENTS_H

#include "gpu/program/program.h"

/* Gives the program in use all its samplers and uniforms from the pass, or latches a failure. */
void bind_arguments(gpu *gpu, const program *program, const gpu_pass *pass);

#endif
