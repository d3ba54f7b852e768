module(USES api/load api/problem api/request renderer/assets renderer/pipeline)
