"""Rule sets and strategies: listed, explained, and written out to edit."""

from ..errors import InputError, flag
from ..reports.sections import reference_pages
from ..sim.files import user_path, write_new
from ..sim.rules.loader import HouseRules, RulesLike, house_rules, load_rules
from ..sim.rules.rule_sheet import rules_as_toml
from ..sim.words import folded
from ..strategies.language.writer import strategy_file
from ..strategies.lookup import StrategyLike, load_strategy
from .arguments import PathLike
from .result import Page


def _check_overwrite(output: PathLike | None, overwrite: bool) -> None:
    if overwrite and output is None:
        raise InputError(f"{flag('overwrite', True)} goes with {flag('output')}")


def explain_rules(
    rules: RulesLike | None = None,
    *,
    with_: HouseRules | None = None,
    output: PathLike | None = None,
    overwrite: bool = False,
) -> Page:
    """List the presets and house rules, or explain one rule set. `output` also writes it as a file to edit."""
    _check_overwrite(output, overwrite)
    if rules is None and not with_ and output is None:
        return Page(reference_pages.all_rules_page())
    is_house_rule = isinstance(rules, str) and folded(rules) in house_rules()
    chosen = load_rules(load_rules(with_=str(rules)) if is_house_rule else rules or "classic", with_ or ())
    if output is not None:
        path = user_path(output)
        write_new(path, {".toml": lambda: rules_as_toml(chosen, path.stem)}, overwrite=overwrite)
    return Page(reference_pages.rules_page(chosen))


def explain_strategies(
    strategy: StrategyLike | None = None,
    *,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    output: PathLike | None = None,
    overwrite: bool = False,
) -> Page:
    """List the strategies and choices, or explain one. `output` also writes it as a .toml or .py file to edit."""
    _check_overwrite(output, overwrite)
    if strategy is None and output is None and rules is None and not with_:
        return Page(reference_pages.all_strategies_page())
    chosen = load_strategy(strategy or "lowest")
    page = Page(reference_pages.strategy_page(chosen, load_rules(rules or "classic", with_ or ())))
    if output is not None:
        path = user_path(output)
        write_new(path, strategy_file(chosen, path.stem), overwrite=overwrite)
    return page
