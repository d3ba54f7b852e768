module(USES renderer/assets/shader renderer/base renderer/base/cache renderer/base/maths renderer/formats
            renderer/raster/texture renderer/scene/particles
       PACKAGES kissfft-float)
