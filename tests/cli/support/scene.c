#include "cli/support/scene.h"

#include <string.h>

void write_noise_scene(void)
{
    cli_write_image("style.png", cli_noise(SCENE_SIDE, SCENE_SIDE, 3, FSY_U8, 1));
    cli_write_image("source.png", cli_noise(SCENE_SIDE, SCENE_SIDE, 3, FSY_U8, 2));
    cli_write_image("target.png", cli_noise(SCENE_SIDE + 3, SCENE_SIDE - 1, 3, FSY_U8, 3));
}

fsy_image cropped(fsy_image image, int margin)
{
    fsy_image crop =
        cli_image(image.width - 2 * margin, image.height - 2 * margin, image.channels, image.depth);
    size_t skipped = io_row_bytes(&image) / (size_t)image.width * (size_t)margin;
    for (int y = 0; y < crop.height; y++)
        memcpy(io_row(&crop, y), io_row(&image, y + margin) + skipped, io_row_bytes(&crop));
    return crop;
}
