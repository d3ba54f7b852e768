module(PROGRAM shadercast USES api/load api/problem renderer/base server/cli server/batch server/serve)
