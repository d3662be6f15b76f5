"""Compare extractors and clusterers with each other and with the scores that their papers publish."""
