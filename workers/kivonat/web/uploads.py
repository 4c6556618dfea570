"""A pasted or uploaded decision is summarised in another process, which can be stopped. Nothing is kept."""

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process
from fastapi import HTTPException, Request

from kivonat.messages import Result
from kivonat.search.upload import summarise_upload
from kivonat.web.site import Site
from kivonat.web.slots import while_wanted

MAX_UPLOAD_SECONDS = 60


async def extract_of(request: Request, site: Site, name: str, data: bytes) -> Result:
    async with site.decisions.turn(request):
        # The slot is the limit; anyio's own would follow the count of cores.
        work = to_process.run_sync(
            summarise_upload, name, data, site.setup, cancellable=True, limiter=CapacityLimiter(1)
        )
        try:
            return await while_wanted(request, work, MAX_UPLOAD_SECONDS)
        except (TimeoutError, BrokenWorkerProcess):
            raise HTTPException(413, "too_costly") from None
