module(files USES base cache asset unity problem)
