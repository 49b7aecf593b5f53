"""The whole program, with this game's registry entry."""

from voicedealer import games

games.FOLDERS["mime"] = "tests.mime"

if __name__ == "__main__":
    from voicedealer.__main__ import main

    main()
