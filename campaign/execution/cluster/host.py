"""The tasks that a Dask worker runs: each hands its call to a child process and waits.

So a step has a process to itself, as on one machine. It can be measured and killed, it has one BLAS
thread, it never keeps the worker from its heartbeat, and the nanny does not count its mapped files.
"""

import pickle
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from distributed import get_worker, secede

from campaign.execution.child import Child
from campaign.execution.cluster.calls import call_in
from campaign.execution.cluster.setting import Setting

_POLL_SECONDS = 0.2
_IDLE_SECONDS = 60

_guard = threading.Lock()
_idle: dict[threading.Timer, tuple[str, Child]] = {}
"""Each waiting child and the run that it serves, under the timer that will end it."""


def as_task(host: Callable[..., Any], setting: Setting) -> Callable[..., Any]:
    """A function that Dask can unpickle without our code, as a worker that cannot would die."""
    packed = pickle.dumps(partial(host, setting))
    return lambda *arguments: pickle.loads(packed)(*arguments)


def host_step(setting: Setting, call: bytes) -> Any:
    """A step takes none of the worker's threads, which must stay free for its shards."""
    secede()
    worker = get_worker()
    return host_call(setting, call, worker.scheduler.address, worker.security)


def host_call(setting: Setting, call: bytes, *arguments: Any) -> Any:
    """Call a pickled function in a child, which is killed if the task is cancelled."""
    worker, child = get_worker(), _borrow(setting.run)
    task = worker.state.tasks[worker.get_current_task()]
    try:
        with ThreadPoolExecutor(1) as waiter:
            answer = waiter.submit(child.call, call_in, setting, call, *arguments)
            while not wait([answer], _POLL_SECONDS).done:
                if task.state == "cancelled":
                    child.kill()
        return answer.result()
    finally:
        _put_back(setting.run, child)


def _borrow(run: str) -> Child:
    with _guard:
        for timer, (served, child) in reversed(_idle.items()):
            if served == run and child.is_alive:
                timer.cancel()
                return _idle.pop(timer)[1]
    return Child()


def _put_back(run: str, child: Child) -> None:
    def retire() -> None:
        with _guard:
            unused = _idle.pop(timer, None)
        if unused:
            child.close()

    timer = threading.Timer(_IDLE_SECONDS, retire)
    timer.daemon = True
    with _guard:
        _idle[timer] = run, child
    timer.start()
