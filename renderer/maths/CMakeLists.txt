module(maths)
