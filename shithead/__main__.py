"""`python -m shithead` is the `sim` command, for machines where scripts are not on the path."""

from .cli import main

main()
