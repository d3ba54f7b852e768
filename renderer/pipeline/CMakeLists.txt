module(USES renderer/base renderer/formats renderer/pipeline/builtin renderer/pipeline/shared renderer/pipeline/urp renderer/scene)
