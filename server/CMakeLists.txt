module(PROGRAM shadercast USES api/problem renderer/base server/cli server/batch server/serve)
