"""A step on a worker, and the shards that it hands to the others."""

import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import dask
from distributed import Client, Future, KilledWorker, Security

from campaign.execution.cluster.calls import call_on_shard
from campaign.execution.cluster.host import as_task, host_call
from campaign.execution.cluster.packing import pack
from campaign.execution.cluster.setting import SAME_ENVIRONMENT, Setting
from campaign.execution.errors import ClusterError, DeathError
from campaign.execution.job import Job, perform
from campaign.execution.store import Record
from systems.threads import Item, Result

LARGE_CALLS = {"distributed.admin.large-graph-warning-threshold": "1GB"}
"""A call may hold a whole set or a word list, of which Dask would warn."""
_AHEAD = 3
"""So many shards a core are under way, so that one slow shard idles nobody."""
_RETRIES = 2


def perform_on_cluster(job: Job, setting: Setting, scheduler: str, security: Security) -> Record:
    if job.folder.exists():  # Dask has rerun the task on a worker with the dead one's address.
        raise DeathError("its worker was restarted")
    # A client of this name shows the worker's certificate. When it ends, so do its shards.
    with (
        dask.config.set(LARGE_CALLS),
        Client(scheduler, security=security, name="worker", set_as_default=False) as client,
    ):
        return perform(job, Shards(client, replace(setting, sizes={})))


class Shards:
    """The `Cluster` that a step is given."""

    def __init__(self, client: Client, setting: Setting):
        self._client, self._setting = client, setting
        self.cpu_seconds = 0.0

    def cores(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    def map(self, function: Callable[[Item], Result], shards: Iterable[Item]) -> Iterator[Result]:
        shards = iter(shards)
        head = list(islice(shards, 2))
        if len(head) < 2:
            yield from map(function, head)
            return
        with TemporaryDirectory(dir=self._setting.draft, ignore_cleanup_errors=True) as scratch:
            call = pack(partial(call_on_shard, function), Path(scratch))
            # Unlike scattered data, a task's result is made again if its worker dies.
            yield from self._spread(
                self._client.submit(bytes, call, pure=False), chain(head, shards)
            )

    def _spread(self, call: Future[bytes], shards: Iterator[Any]) -> Iterator[Any]:
        pending: deque[tuple[Future[bytes], str | None]] = deque()
        for shard in shards:
            threads = self._client.nthreads()
            busy = Counter(worker for future, worker in pending if not future.done())
            worker = min(threads, key=lambda each: busy[each] / threads[each], default=None)
            pending.append((self._submit(call, shard, worker), worker))
            while len(pending) > _AHEAD * sum(threads.values()):
                yield self._result(pending.popleft()[0])
        while pending:
            yield self._result(pending.popleft()[0])

    def _submit(self, call: Future[bytes], shard: object, worker: str | None) -> Future[bytes]:
        """Left to itself, Dask would favour the one worker that holds `call`."""
        return self._client.submit(
            as_task(host_call, self._setting),
            call,
            pickle.dumps(shard),
            key=("shard", self._setting.draft.name, uuid4().hex),
            workers=worker,
            allow_other_workers=worker is not None,
            retries=_RETRIES,
        )

    def _result(self, future: Future[bytes]) -> Any:
        try:
            result, seconds = pickle.loads(future.result())
        except (KilledWorker, CancelledError):
            raise DeathError("the cluster lost one of its shards for good") from None
        except ImportError as error:
            raise ClusterError(f"a worker cannot run shards: {error}; {SAME_ENVIRONMENT}") from None
        self.cpu_seconds += seconds
        return result
