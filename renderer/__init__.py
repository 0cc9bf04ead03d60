"""Scenes in, image bytes out. Internal."""
