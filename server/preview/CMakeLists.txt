module(USES api/files api/inspect renderer/assets renderer/base server/pool server/stream PACKAGES libsodium)
