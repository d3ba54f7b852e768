module(preprocess USES base)
