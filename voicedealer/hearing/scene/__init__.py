"""Hearing the keywords in a scene."""
