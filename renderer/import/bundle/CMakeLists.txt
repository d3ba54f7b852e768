module(PROGRAM shadercast-bundle USES renderer/base renderer/base/sandbox renderer/import PACKAGES libarchive libisal)
