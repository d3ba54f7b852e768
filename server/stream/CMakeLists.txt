module(stream USES pool)
