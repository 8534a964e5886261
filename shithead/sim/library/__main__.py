"""`python -m shithead.sim.library` remakes the bitcode that ships. With `--check`, it fails if that is stale."""

import gzip
import sys

from ..kernel.entries import BUILDS
from .cache import unpacked_file
from .loader import SHIPPED, bitcode_name, compiled


def main(arguments: list[str]) -> None:
    paths = {build: SHIPPED / f"{bitcode_name(build)}.gz" for build in BUILDS}
    if arguments == ["--check"]:
        if not all(map(unpacked_file, paths.values())):
            sys.exit("The kernel's bitcode is stale. Remake it with: python -m shithead.sim.library")
    elif arguments:
        sys.exit(__doc__)
    else:
        made = {path: gzip.compress(compiled(build), mtime=0) for build, path in paths.items()}
        for old in SHIPPED.glob("*.gz"):
            old.unlink()
        for path, contents in made.items():
            path.write_bytes(contents)


if __name__ == "__main__":
    main(sys.argv[1:])
