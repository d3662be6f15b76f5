"""Read review files and data frames into one table. The entry point is `aihe.ingest.reviews.read_reviews`."""
