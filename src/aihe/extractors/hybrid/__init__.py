"""The hybrid method (Wu et al. 2018): rule candidates that pass a domain filter are the labels that train a GRU."""
