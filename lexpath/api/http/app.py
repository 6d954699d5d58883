"""The application: the routes, the page and the OpenAPI page, over one open network."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from lexpath import __version__
from lexpath.api.http import batches, lists, pairs, service, tags, views, words
from lexpath.api.http.guards import Guard
from lexpath.api.http.queues import Queues
from lexpath.api.http.replies import handle_failure
from lexpath.api.network import Network
from lexpath.errors import LexpathError

_PAGE = Path(__file__).parent / "page"
_PAGE_HEADERS = {
    # A drawing brings its own styles. No script runs but the page's files.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_FAILURES = LexpathError, RequestValidationError, HTTPException, OSError, MemoryError


def create_app(network: Network, key: str | None = None) -> FastAPI:
    """With a `key`, every /v1 route needs it. Without one, only this machine is answered."""
    app: FastAPI = FastAPIOffline(
        title="lexpath",
        version=__version__,
        description="How related two English words or short texts are, and why. "
        "[The page](./) draws the answers.",
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(_FAILURES, handle_failure),
        telemetry={"auto_configure": False},
    )
    app.state.network = network
    app.state.queues = Queues()
    app.add_middleware(Guard, key=key)
    for routes in (pairs, batches, lists, words, tags, views, service):
        app.include_router(routes.router)
    app.include_router(service.health)
    app.mount("/page", StaticFiles(directory=_PAGE))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html", headers=_PAGE_HEADERS)

    @app.api_route("/lists", methods=["GET", "HEAD"], include_in_schema=False)
    async def lists_page() -> FileResponse:
        return FileResponse(_PAGE / "lists.html", headers=_PAGE_HEADERS)

    if key:
        _describe_key(app)
    return app


def _describe_key(app: FastAPI) -> None:
    """So that the OpenAPI page offers its Authorize button."""
    schema = app.openapi()
    schema["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    schema["security"] = [{"key": []}]
    schema["paths"]["/healthz"]["get"]["security"] = []
