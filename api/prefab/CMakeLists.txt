module(USES renderer/assets renderer/base renderer/formats PACKAGES libxxhash)
