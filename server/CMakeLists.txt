module(PROGRAM shadercast USES api/problem renderer/base renderer/base/sandbox server/cli server/batch)
