module(shader USES shaderlab cache sandbox jit ir unity)
