"""Checking a submission against its source."""

from sgm.check.findings import Finding, Verdict
from sgm.check.submission import check_bytes, check_submission

__all__ = ["Finding", "Verdict", "check_bytes", "check_submission"]
