#ifndef FILTER_ALPHA_H
#define FILTER_ALPHA_H

/* The defines that tell a shader which component is alpha; NULL for FILTER_NO_ALPHA. */
const char *alpha_defines(int alpha);

#endif
