module(USES renderer/base renderer/base/maths renderer/formats renderer/import renderer/import/document renderer/import/model/assemble)
