module(base)
