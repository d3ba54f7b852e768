module(USES renderer/base renderer/base/maths renderer/formats)
