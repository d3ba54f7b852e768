module(stream USES pool load request encode frame)
