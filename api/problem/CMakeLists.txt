module(problem USES base PACKAGES libcjson)
