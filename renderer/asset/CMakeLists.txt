module(asset USES base cache mesh sandbox texture)
