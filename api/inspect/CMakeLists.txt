module(inspect USES load)
