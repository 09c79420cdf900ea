// The grid of overlapping patches. Patch p is centred on the block of pixels from p * PATCH_STRIDE.
const int PATCH_STRIDE = 4;
const int PATCH_SIDE = 8;
const int PATCH_MARGIN = (PATCH_SIDE - PATCH_STRIDE) / 2;
