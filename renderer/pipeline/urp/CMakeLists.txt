module(USES renderer/pipeline/shared)
