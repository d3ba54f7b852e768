module(PROGRAM shadercast-rare-image USES renderer/import/image PACKAGES libtiff-4 libwebp libwebpdemux OpenEXR)
