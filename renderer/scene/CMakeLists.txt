module(scene USES base maths mesh texture shader shaderlab cache PACKAGES kissfft-float)
