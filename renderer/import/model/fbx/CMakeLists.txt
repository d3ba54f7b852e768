module(USES renderer/base renderer/import renderer/import/model/assemble PACKAGES libisal)
