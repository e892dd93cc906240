"""What a check finds."""

from typing import NamedTuple


class Finding(NamedTuple):
    """One fault or warning, at a line of the submission if it has one."""

    message: str
    line: int | None = None


class Verdict(NamedTuple):
    """Faults would get a submission refused or wrongly scored. Warnings may cost it points."""

    path: str
    faults: list[Finding]
    warnings: list[Finding]

    def messages(self) -> list[str]:
        """Each finding as `FILE:LINE: fault: MESSAGE`, the faults first."""
        return [
            f"{self.path}{f':{line}' if line else ''}: {kind}: {message}"
            for kind, findings in (("fault", self.faults), ("warning", self.warnings))
            for message, line in findings
        ]

    def summary(self) -> str:
        """Such as `FILE: ok, 1 warning` or `FILE: 2 faults`."""
        counts = [
            f"{len(findings)} {kind}{'s' if len(findings) > 1 else ''}"
            for kind, findings in (("fault", self.faults), ("warning", self.warnings))
            if findings
        ]
        return f"{self.path}: {', '.join(counts if self.faults else ['ok', *counts])}"
