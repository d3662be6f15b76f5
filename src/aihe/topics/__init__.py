"""Clustering of terms into named topics that span languages."""
