module(batch USES cli asset encode PACKAGES libisal libwebp)
