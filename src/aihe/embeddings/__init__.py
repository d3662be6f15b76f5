"""Word representations learnt from unlabelled text: vectors, cross-lingual alignment and word classes."""
