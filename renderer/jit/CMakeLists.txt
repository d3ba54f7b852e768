module(jit USES ir)
