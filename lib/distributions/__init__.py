"""Distributions of a proportion and of future counts. Start reading at beta.py."""
