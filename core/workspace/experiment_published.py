"""Titles for the results that come with treebench."""

from collections import Counter
from pathlib import Path

from core.downstream import stored as studies
from core.experiments import stored as experiments
from core.experiments.plan import TAGS, TUNINGS
from core.experiments.results import Results
from core.files import file_title
from core.parsers.registry import get_parser


def published_results() -> list[dict[Path, str]]:
    """Experiments, and then downstream studies."""
    groups = [
        {path: _title(experiments.open_results(path)) for path in experiments.shipped_results()},
        {path: studies.open_results(path).title for path in studies.shipped_results()},
    ]
    uses = Counter(title for group in groups for title in group.values())
    return [
        {path: title + f" ({path.stem.replace('-', ' ')})" * (uses[title] > 1) for path, title in own.items()}
        for own in groups
    ]


def _title(results: Results) -> str:
    plan = results.plan
    parts = [
        file_title(Path(results.data["train"]["name"])).removesuffix("-train"),
        " and ".join(
            dict.fromkeys(get_parser(setup.parser).TITLE.removeprefix("The ") for setup in plan.parsers)
        ),
        TAGS[plan.tags] * (plan.tags != "gold"),
        TUNINGS[plan.tuning] * (plan.tuning != "none"),
    ]
    return f"{plan.title}: {', '.join(filter(None, parts))}"
