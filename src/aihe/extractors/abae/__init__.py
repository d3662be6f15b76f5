"""ABAE (He et al. 2017): an autoencoder of sentences that learns topics, and whose attention selects terms."""
