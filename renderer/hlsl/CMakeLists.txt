module(hlsl USES base preprocess ir)
