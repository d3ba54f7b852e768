module(batch USES cli asset encode PACKAGES libwebp)
