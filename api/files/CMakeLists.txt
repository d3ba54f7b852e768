module(USES api/problem renderer/assets renderer/assets/shader renderer/base renderer/base/cache renderer/formats
       PACKAGES libutf8proc)
