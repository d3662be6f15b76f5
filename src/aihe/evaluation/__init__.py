"""Scores of spans, polarity and topics, error analysis, run comparison and the promotion gate."""
