# The oldest version of each library that the tests have passed with, by its pkg-config name. They are Debian 12's.
set(OLDEST_VERSIONS
    assimp>=5.2.4 kissfft-float>=131.1 libarchive>=3.6.2 libcjson>=1.7.15 libgif>=5.2.1 libisal>=2.30 libjpeg>=2.1.5
    libmicrohttpd>=0.9.75 libseccomp>=2.5.4 libsodium>=1.0.18 libtiff-4>=4.5 libturbojpeg>=2.1.5 libutf8proc>=2.6
    libuv>=1.44.2 libwebp>=1.2.4 libwebpdemux>=1.2.4 libxxhash>=0.8.1 OpenEXR>=3.1.5 sndfile>=1.2)
