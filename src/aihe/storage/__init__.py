"""Local directories and buckets, and the artifacts, results, cache entries and model versions stored in them."""
