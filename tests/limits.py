"""Discord's limits, which the simulator does not all enforce. Command tests are held to them."""


def check_request(request):
    body = request.json
    if not isinstance(body, dict):
        return
    data = body.get("data") or {} if request.path.endswith("/callback") else body
    if "choices" in data:
        check_choices(data["choices"])
    elif body.get("type") == 9:
        check_form(data)
    elif data.get("content") or data.get("embeds"):
        check_message(data)


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert 1 <= len(choice["name"]) <= 100, choice
        assert len(str(choice["value"])) <= 100, choice


def check_message(message):
    assert len(message.get("content") or "") <= 2000
    assert message["allowed_mentions"]["parse"] == [], "a message could ping"
    assert len(message.get("attachments") or ()) <= 10
    for file in message.get("attachments") or ():
        assert file.get("description") or not file["filename"].endswith(".png"), "no alt text"
    for embed in message.get("embeds") or ():
        check_embed(embed)
    rows = message.get("components") or ()
    controls = [control for row in rows for control in row["components"]]
    assert len(rows) <= 5
    assert all(len(row["components"]) <= 5 for row in rows)
    assert len({control["custom_id"] for control in controls}) == len(controls), rows
    for control in controls:
        check_control(control)


def check_embed(embed):
    fields = embed.get("fields", ())
    sized = [
        (embed.get("title", ""), 256),
        (embed.get("description", ""), 4096),
        (embed.get("footer", {}).get("text", ""), 2048),
        *((field["name"], 256) for field in fields),
        *((field["value"], 1024) for field in fields),
    ]
    assert len(fields) <= 25
    assert all(len(text) <= limit for text, limit in sized)
    assert sum(len(text) for text, _ in sized) <= 6000


def check_control(control):
    assert 1 <= len(control["custom_id"]) <= 100, control
    assert len(control.get("label") or "") <= 80
    assert len(control.get("value") or "") <= 4000
    assert len(control.get("placeholder") or "") <= (150 if "options" in control else 100)
    if "options" in control:
        options = control["options"]
        assert 1 <= len(options) <= 25
        assert len({option["value"] for option in options}) == len(options)
        for option in options:
            assert all(1 <= len(option[part]) <= 100 for part in ("label", "value")), option
            assert len(option.get("description") or "") <= 100


def check_form(form):
    assert 1 <= len(form["title"]) <= 45
    assert len(form["custom_id"]) <= 100
    assert 1 <= len(form["components"]) <= 5
    for row in form["components"]:
        assert 1 <= len(row["label"]) <= 45
        assert len(row.get("description") or "") <= 100
        check_control(row["component"])


def check_command(command):
    """Check a definition, and give the number of characters that count towards its 8,000."""
    options, choices = command.get("options", []), command.get("choices", [])
    assert command["name"] == command["name"].lower()
    assert len(command["name"]) <= 32
    assert 1 < len(command["description"]) <= 100, command["name"]
    assert not command["description"].endswith("…"), f"{command['name']} was cut short"
    assert len(options) <= 25
    assert not (choices and command.get("autocomplete"))
    check_choices(choices)
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    own = len(command["name"]) + len(command["description"])
    own += sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
    return own + sum(map(check_command, options))
