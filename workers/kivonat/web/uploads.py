"""What a user pastes or uploads is read in another process, which can be stopped. Nothing is kept."""

from collections.abc import Callable
from functools import partial

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process
from fastapi import HTTPException, Request

from kivonat.messages import Decision, Result
from kivonat.search.upload import summarise_on_one_core, summarise_upload
from kivonat.stages.setup import Setup
from kivonat.web.site import Site
from kivonat.web.slots import while_wanted

MAX_UPLOAD_SECONDS = 60


async def extract_of(request: Request, site: Site, name: str, data: bytes) -> Result:
    return await _in_a_process(request, site, partial(summarise_upload, name, data), "too_costly")


async def with_checked_summary(request: Request, site: Site, decision: Decision) -> Result:
    return await _in_a_process(request, site, partial(summarise_on_one_core, decision), "costly_summary")


async def _in_a_process(
    request: Request, site: Site, job: Callable[[Setup], Result], if_stopped: str
) -> Result:
    async with site.decisions.turn(request):
        # The slot is the limit; anyio's own would follow the count of cores.
        work = to_process.run_sync(job, site.setup, cancellable=True, limiter=CapacityLimiter(1))
        try:
            return await while_wanted(request, work, MAX_UPLOAD_SECONDS)
        except (TimeoutError, BrokenWorkerProcess):
            raise HTTPException(413, if_stopped) from None
