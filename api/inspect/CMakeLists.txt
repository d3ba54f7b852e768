module(USES api/files api/load api/problem api/request renderer/assets renderer/assets/shader renderer/pipeline)
