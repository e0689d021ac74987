"""The arithmetic that keeps answers right at extreme shapes and far into the tails.

The statistics is in lib/distributions, and can be read without this folder.
"""
