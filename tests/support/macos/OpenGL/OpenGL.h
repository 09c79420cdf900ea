/* The little of macOS's CGL that src/gpu/context/cgl.c uses, to compile and test it elsewhere. */
#ifndef SUPPORT_MACOS_OPENGL_H
#define SUPPORT_MACOS_OPENGL_H

typedef int GLint;
typedef unsigned GLuint;

typedef struct cgl_context *CGLContextObj;
typedef struct cgl_format *CGLPixelFormatObj;
typedef struct cgl_renderers *CGLRendererInfoObj;

typedef enum { kCGLNoError = 0, kCGLBadAttribute = 10000 } CGLError;
typedef enum { kCGLRPRendererID = 70, kCGLRPAccelerated = 73 } CGLRendererProperty;
typedef enum { kCGLOGLPVersion_3_2_Core = 0x3200 } CGLOpenGLProfile;
typedef enum {
    kCGLPFARendererID = 70,
    kCGLPFAAllowOfflineRenderers = 96,
    kCGLPFAOpenGLProfile = 99,
} CGLPixelFormatAttribute;

CGLError CGLQueryRendererInfo(GLuint displays, CGLRendererInfoObj *info, GLint *count);
CGLError CGLDescribeRenderer(CGLRendererInfoObj info, GLint index, CGLRendererProperty property,
                             GLint *value);
CGLError CGLDestroyRendererInfo(CGLRendererInfoObj info);

CGLError CGLChoosePixelFormat(const CGLPixelFormatAttribute *wanted, CGLPixelFormatObj *format,
                              GLint *screens);
CGLError CGLDescribePixelFormat(CGLPixelFormatObj format, GLint screen,
                                CGLPixelFormatAttribute attribute, GLint *value);
CGLError CGLDestroyPixelFormat(CGLPixelFormatObj format);

CGLError CGLCreateContext(CGLPixelFormatObj format, CGLContextObj share, CGLContextObj *context);
CGLError CGLSetVirtualScreen(CGLContextObj context, GLint screen);
CGLError CGLDestroyContext(CGLContextObj context);
CGLError CGLSetCurrentContext(CGLContextObj context);
CGLContextObj CGLGetCurrentContext(void);

#endif
