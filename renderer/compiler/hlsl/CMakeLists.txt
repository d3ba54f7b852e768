module(USES renderer/base renderer/compiler/ir renderer/compiler/preprocess renderer/formats renderer/library)
