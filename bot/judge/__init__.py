"""Runs pupils' programs for the olympiad task, confined, and marks what they write."""
