module(USES api/load renderer/base renderer/encode renderer/pipeline server/pool)
