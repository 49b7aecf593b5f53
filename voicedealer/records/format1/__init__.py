"""Turns a format-1 store into format 2.

Format 1 kept each game as an opening and its events, so reading one takes the rules that wrote it.
The least of those rules is frozen here, quirks included: mending one would change saved games.
Nothing here imports the rest of VoiceDealer, and `migrate` is the only way in.
"""

from voicedealer.records.format1.tables import migrate

__all__ = ["migrate"]
