"""What VoiceDealer keeps between evenings: games, settings and the cards dealt."""
