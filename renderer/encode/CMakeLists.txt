module(USES renderer/base renderer/formats PACKAGES libisal libjpeg libwebp libgif)
