module(USES renderer/base PACKAGES libsodium libxxhash)
