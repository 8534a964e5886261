"""The command line of a script that prints figures in parts."""

import argparse


def run_parts(description, *parts):
    named = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(named)}; all if none is named")
    asked = parser.parse_args().parts
    if unknown := set(asked) - set(named):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(named)}")
    for name in asked or named:
        named[name]()
