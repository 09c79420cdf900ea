/* Ready jobs over the one engine: inpainting, texture growing, upscaling and stylizing. */
#ifndef FRAGSYNTH_RECIPES_H
#define FRAGSYNTH_RECIPES_H

#include "synthesis.h"

#define FSY_MAX_UPSCALE_FACTOR 8

typedef enum fsy_recipe_kind {
    /* Fills what is white in `mask` or, with no mask, what is not opaque in `input`; the result is
       then opaque. */
    FSY_RECIPE_INPAINT = 0,
    FSY_RECIPE_TEXTURE, /* grows `input` to `width` by `height` */
    FSY_RECIPE_UPSCALE, /* enlarges `input` by `factor`, with the fine detail of `example` */
    FSY_RECIPE_STYLIZE, /* paints `input` with the brushwork of `example`, any painting */
} fsy_recipe_kind;

typedef enum fsy_colours { FSY_COLOURS_PHOTO, FSY_COLOURS_PAINTING } fsy_colours;

/* A recipe reads only the fields that its kind names. Pictures have one to four channels. */
typedef struct fsy_recipe {
    fsy_recipe_kind kind;
    fsy_image input;
    fsy_image mask; /* of the input's size; for a texture, what is white in it is not used */
    int width, height;
    bool tile;         /* of a texture */
    int rotations;     /* of an inpainting or a texture, as in fsy_job */
    bool mirror;       /* likewise */
    fsy_image example; /* at any size and depth; to upscale, with the input's channels */
    int factor;
    fsy_light light;     /* of the input and the example */
    fsy_colours colours; /* that a stylized picture has */
} fsy_recipe;

FSY_API fsy_recipe fsy_default_recipe(fsy_recipe_kind kind);

/* The patch size, uniformity, vote and effort that suit the kind. */
FSY_API fsy_params fsy_default_recipe_params(fsy_recipe_kind kind);

/* Refuses what fsy_run_recipe() would refuse, without a device. NULL `params` are the kind's. */
FSY_API fsy_status fsy_check_recipe(const fsy_recipe *recipe, const fsy_params *params);

/* Makes a new image with the input's channels and depth, for fsy_image_free(). */
FSY_API fsy_status fsy_run_recipe(fsy_session *session, const fsy_recipe *recipe,
                                  const fsy_params *params, fsy_image *output);

#endif
