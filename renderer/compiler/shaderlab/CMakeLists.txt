module(USES renderer/base renderer/compiler/text renderer/formats)
