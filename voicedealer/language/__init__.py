"""Words in and out: what a sentence asks for, sound-alikes, and the Dealer's script."""
