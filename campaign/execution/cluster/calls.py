"""The calls that a worker's child process answers."""

import pickle
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from campaign.execution.cluster.setting import Setting


def call_in(setting: Setting, call: bytes, *arguments: Any) -> Any:
    """`call` is unpickled only once this process is known to have the code that pickled it."""
    setting.adopt()
    return _unpickled(call)(*arguments)


def call_on_shard(function: Callable[[Any], Any], shard: bytes) -> bytes:
    """The result and its CPU seconds. Both ways go pickles, which Dask need not look into."""
    started = time.process_time()
    result = function(pickle.loads(shard))
    return pickle.dumps((result, time.process_time() - started))


@lru_cache(maxsize=4)
def _unpickled(call: bytes) -> Any:
    """A function keeps what it has loaded from one shard to the next."""
    return pickle.loads(call)
