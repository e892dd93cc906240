"""Filling the templates, and inlining the styles, scripts and data."""

import platform
from importlib import metadata, resources

import jinja2
from markupsafe import Markup

from campaign.report import charts
from campaign.report.derivations import derivations_by_segment, unknown_words
from campaign.report.model import Comparison, Gains, HeatMap, Report
from campaign.report.payload import pack, payload
from campaign.report.standings import Standings
from campaign.tables import Column, Table
from campaign.tables.model import ARROWS, printable
from metrics.significance import LEVEL, STRICT_LEVEL

_SCORERS = ("mt-campaign", "nltk", "numba", "numpy", "sacrebleu")


def comparison_page(comparison: Comparison) -> str:
    """The report of `campaign compare`."""
    versions = {"python": platform.python_version()} | {x: metadata.version(x) for x in _SCORERS}
    return render(Report("Comparison of systems", [comparison], versions))


def render(report: Report) -> str:
    """The page, to be saved as UTF-8. The same report always gives the same text."""
    sets = [Standings(comparison) for comparison in report.comparisons]
    data = {f"set-{number}": pack(payload(each)) for number, each in enumerate(sets)}
    unknown = []
    for number, each in enumerate(sets):
        if any(entrant.derivations for entrant in each.entrants):
            data[f"derivations-{number}"] = pack(derivations_by_segment(each.entrants))
            unknown.append(unknown_words(each.comparison.title, each.entrants))
    return (
        _environment()
        .get_template("page.html")
        .render(
            report=report,
            sets=sets,
            unknown=unknown,
            provenance=[*report.provenance, _signatures(report), _versions(report)],
            data=data,
        )
    )


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("campaign.report"),
        autoescape=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        charts=charts, inline=_inline, ARROWS=ARROWS, LEVEL=LEVEL, STRICT_LEVEL=STRICT_LEVEL
    )
    environment.tests["gains"] = lambda finding: isinstance(finding, Gains)
    environment.tests["heat_map"] = lambda finding: isinstance(finding, HeatMap)
    return environment


def _inline(name: str) -> Markup:
    return Markup(resources.files("campaign.report").joinpath(name).read_text(encoding="utf-8"))


def _signatures(report: Report) -> Table:
    """Metrics that have the same signature share a row."""
    rows: dict[str, dict[str, None]] = {}
    for comparison in report.comparisons:
        for metric, signature in comparison.signatures.items():
            rows.setdefault(signature, {})[metric] = None
    columns = [Column("Metrics"), Column("Signature")]
    return Table("Signatures", columns, [(", ".join(names), each) for each, names in rows.items()])


def _versions(report: Report) -> Table:
    return Table("Versions", [Column("Software"), Column("Version")], list(report.versions.items()))
