module(load USES request staging asset shader scene mesh frame effects unity)
