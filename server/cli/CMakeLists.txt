module(USES api/files api/inspect api/problem api/request renderer/assets renderer/base server/pool server/stream
       PACKAGES libuv)
