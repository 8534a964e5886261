"""Rule sets and strategies: listed, explained, and written out to edit."""

from typing import Annotated

from ..errors import InputError, flag
from ..sim.files import check_ending, user_path, write_new
from ..sim.words import folded
from .arguments import Flag, OneStrategy, Overwrite, PathLike, RuleSet, With
from .result import Page
from .spec import command


def _check_overwrite(output: PathLike | None, overwrite: bool) -> None:
    if overwrite and output is None:
        raise InputError(f"{flag('overwrite', True)} goes with {flag('output')}")


@command("rules", "rules online --with sequences", "rules classic -o table.toml", "rules online -o rules.pdf")
def explain_rules(
    rules: Annotated[RuleSet, Flag("PRESET | HOUSE_RULE | FILE")] = None,
    *,
    output: Annotated[
        PathLike | None, Flag("FILE", "Write a commented .toml file to edit, or a .pdf or .html page to pin up.", "-o")
    ] = None,
    with_: With = None,
    overwrite: Overwrite = False,
) -> Page:
    """List rule sets, explain one, or write one out to edit or to print."""
    from ..reports.render.report_file import ENDINGS, write_report
    from ..reports.sections import reference_pages
    from ..sim.rules.loader import house_rules, load_rules
    from ..sim.rules.template import rules_as_toml

    _check_overwrite(output, overwrite)
    if rules is None and not with_ and output is None:
        return Page(reference_pages.all_rules_page())
    is_house_rule = isinstance(rules, str) and folded(rules) in house_rules()
    chosen = load_rules(load_rules(with_=str(rules)) if is_house_rule else rules or "classic", with_ or ())
    if output is not None:
        path = user_path(output)
        check_ending(path, (".toml", *ENDINGS))
        if path.suffix.lower() in ENDINGS:
            write_report(reference_pages.rules_to_pin_up(chosen), path)
        else:
            write_new(path, {".toml": lambda: rules_as_toml(chosen, path.stem)}, overwrite=overwrite)
    return Page(reference_pages.rules_page(chosen))


@command("strategies", "strategies sharp", "strategies miser -o mine.toml")
def explain_strategies(
    strategy: Annotated[OneStrategy, Flag("STRATEGY")] = None,
    *,
    output: Annotated[PathLike | None, Flag("FILE", "Write it as a .toml or .py file to edit.", "-o")] = None,
    rules: RuleSet = None,
    with_: With = None,
    overwrite: Overwrite = False,
) -> Page:
    """List strategies, explain one, or write one out to edit."""
    from ..reports.sections import reference_pages
    from ..sim.rules.loader import load_rules
    from ..strategies.lookup import load_strategy
    from ..strategies.writer import strategy_file

    _check_overwrite(output, overwrite)
    if strategy is None and output is None and rules is None and not with_:
        return Page(reference_pages.all_strategies_page())
    chosen = load_strategy(strategy or "lowest")
    page = Page(reference_pages.strategy_page(chosen, load_rules(rules or "classic", with_ or ())))
    if output is not None:
        path = user_path(output)
        write_new(path, strategy_file(chosen, path.stem), overwrite=overwrite)
    return page
