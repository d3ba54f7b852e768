module(mesh USES base maths)
