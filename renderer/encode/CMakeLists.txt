module(encode USES base PACKAGES libisal libturbojpeg libwebp libgif)
