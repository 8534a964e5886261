"""The spec of `sim play`. Like the others, it imports nothing slow until it is called."""

from typing import TYPE_CHECKING, Annotated

from ..api import arguments as shared
from ..api.arguments import Amount, Flag, PathLike
from ..api.spec import command

if TYPE_CHECKING:
    from ..play.lineup import Strategies

USUAL_FOLDER = "shithead-games"
_OPPONENT = "An opponent: a level, or any strategy or file. Repeatable; the last fills the rest. Medium if left out."


@command(
    "play",
    "play --rules ours.toml -p 3 -s hard",
    "play --share",
    help="The flags set up the first game, and the page lets you change that. Ctrl-C closes the table.",
)
def open_table(
    *,
    players: shared.Players = None,
    rules: shared.RuleSet = None,
    with_: shared.With = (),
    strategies: Annotated["Strategies | None", Flag("STRATEGY", _OPPONENT, "-s", repeatable=True)] = None,
    seed: Annotated[Amount, Flag("N", "Fixes every deal.")] = None,
    port: Annotated[Amount, Flag("N", "The port to listen on; 8052, or else any free one, if left out.")] = None,
    share: Annotated[bool, Flag("", "Let friends on your network take seats, by a link or a QR code.")] = False,
    no_browser: Annotated[bool, Flag("", "Only print the address.")] = False,
    save: Annotated[PathLike, Flag("DIR", f"Where games are kept; {USUAL_FOLDER} if left out.")] = USUAL_FOLDER,
) -> None:
    """Sit down and play, in the browser.

    It prints the table's address, and serves this machine alone until Ctrl-C. With `share` it also prints a link for
    others on the same network.
    """
    from ..play.lineup import read_seed
    from ..sim.files import user_path
    from .menu import Menu
    from .server import serve

    menu = Menu.of_flags(players, rules, with_, strategies)
    serve(menu, user_path(save), read_seed(seed), port, open_browser=not no_browser, share=share)
