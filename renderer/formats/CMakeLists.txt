module(USES renderer/base renderer/base/maths renderer/base/simd renderer/library)
