from dataclasses import dataclass

from voicedealer.engine.cards import Kind


@dataclass(frozen=True)
class Mime:
    text: str

    def cells(self):
        return {"kind": "mime", "text": self.text}


KINDS = (Kind("mime", lambda row: Mime(row["text"])),)
