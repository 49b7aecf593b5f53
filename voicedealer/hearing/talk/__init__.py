"""Hearing what people say to the Dealer."""
