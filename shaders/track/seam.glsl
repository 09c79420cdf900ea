// Places nearer than this are one piece of paint. Farther apart, a seam lies between them.
const float SEAM_PIXELS = 1.5;
