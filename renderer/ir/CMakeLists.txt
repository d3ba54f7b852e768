module(ir USES base)
