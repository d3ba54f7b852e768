module(preview USES stream inspect files problem PACKAGES libsodium)
