"""The page's addresses. They answer on loopback only, and all begin with a secret."""

import contextlib
import secrets
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.demo.page.markdown import inline_html
from bot.demo.page.stage import Stage
from bot.demo.people import Person
from bot.demo.scenery import Scene
from rules.errors import Refusal

LOOPBACK = "127.0.0.1"
MAX_UPLOAD = 25 << 20
STATIC_FILES = {path.name: path for path in Path(__file__).with_name("static").iterdir()}
# Named here, since on Windows the registry can call a script plain text.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
STAGE = web.AppKey("stage", Stage)
SCENES = web.AppKey("scenes", dict[str, Scene])
routes = web.RouteTableDef()


@contextlib.asynccontextmanager
async def serving(stage: Stage, scenes: Sequence[Scene], port: int = 0) -> AsyncIterator[str]:
    """Gives the page's address."""
    page = web.Application(middlewares=[_explain_refusals])
    page[STAGE], page[SCENES] = stage, {scene.name: scene for scene in scenes}
    page.add_routes(routes)
    secret = secrets.token_urlsafe(16)
    site = web.Application(client_max_size=MAX_UPLOAD)
    site.add_subapp(f"/{secret}/", page)
    site.router.add_get("/", _bare_address)
    site.on_response_prepare.append(_add_headers)
    runner = web.AppRunner(site, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, LOOPBACK, port).start()
        except (OSError, OverflowError) as error:
            raise Refusal(f"Port {port} cannot be used. Leave --port out, to take any.") from error
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}/{secret}/"
    finally:
        await runner.cleanup()


async def _bare_address(_request: web.Request) -> web.Response:
    """It cannot lead on to the page, since anyone on this machine may ask for it."""
    advice = "This is Spadework's demo. Open the whole address that it printed in your terminal."
    return web.Response(text=advice)


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


@web.middleware
async def _explain_refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        problem = str(refusal)
    except web.HTTPRequestEntityTooLarge:
        problem = f"That is too large. The demo takes files of up to {MAX_UPLOAD >> 20} MiB."
    return web.json_response({"problem": problem}, status=400)


def _asker(request: web.Request) -> tuple[Stage, Person]:
    stage = request.app[STAGE]
    return stage, stage.person(request.match_info["who"])


def _answered(stage: Stage, person: Person, answer: Sequence[int]) -> web.Response:
    return web.json_response({"answer": list(map(str, answer)), "form": stage.form_of(person)})


@routes.get("/")
@routes.get("/static/{name}")
async def static_file(request: web.Request) -> web.Response:
    path = STATIC_FILES.get(request.match_info.get("name", "index.html"))
    if path is None:
        raise web.HTTPNotFound
    return web.Response(body=path.read_bytes(), content_type=TYPES[path.suffix], charset="utf-8")


@routes.get("/pulse")
async def pulse(request: web.Request) -> web.Response:
    """Enough for a page to tell whether it is behind."""
    stage = request.app[STAGE]
    await stage.keep_time()
    return web.json_response({"showing": stage.showing, "moves": stage.moves})


@routes.get("/scenes")
async def list_scenes(request: web.Request) -> web.Response:
    stage = request.app[STAGE]
    around = stage.surroundings()
    steps = [{"who": who, "html": inline_html(text, around)} for who, text in stage.scene.steps]
    scenes = [
        {"name": scene.name, "title": scene.title, "about": scene.about}
        for scene in request.app[SCENES].values()
    ]
    return web.json_response({"scenes": scenes, "current": stage.scene.name, "steps": steps})


@routes.post("/scenes/{name}")
async def begin_scene(request: web.Request) -> web.Response:
    scene = request.app[SCENES].get(request.match_info["name"])
    if scene is None:
        raise web.HTTPNotFound
    await request.app[STAGE].begin(scene)
    return web.json_response({})


@routes.get("/as/{who}/{place:table|aside|dms}")
async def messages(request: web.Request) -> web.Response:
    stage, person = _asker(request)
    return web.json_response(stage.shown_to(person, request.match_info["place"]))


@routes.get("/files/{who}/{id}")
async def download(request: web.Request) -> web.Response:
    stage, person = _asker(request)
    name, data = stage.file_for(person, request.match_info["id"])
    kind = "image/png" if name.endswith(".png") else "application/octet-stream"
    return web.Response(body=data, content_type=kind)


@routes.post("/as/{who}/{place}/complete")
async def complete(request: web.Request) -> web.Response:
    stage, person = _asker(request)
    typed = str((await request.post()).get("typed", ""))
    found = await stage.complete(person, request.match_info["place"], typed)
    return web.json_response([each._asdict() for each in found])


@routes.post("/as/{who}/{place}/send")
async def send(request: web.Request) -> web.Response:
    stage, person = _asker(request)
    posted = await request.post()
    file = posted.get("file")
    upload = (file.filename, file.file.read()) if isinstance(file, web.FileField) else None
    typed = str(posted.get("typed", "")).replace("\r\n", "\n")
    answer = await stage.send(person, request.match_info["place"], typed, upload)
    return _answered(stage, person, answer)


@routes.post("/wait/{hours:1|24}")
async def wait(request: web.Request) -> web.Response:
    await request.app[STAGE].wait(int(request.match_info["hours"]))
    return web.json_response({})


@routes.post("/as/{who}/tap")
async def tap(request: web.Request) -> web.Response:
    stage, person = _asker(request)
    posted: Any = await request.post()
    answer = await stage.tap(person, posted["message"], posted["control"], posted.get("value"))
    return _answered(stage, person, answer)


@routes.get("/as/{who}/form")
async def open_form(request: web.Request) -> web.Response:
    return _answered(*_asker(request), ())


@routes.post("/as/{who}/form")
async def submit_form(request: web.Request) -> web.Response:
    stage, person = _asker(request)
    sent: dict[str, list[Any]] = {}
    for key, each in (await request.post()).items():
        value = (each.filename, each.file.read()) if isinstance(each, web.FileField) else each
        sent.setdefault(key, []).append(value)
    return _answered(stage, person, await stage.submit(person, sent))
