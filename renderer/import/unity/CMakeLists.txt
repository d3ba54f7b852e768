module(PROGRAM shadercast-unity
       USES renderer/base renderer/base/sandbox renderer/formats renderer/import/document)
