// Statistics lie side by side, each a square of cells that covers the frame.
const int MOSAIC_MEAN = 0, MOSAIC_SQUARE = 1, FADE_MEAN = 2, FADE_SQUARE = 3;
const int CELLS = 16;
