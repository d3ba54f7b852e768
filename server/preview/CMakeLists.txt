module(USES api/files renderer/assets renderer/base server/pool server/stream PACKAGES libsodium)
