module(shaderlab USES base)
