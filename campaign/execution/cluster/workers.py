"""A Dask cluster, as the machine that started the run sees it."""

import logging
import pickle
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from uuid import uuid4

import dask
from distributed import Client, KilledWorker

from campaign.execution.cluster.host import as_task, host_step
from campaign.execution.cluster.setting import SAME_ENVIRONMENT, Setting
from campaign.execution.cluster.shards import LARGE_CALLS, perform_on_cluster
from campaign.execution.errors import ClusterError, DeathError, StepError
from campaign.execution.job import Job
from campaign.execution.scheduler import Capacity
from campaign.execution.store import Record

CONNECT_SECONDS = 5
_POLL_SECONDS = 1
_MOST_STEPS = 4096


@contextmanager
def connect(
    address: str, cores: int | None, memory: int, say: Callable[[str], None]
) -> Iterator["DaskWorkers"]:
    """Leaving the context cancels all that the workers still do for this run."""
    for name in ("distributed", "distributed.client"):  # Their errors are told in our words.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with (
        dask.config.set(LARGE_CALLS),
        ThreadPoolExecutor(_MOST_STEPS) as waiters,
        _client(address) as client,
    ):
        yield DaskWorkers(client, waiters, cores, memory, say)


def _client(address: str) -> Client:
    try:
        if not address.strip():  # Dask would start a cluster of its own.
            raise ValueError("it is empty")
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Bad addresses and certificates raise many kinds.
        cure = "give the address that the scheduler printed, such as tcp://HOST:8786"
        raise ClusterError(f"no Dask scheduler answers at {address!r} ({error}); {cure}") from None


class DaskWorkers:
    """Each step is tied to the worker that has room for it, and is not moved by Dask.

    `cores` and `memory` are the most that the steps on one worker are given.
    """

    attempts = 3

    def __init__(
        self,
        client: Client,
        waiters: ThreadPoolExecutor,
        cores: int | None,
        memory: int,
        say: Callable[[str], None],
    ):
        self._client, self._waiters, self._say = client, waiters, say
        self._cores, self._memory = cores, memory
        self._run = uuid4().hex
        self._present: Mapping[str, Capacity] | None = None

    def capacities(self) -> Mapping[str, Capacity]:
        workers = self._connected().scheduler_info(n_workers=-1)["workers"]
        if not workers and self._present != {}:
            self._say("Waiting for workers to join the scheduler.")
        self._present = {
            address: Capacity.of(
                min(worker["nthreads"], self._cores or worker["nthreads"]),
                min(worker["memory_limit"] or self._memory, self._memory),
            )
            for address, worker in workers.items()
        }
        return self._present

    def start(self, job: Job, worker: str) -> Future[Record]:
        return self._waiters.submit(self._see_through, job, worker)

    def _see_through(self, job: Job, worker: str) -> Record:
        setting = Setting.here(self._run, job.draft, job.inputs)
        call = pickle.dumps(partial(perform_on_cluster, job, setting))
        try:
            return self._await(setting, call, worker)
        except (StepError, ClusterError):
            raise
        except Exception as error:
            self._connected()
            if isinstance(error, KilledWorker | CancelledError):
                raise DeathError(f"its worker at {worker} died") from None
            fault = f"the worker at {worker} cannot run steps: {error}"
            raise ClusterError(f"{fault}; {SAME_ENVIRONMENT}") from None

    def _await(self, setting: Setting, call: bytes, worker: str) -> Record:
        task = self._client.submit(
            as_task(host_step, setting), call, key=("step", setting.draft.name), workers=worker
        )
        try:
            while worker in (self._present or ()):
                with suppress(TimeoutError):
                    record: Record = task.result(_POLL_SECONDS)
                    return record
            raise CancelledError
        finally:
            task.release()

    def _connected(self) -> Client:
        if self._client.status != "running":
            cure = "finished steps are kept, and the same command resumes"
            raise ClusterError(f"the connection to the Dask scheduler was lost; {cure}")
        return self._client
