module(PROGRAM shadercast-sound
       USES renderer/base renderer/base/sandbox renderer/formats renderer/import
       PACKAGES sndfile)
