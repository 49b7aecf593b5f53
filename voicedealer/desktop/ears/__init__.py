"""The processes that hear, and the audio that is fed to them."""
