import platform

import pytest

from metrics.catalog.meteor.lexicon import stem

# Snowball 3 stems the first four otherwise.
STEMS = {
    "added": "ad",
    "evening": "even",
    "organization": "organ",
    "university": "univers",
    "Cities": "Citi",
    "pilot's": "pilot",
}


@pytest.mark.parametrize("machine", [platform.machine(), "aarch64"])
def test_every_machine_has_the_stems_of_snowball_2(monkeypatch, machine):
    monkeypatch.setattr(platform, "machine", lambda: machine)
    assert stem(list(STEMS)) == list(STEMS.values())
