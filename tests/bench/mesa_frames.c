// Draws a benchmark case with Mesa through headless EGL, and writes its last frame as RGBA, bottom row first.
// shader_speed.py builds it and prepares the folder that it runs in: vertex.glsl, fragment.glsl, texture.rgba,
// vertices.f32 (u, v, layer) and indices.u32.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

// The arguments, in order.
typedef enum Setting { WIDTH, HEIGHT, SAMPLES, TEXTURE_SIDE, LINEAR, SOLID, BLENDED, FRAMES, SETTING_COUNT } Setting;

typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

static Bytes load(const char *name) {
    struct stat status;
    FILE *file = fopen(name, "rb");
    if (!file || fstat(fileno(file), &status)) err(1, "%s", name);
    Bytes bytes = {calloc((size_t)status.st_size + 1, 1), (size_t)status.st_size};
    if (!bytes.data || fread(bytes.data, bytes.size, 1, file) != 1) err(1, "%s", name);
    fclose(file);
    return bytes;
}

static void start_opengl(void) {
    static const EGLint CORE[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                        eglCreateContext(display, EGL_NO_CONFIG_KHR, NULL, CORE)))
        errx(1, "OpenGL 4.5 cannot be had through EGL");
    fprintf(stderr, "%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
}

static GLuint use_program(void) {
    GLuint program = glCreateProgram();
    char log[2000] = "";
    for (int stage = 0; stage < 2; stage++) {
        GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        char *source = load(stage ? "fragment.glsl" : "vertex.glsl").data;
        glShaderSource(shader, 1, (const char *const *)&source, NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fputs(log, stderr);
        glAttachShader(program, shader);
        free(source);
    }
    glLinkProgram(program);
    glUseProgram(program);
    if (glGetError()) errx(1, "the shaders do not link");
    return program;
}

// Returns the number of indices.
static GLsizei use_mesh(void) {
    GLuint array, buffers[2];
    glCreateVertexArrays(1, &array);
    glCreateBuffers(2, buffers);
    Bytes vertices = load("vertices.f32"), indices = load("indices.u32");
    glNamedBufferStorage(buffers[0], (GLsizeiptr)vertices.size, vertices.data, 0);
    glNamedBufferStorage(buffers[1], (GLsizeiptr)indices.size, indices.data, 0);
    free(vertices.data);
    free(indices.data);
    glVertexArrayVertexBuffer(array, 0, buffers[0], 0, 3 * sizeof(float));
    glVertexArrayAttribFormat(array, 0, 3, GL_FLOAT, GL_FALSE, 0);
    glEnableVertexArrayAttrib(array, 0);
    glVertexArrayElementBuffer(array, buffers[1]);
    glBindVertexArray(array);
    return (GLsizei)(indices.size / sizeof(GLuint));
}

static void use_texture(GLenum format, int side) {
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, __builtin_ctz((unsigned)side) + 1, format, side, side);
    char *texels = load("texture.rgba").data;
    glTextureSubImage2D(texture, 0, 0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    free(texels);
    glGenerateTextureMipmap(texture);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glBindTextureUnit(0, texture);
}

static GLuint new_target(const int *settings, GLenum format, int samples, bool depth) {
    GLuint target, buffers[2];
    glCreateFramebuffers(1, &target);
    glCreateRenderbuffers(2, buffers);
    for (int i = 0; i <= depth; i++) {
        glNamedRenderbufferStorageMultisample(buffers[i], samples > 1 ? samples : 0, i ? GL_DEPTH_COMPONENT24 : format,
                                              settings[WIDTH], settings[HEIGHT]);
        glNamedFramebufferRenderbuffer(target, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                       buffers[i]);
    }
    return target;
}

static void use_state(const int *settings) {
    glViewport(0, 0, settings[WIDTH], settings[HEIGHT]);
    glClearColor(0, 0, 0, 1);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glFrontFace(GL_CW);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    if (settings[BLENDED]) glEnable(GL_BLEND);
    if (settings[SOLID]) glEnable(GL_DEPTH_TEST);
    if (settings[SOLID]) glEnable(GL_CULL_FACE);
}

int main(int count, char **words) {
    int settings[SETTING_COUNT];
    if (count != 1 + SETTING_COUNT) errx(2, "usage: WIDTH HEIGHT SAMPLES TEXTURE_SIDE LINEAR SOLID BLENDED FRAMES");
    for (int i = 0; i < SETTING_COUNT; i++) settings[i] = (int)strtol(words[1 + i], NULL, 10);
    int width = settings[WIDTH], height = settings[HEIGHT];
    GLenum format = settings[LINEAR] ? GL_SRGB8_ALPHA8 : GL_RGBA8;

    start_opengl();
    GLint seconds = glGetUniformLocation(use_program(), "seconds");
    GLsizei indices = use_mesh();
    use_texture(format, settings[TEXTURE_SIDE]);
    use_state(settings);
    GLuint drawn = new_target(settings, format, settings[SAMPLES], settings[SOLID]);
    GLuint resolved = settings[SAMPLES] > 1 ? new_target(settings, format, 1, false) : drawn;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
    for (int frame = 0; frame < settings[FRAMES]; frame++) {
        if (settings[SOLID] || settings[BLENDED]) glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniform1f(seconds, 2 + (float)frame / 30);
        glDrawElements(GL_TRIANGLES, indices, GL_UNSIGNED_INT, NULL);
        if (resolved != drawn)
            glBlitNamedFramebuffer(drawn, resolved, 0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                                   GL_NEAREST);
        glFinish();
    }

    size_t size = (size_t)width * (size_t)height * 4;
    char *pixels = malloc(size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    bool written = !glGetError() && fwrite(pixels, size, 1, stdout) == 1;
    free(pixels);
    return !written;
}
