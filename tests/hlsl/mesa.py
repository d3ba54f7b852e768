"""Runs one GLSL fragment shader on Mesa, with no window, into a picture of floats."""
import ctypes
from typing import Any

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float32]

WIDTH, HEIGHT, SIDE, DISCARDED = 96, 8, 4, -12345  # As in probe_run.c.
VERTEX = "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }"

EGL_SURFACELESS, EGL_OPENGL_API, EGL_MAJOR, EGL_MINOR, EGL_NONE = 0x31DD, 0x30A2, 0x3098, 0x30FB, 0x3038
VERTEX_SHADER, FRAGMENT_SHADER, LINK_STATUS, TRIANGLES = 0x8B31, 0x8B30, 0x8B82, 4
FRAMEBUFFER, COLOR_ATTACHMENT, COLOR, UNIFORM_BUFFER, STATIC_DRAW = 0x8D40, 0x8CE0, 0x1800, 0x8A11, 0x88E4
RGBA, RGBA32F, FLOAT, MIN_FILTER, LINEAR, SEAMLESS_CUBES = 0x1908, 0x8814, 0x1406, 0x2801, 0x2601, 0x884F
TEXTURE_2D, TEXTURE_CUBE, TEXTURE_3D, TEXTURE_2D_ARRAY, TEXTURE_CUBE_ARRAY = 0xDE1, 0x8513, 0x806F, 0x8C1A, 0x9009
# By TextureShape: the target and its layers.
SHAPES = [(TEXTURE_2D, 1), (TEXTURE_CUBE, 6), (TEXTURE_3D, SIDE), (TEXTURE_2D_ARRAY, SIDE), (TEXTURE_CUBE_ARRAY, 6)]


class Mesa:
    def __init__(self) -> None:
        egl, self.gl = ctypes.CDLL("libEGL.so.1"), ctypes.CDLL("libOpenGL.so.0")
        egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = ctypes.c_void_p
        display = ctypes.c_void_p(egl.eglGetPlatformDisplay(EGL_SURFACELESS, None, None))
        if not egl.eglInitialize(display, None, None) or not egl.eglBindAPI(EGL_OPENGL_API):
            raise RuntimeError("Mesa's EGL is not installed")
        version = (ctypes.c_int * 5)(EGL_MAJOR, 4, EGL_MINOR, 5, EGL_NONE)
        egl.eglMakeCurrent(display, None, None, ctypes.c_void_p(egl.eglCreateContext(display, None, None, version)))

        gl = self.gl
        target = self.create(gl.glCreateTextures, TEXTURE_2D)
        gl.glTextureStorage2D(target, 1, RGBA32F, WIDTH, HEIGHT)
        gl.glBindFramebuffer(FRAMEBUFFER, self.create(gl.glCreateFramebuffers))
        gl.glFramebufferTexture(FRAMEBUFFER, COLOR_ATTACHMENT, target, 0)
        gl.glBindVertexArray(self.create(gl.glCreateVertexArrays))
        gl.glViewport(0, 0, WIDTH, HEIGHT)
        gl.glEnable(SEAMLESS_CUBES)

    @staticmethod
    def create(function: Any, *arguments: int) -> int:
        name = ctypes.c_uint()
        function(*arguments, 1, ctypes.byref(name))
        return name.value

    def use(self, fragment: str) -> bool:
        """Makes this the program that `draw` runs. False if Mesa refuses it."""
        gl = self.gl
        self.program = gl.glCreateProgram()
        for stage, source in ((VERTEX_SHADER, VERTEX), (FRAGMENT_SHADER, fragment)):
            shader = gl.glCreateShader(stage)
            gl.glShaderSource(shader, 1, ctypes.byref(ctypes.c_char_p(source.encode())), None)
            gl.glCompileShader(shader)
            gl.glAttachShader(self.program, shader)
            gl.glDeleteShader(shader)
        gl.glLinkProgram(self.program)
        linked = ctypes.c_int()
        gl.glGetProgramiv(self.program, LINK_STATUS, ctypes.byref(linked))
        gl.glUseProgram(self.program)
        gl.glDeleteProgram(self.program)
        return bool(linked.value)

    def bind_block(self, binding: int, content: bytes) -> None:
        buffer = self.create(self.gl.glCreateBuffers)
        self.gl.glNamedBufferData(buffer, ctypes.c_size_t(len(content)), content, STATIC_DRAW)
        self.gl.glBindBufferBase(UNIFORM_BUFFER, binding, buffer)

    def bind_texture(self, unit: int, name: str, shape: int, texels: Floats) -> None:
        gl = self.gl
        target, layers = SHAPES[shape]
        texture = self.create(gl.glCreateTextures, target)
        if target in (TEXTURE_2D, TEXTURE_CUBE):
            gl.glTextureStorage2D(texture, 1, RGBA32F, SIDE, SIDE)
        else:
            gl.glTextureStorage3D(texture, 1, RGBA32F, SIDE, SIDE, layers)
        if layers == 1:
            gl.glTextureSubImage2D(texture, 0, 0, 0, SIDE, SIDE, RGBA, FLOAT, texels.tobytes())
        else:
            gl.glTextureSubImage3D(texture, 0, 0, 0, 0, SIDE, SIDE, layers, RGBA, FLOAT, texels.tobytes())
        gl.glTextureParameteri(texture, MIN_FILTER, LINEAR)
        gl.glBindTextureUnit(unit, texture)
        gl.glUniform1i(gl.glGetUniformLocation(self.program, name.encode()), unit)

    def draw(self) -> Floats:
        pixels = np.zeros((HEIGHT, WIDTH, 4), np.float32)
        self.gl.glClearBufferfv(COLOR, 0, np.full(4, DISCARDED, np.float32).tobytes())
        self.gl.glDrawArrays(TRIANGLES, 0, 3)
        self.gl.glReadPixels(0, 0, WIDTH, HEIGHT, RGBA, FLOAT, ctypes.c_void_p(pixels.ctypes.data))
        return pixels
