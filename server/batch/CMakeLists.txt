module(USES api/files api/problem api/request renderer/assets renderer/base renderer/base/maths renderer/encode
            server/cli server/stream
       PACKAGES libwebp)
