module(USES renderer/base renderer/pipeline/builtin renderer/pipeline/shared renderer/pipeline/urp renderer/scene)
