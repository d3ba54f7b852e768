module(USES api/files api/inspect renderer/base server/pool server/stream PACKAGES libsodium)
