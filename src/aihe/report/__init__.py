"""The outputs for analysts: the summary tables and report.html."""
