module(USES renderer/base renderer/compiler/text)
