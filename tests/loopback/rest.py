"""The HTTP side: messages, interaction replies, commands, files, and faults on demand."""

import asyncio
import collections
import json
import re
import time
from dataclasses import dataclass

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.people import Server, Upload

TOKEN = "loopback.token.never-valid-anywhere"
REPLY, THINK, WAIT, UPDATE, FORM = 4, 5, 6, 7, 9
HANG, CUT = "hang", "cut"  # in place of a status: never answer, or drop the connection
ROOMY_LIMITS = {
    "X-Ratelimit-Limit": "1000",
    "X-Ratelimit-Remaining": "999",
    "X-Ratelimit-Reset-After": "1",
}


@dataclass
class Fault:
    method: str
    path: str
    status: int | str
    code: int
    times: float
    after_effect: bool
    body: dict
    hits: int = 0
    only_with: str = ""  # in the body of the request

    def end(self):
        self.times = 0


class Refused(Exception):
    def __init__(self, status, code):
        self.status = status
        self.code = code


def respond(body, status=200, headers=ROOMY_LIMITS):
    # discord.py reads JSON only when the content type has no charset.
    encoded = json.dumps(body).encode()
    return web.Response(
        body=encoded, status=status, headers=headers, content_type="application/json"
    )


def failure(status, code, **more):
    body = {"message": "Refused", "code": code, "retry_after": 0.2, "global": False} | more
    # Without Via, discord.py takes a 429 for a ban and does not retry.
    return respond(body, status, {"Via": "1.1 loopback"})


class Discord:
    """`deadline` is how long a first answer may take. Tests on a busy machine leave it long."""

    def __init__(self, *, shards=1, deadline=120.0):
        self.token = TOKEN
        self.deadline = deadline
        self.gateway = Gateway(self, shards)
        self.servers = []
        self.people = {}
        self.channels = collections.defaultdict(dict)
        self.interactions = {}
        self.files = {}
        self.commands = []
        self.calls = collections.Counter()
        self.limited_at = []  # the time of each request that counts toward the global limit
        self.pings = []  # a channel and a person, for each notification
        self.edited_at = {}
        self.first_controls = {}  # by message, since an old roll loses its buttons
        self.honour_nonces = True
        self.faults = []
        self._nonces = {}

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=25 << 20)
        webhook = "/api/webhooks/{application}/{token}"
        app.add_routes(
            [
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(webhook, self._follow_up),
                web.route("*", webhook + "/messages/{message}", self._reply),
                web.get("/api/channels/{channel}", self._channel),
                web.post("/api/channels/{channel}/messages", self._post),
                web.get("/api/channels/{channel}/messages", self._history),
                web.route("*", "/api/channels/{channel}/messages/{message}", self._message),
                web.post("/api/users/@me/channels", self._open_dm),
                web.get("/api/users/@me", self._me),
                web.get("/api/guilds/{guild}/members/{user}", self._member),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._where_to_connect),
                web.route("*", "/api/applications/{application}/commands", self._commands),
                web.get("/cdn/{file}", self._download),
                web.get("/gateway", self.gateway.serve),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        self.gateway.drop()
        await self._runner.cleanup()

    def add_server(self):
        """Servers take the shards in turn. Add them before the bot starts."""
        server = Server(self, (720_720 * 100_000 + len(self.servers)) << 22)
        self.servers.append(server)
        return server

    def fail(self, method, path, status, *, code=0, times=1, after_effect=False, body=None):
        """Refuse requests whose path matches. With `after_effect`, carry them out first."""
        fault = Fault(method, path, status, code, times, after_effect, body or {})
        self.faults.append(fault)
        return fault

    def host(self, upload):
        file_id = str(payloads.snowflake())
        self.files[file_id] = upload.content
        url = f"http://127.0.0.1:{self.port}/cdn/{file_id}"
        size = len(upload.content)
        return {"id": file_id, "filename": upload.name, "size": size, "url": url, "proxy_url": url}

    @web.middleware
    async def _guard(self, request, handler):
        path = request.path
        needs_token = path.startswith("/api") and "token" not in request.match_info
        if needs_token and request.headers.get("Authorization") != f"Bot {self.token}":
            return failure(401, 0)
        if needs_token:
            self.limited_at.append(time.monotonic())
        try:
            for fault in self.faults:
                due = fault.hits < fault.times and fault.method == request.method
                if due and re.search(fault.path, path):
                    if fault.only_with and fault.only_with not in await request.text():
                        continue
                    fault.hits += 1
                    if fault.after_effect:
                        await handler(request)
                    return await self._misbehave(request, fault)
            return await handler(request)
        except Refused as refused:
            return failure(refused.status, refused.code)
        except ConnectionError:  # The bot was killed in the middle of its request.
            return failure(400, 0)

    async def _misbehave(self, request, fault):
        if fault.status == CUT:
            request.transport.abort()
        while fault.status == HANG and request.transport:  # until the bot gives up
            await asyncio.sleep(0.05)
        status = fault.status if isinstance(fault.status, int) else 500
        return failure(status, fault.code, **fault.body)

    async def _read(self, request):
        """The body of a request, and the files that came with it."""
        if request.content_type != "multipart/form-data":
            return json.loads(await request.read()), []
        form = await request.post()
        files = [part for part in form.values() if isinstance(part, web.FileField)]
        hosted = [self.host(Upload(file.filename, file.file.read())) for file in files]
        return json.loads(form["payload_json"]), hosted

    def _write(self, message, body, files):
        for field, empty in (("content", ""), ("embeds", []), ("components", [])):
            if field in body:
                message[field] = body[field] or empty
        if message["components"]:
            self.first_controls.setdefault(message["id"], str(message["components"]))
        if files:
            message["attachments"] = files
        message["flags"] = message["flags"] & payloads.EPHEMERAL | (body.get("flags") or 0)
        self.edited_at[int(message["channel_id"])] = time.monotonic()
        return message

    def _create(self, channel, body, files):
        message = self._write(payloads.message(channel), body, files)
        self.channels[channel][message["id"]] = message
        allowed = body.get("allowed_mentions", {}).get("users", ())
        self.pings += [(channel, int(u)) for u in allowed if f"<@{u}>" in message["content"]]
        return message

    def _interaction(self, request):
        if interaction := self.interactions.get(int(request.match_info["token"])):
            return interaction
        raise Refused(404, 10015)

    async def _callback(self, request):
        interaction = self._interaction(request)
        body, files = await self._read(request)
        if interaction.latency is not None:
            raise Refused(400, 40060)
        interaction.latency = time.monotonic() - interaction.sent_at
        if interaction.latency > self.deadline:
            interaction.answered.set()
            raise Refused(404, 10062)
        kind, data = body["type"], body.get("data") or {}
        interaction.deferred = kind in (THINK, WAIT)
        interaction.choices = data.get("choices")
        if kind == FORM:
            interaction.form = data
        elif kind in (REPLY, THINK):
            interaction.original = self._create(interaction.channel, data, files)
            interaction.original["interaction_metadata"] = payloads.answering(interaction)
        elif kind in (WAIT, UPDATE):
            interaction.original = self._write(interaction.source, data, files)
        answer = {"interaction": {"id": str(interaction.id), "type": interaction.kind}}
        if kind == THINK:
            interaction.original["flags"] |= payloads.LOADING
        if kind in (REPLY, UPDATE):
            interaction.messages.append(interaction.original)
            answer["interaction"]["response_message_id"] = interaction.original["id"]
            answer["resource"] = {"type": kind, "message": interaction.original}
        if not interaction.deferred:
            interaction.answered.set()
        return respond(answer)

    async def _follow_up(self, request):
        interaction = self._interaction(request)
        body, files = await self._read(request)
        if interaction.original is None and interaction.form is None:
            raise Refused(404, 10015)
        placeholder = interaction.original
        if placeholder and placeholder["flags"] & payloads.LOADING:
            message = self._write(placeholder, body | {"flags": 0}, files)
        else:
            message = self._create(interaction.channel, body, files)
        interaction.messages.append(message)
        interaction.answered.set()
        return respond(message)

    async def _reply(self, request):
        interaction = self._interaction(request)
        named = request.match_info["message"]
        if interaction.original is None:
            raise Refused(404, 10015)
        message_id = interaction.original["id"] if named == "@original" else named
        response = await self._change(request, interaction.channel, message_id)
        if request.method == "PATCH" and interaction.original not in interaction.messages:
            interaction.messages.append(interaction.original)
            interaction.answered.set()
        return response

    async def _post(self, request):
        channel = int(request.match_info["channel"])
        body, files = await self._read(request)
        nonce = (channel, body.get("nonce"))
        if self.honour_nonces and body.get("enforce_nonce") and nonce in self._nonces:
            self.calls["repeated_post"] += 1
        else:
            self.calls["post"] += 1
            self._nonces[nonce] = self._create(channel, body, files)
            self._credit(self._nonces[nonce])
        return respond(self._nonces[nonce])

    async def _channel(self, request):
        wanted = int(request.match_info["channel"])
        (server,) = (each for each in self.servers if wanted in (*each.channels, *each.threads))
        return respond(payloads.channel(wanted, server))

    async def _history(self, request):
        self.calls["history"] += 1
        after, limit = int(request.query["after"]), int(request.query["limit"])
        messages = self.channels[int(request.match_info["channel"])].values()
        seen = [m for m in messages if int(m["id"]) > after and not m["flags"] & payloads.EPHEMERAL]
        return respond(seen[:limit][::-1])

    def _credit(self, post):
        """After a deferral the public line is a post of its own, whose buttons name its action."""
        for number in set(re.findall(r"\d{17,20}", str(post["components"]))):
            action = self.interactions.get(int(number))
            is_awaited = action and action.awaits_post and str(action.channel) == post["channel_id"]
            if is_awaited:
                action.messages.append(post)
                action.posted.set()

    async def _message(self, request):
        self.calls["edit"] += request.method == "PATCH"
        match = request.match_info
        return await self._change(request, int(match["channel"]), match["message"])

    async def _change(self, request, channel, message_id):
        message = self.channels[channel].get(message_id)
        if message is None:
            raise Refused(404, 10008)
        if request.method == "DELETE":
            del self.channels[channel][message_id]
            return web.Response(status=204)
        if request.method == "PATCH":
            self._write(message, *await self._read(request))
        return respond(message)

    async def _open_dm(self, request):
        body, _ = await self._read(request)
        self.calls["open_dm"] += 1
        if person := self.people.get(int(body["recipient_id"])):
            return respond(payloads.dm_channel(person))
        raise Refused(400, 50033)

    async def _member(self, request):
        if person := self.people.get(int(request.match_info["user"])):
            return respond(person.member)
        raise Refused(404, 10007)

    async def _me(self, request):
        return respond(payloads.BOT)

    async def _application(self, request):
        return respond(payloads.application())

    async def _where_to_connect(self, request):
        limit = {"total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
        where = {"url": self.gateway.url, "shards": self.gateway.shards}
        return respond(where | {"session_start_limit": limit})

    async def _commands(self, request):
        if request.method == "PUT":
            self.calls["sync"] += 1
            definitions, _ = await self._read(request)
            ids = {"id": "3", "application_id": str(payloads.APPLICATION)}
            self.commands = [{"description": ""} | each | ids for each in definitions]
        return respond(self.commands)

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["file"]])
