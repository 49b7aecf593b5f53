def main() -> None:
    # Every ear's process imports this module again, and has no use for the command line.
    from voicedealer.desktop import cli

    cli.main()


if __name__ == "__main__":
    main()
