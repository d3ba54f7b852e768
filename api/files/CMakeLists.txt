module(USES api/problem renderer/assets renderer/base renderer/base/cache renderer/formats)
