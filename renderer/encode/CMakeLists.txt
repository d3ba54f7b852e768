module(USES renderer/base PACKAGES libisal libturbojpeg libwebp libgif)
