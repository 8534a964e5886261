"""Rule sets and strategies as report sections: listed, and in plain English."""

from ...sim.rules.loader import house_rules, presets
from ...sim.rules.ranks import goes_on, goes_on_empty, pack_of, possible_tops, ranks_with
from ...sim.rules.rule_sheet import (
    dead_ends,
    explain_rules,
    idle_settings,
    rank_sentence,
    summarise_rules,
    with_burn_count,
)
from ...sim.rules.schema import Rules
from ...sim.rules.settings import SPECIAL_CARDS
from ...sim.words import listed
from ...strategies.catalogue import CATALOGUE
from ...strategies.lookup import built_in
from ...strategies.plans import lower
from ...strategies.strategy import Strategy
from ...strategies.writer import explain_strategy
from ..blocks import Block, Bullets, CardGroup, CardRow, Cards, DataTable, Paragraph, Report, Section
from ..card_pictures import faces


def _listing(title: str, header: tuple[str, str], entries: dict[str, str]) -> DataTable:
    return DataTable(title, header, tuple(entries.items()), text_columns=2)


def _page(title: str, subtitle: str, *blocks: Block, warnings: tuple[str, ...] = ()) -> Report:
    return Report(title, subtitle, warnings, (), (Section("", blocks),))


def legality_grid(rules: Rules) -> DataTable:
    ranks, names = pack_of(rules).ranks, pack_of(rules).names
    rows = (
        (names[top], *("✓" if goes_on(rules, rank, top) else "·" for rank in ranks)) for top in possible_tops(rules)
    )
    note = "A tick: the card in that column may be laid on that top. "
    barred = [names[rank] for rank in ranks if not goes_on_empty(rules, rank)]
    note += f"Anything {f'but {listed(barred)} ' if barred else ''}goes on an empty pile."
    if calling := [names[rank] for rank in ranks_with(rules, "call")]:
        note += f" The row for {listed(calling)} is for a call of higher."
    if stand_ins := [names[rank] for rank in ranks_with(rules, "any")]:
        note += f" The column for {listed(stand_ins)} means as some rank that goes, whose row then holds."
    return DataTable("What goes on what", ("Top", *(names[rank] for rank in ranks)), tuple(rows), note)


def rules_section(rules: Rules) -> Section:
    parts = (Bullets(heading, tuple(sentences)) for heading, sentences in explain_rules(rules).items())
    return Section(f"The rules: {rules.name}", (*parts, legality_grid(rules)))


def strategy_steps(title: str, strategy: Strategy, rules: Rules) -> Bullets:
    return Bullets(
        title, tuple(with_burn_count(step, rules) for step in explain_strategy(strategy, rules)), numbered=True
    )


def rules_page(rules: Rules) -> Report:
    warnings = (*dead_ends(rules), *idle_settings(rules))
    return _page(rules.name, summarise_rules(rules), *rules_section(rules).blocks, warnings=warnings)


def rules_to_pin_up(rules: Rules) -> Report:
    """One page, with each special card drawn beside what it does."""
    pack, blocks = pack_of(rules), list[Block]()
    drawn = {with_burn_count(rank_sentence(rules, rank), rules): faces([pack.names[rank]]) for rank in pack.ranks}
    for heading, sentences in explain_rules(rules).items():
        if heading == SPECIAL_CARDS:
            rows = (CardRow("", (CardGroup(drawn[each]),) if each in drawn else (), each) for each in sentences)
            blocks.append(Cards(heading, tuple(rows)))
        else:
            blocks.append(Bullets(heading, tuple(sentences)))
    sheet = Section("", (*blocks, legality_grid(rules)), is_sheet=True)
    return Report("Shithead", f"The rules of the house: {rules.name}", (), (), (sheet,))


def strategy_page(strategy: Strategy, rules: Rules) -> Report:
    lower(strategy, rules)  # refuses here whatever a run would refuse
    steps = strategy_steps(f"Under {rules.name}, the first step that applies decides", strategy, rules)
    return _page(strategy.name, strategy.description, steps)


def all_rules_page() -> Report:
    whole, added = ({name: each["description"] for name, each in known.items()} for known in (presets(), house_rules()))
    return _page(
        "Rules",
        "",
        _listing("Presets, for --rules", ("Name", "What it is"), whole),
        _listing("House rules, for --with", ("Name", "What it does"), added),
        Paragraph("`sim rules NAME` explains one, and `sim rules NAME -o ours.toml` writes it out to edit."),
    )


def all_strategies_page() -> Report:
    descriptions = {name: strategy.description for name, strategy in built_in().items()}
    return _page(
        "Strategies",
        "",
        _listing("Built in, for --strategy", ("Name", "How it plays"), descriptions),
        *(
            _listing("", (f"{axis}=", "Choice"), {name: choice.summary for name, choice in choices.items()})
            for axis, choices in CATALOGUE.items()
        ),
        Paragraph(
            "Vary one axis with, say, `lowest,swap=none`. `sim strategies NAME` explains one, and "
            "`sim strategies NAME -o mine.toml` (or .py) writes it out to edit."
        ),
    )
