"""The ways in which a step fails, in words for the user."""

import errno
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from metrics.errors import MetricError
from sgm.errors import InputError


class StepError(Exception):
    """A step's failure. The steps that do not need it go on."""


class DeathError(StepError):
    """The process or worker of a step died. Another attempt may succeed."""


class ClusterError(InputError):
    """A fault of the cluster, which ends the run."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn whatever goes wrong into one of these errors, which can pass between processes."""
    try:
        yield
    except (StepError, ClusterError):
        raise
    except (InputError, MetricError) as error:
        raise StepError(str(error)) from None
    except MemoryError:
        raise StepError("out of memory; a lower --jobs runs fewer steps at once") from None
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise StepError("the disk is full; make room and run again to resume") from None
        if error.errno == errno.ENOMEM:
            cause = "the system refused memory, as it does to map a file that is larger than it"
            raise StepError(f"{cause}; add swap or lower --jobs, and run again") from None
        raise StepError(str(error)) from None
    except Exception as error:
        raise StepError(f"{error!r}\n{traceback.format_exc().rstrip()}") from None
