"""One call of each feature through each door, on an ordinary decision and on one of a million characters.

The texts are not those that the code was profiled on.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from statistics import median

import httpx
import stream
from varied import SHARED, real_texts, varied

import kivonat

WAYS = ("command", "Python", "Kafka", "API", "page")
_LARGE_CHARACTERS = 1_000_000
_QUERY, _QUESTION = (
    "tisztességes eljárás",
    "Mikor sérti az eljárás hossza a tisztességes eljáráshoz való jogot?",
)


def write_rows(path, rows):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def command_seconds(*arguments, out=os.devnull):
    with open(out, "wb") as output:  # noqa: PTH123
        started = time.perf_counter()
        command = [sys.executable, "-m", "kivonat", *map(str, arguments)]
        done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
        assert not done.returncode, done.stderr
        return time.perf_counter() - started


def _seconds(action):
    """The median of three, after one that warms the process up."""
    action()
    waits = []
    for _ in range(3):
        started = time.perf_counter()
        action()
        waits.append(time.perf_counter() - started)
    return median(waits)


def _inputs():
    path = SHARED / "echr.jsonl"
    texts = [json.loads(line)["text"] for line in path.open("rb")] if path.exists() else real_texts()
    small = sorted(texts, key=len)[len(texts) // 2]
    large = "\n".join(row["text"] for row in varied(texts, 400))[:_LARGE_CHARACTERS]
    summary = " ".join(" ".join(each.text.split()[:-3]) + "." for each in kivonat.extract(small).sentences)
    return {"small": small, "large": f"{small}\n{large}"}, summary


def milliseconds(folder):
    """By feature and door, for the small input and the large. A command's time includes its start."""
    texts, summary = _inputs()
    found = defaultdict(lambda: defaultdict(list))
    with stream.running(folder / "stream") as system:
        system.seconds_for_one([{"id": "first", "text": texts["small"]}])
        for size, text in texts.items():
            for feature, way, seconds in _one_input(folder / size, system, text, summary):
                found[feature][way].append(1000 * seconds)
    return found


def _one_input(folder, system, text, summary):
    folder.mkdir()
    row, name = {"id": folder.name, "text": text}, folder.name
    plain = write_rows(folder / "plain.jsonl", [row])
    written = write_rows(folder / "written.jsonl", [row | {"summary": summary}])
    broker, index = ("--broker", system.cluster.broker), ("--index", folder / "index")
    yield "extract", "command", command_seconds("extract", plain, "--json", out=folder / "result.jsonl")
    yield "extract", "Python", _seconds(lambda: kivonat.extract(text))
    yield "extract", "Kafka", system.seconds_for_one([row] * 3)
    yield "check", "command", command_seconds("check", written, "--json")
    yield "check", "Python", _seconds(lambda: kivonat.extract(kivonat.Decision(name, text, summary=summary)))
    yield "check", "Kafka", system.seconds_for_one([row | {"summary": summary}] * 3)
    yield "readability", "command", command_seconds("readability", plain)
    yield "publish", "command", command_seconds("publish", plain, *broker)
    yield "results --csv", "command", command_seconds("results", "--csv", *broker)
    yield "index", "command", command_seconds("index", folder / "result.jsonl", *index)
    yield "search", "command", command_seconds("search", _QUERY, *index)
    yield "ask", "command", command_seconds("ask", _QUESTION, *index)

    ready = system.system.said().count("Search is at")
    places = *index, "--feedback", folder / "feedback.sqlite"
    server = system.system.start("serve", *places, "--port", 0, "--metrics-port", 0, "--rate", 10**6)
    while len(addresses := re.findall(r"Search is at (\S+)/", system.system.said())) == ready:
        time.sleep(0.1)
    with httpx.Client(base_url=addresses[-1], timeout=120, follow_redirects=True) as client:
        for (feature, way), request in _requests(client, name, text, summary).items():
            yield feature, way, _seconds(lambda request=request: request().raise_for_status())
    server.terminate()


def _requests(client, name, text, summary):
    this, subjects = {"id": name}, map(str, range(100))
    spans = [
        [each["start"], each["end"]] for each in client.get("/api/decision", params=this).json()["sentences"]
    ]
    edit = this | {"version": 1, "editor": "benchmark", "sentences": spans[1:]}
    return {
        ("extract", "API"): lambda: client.post("/api/extract", content=text.encode()),
        ("extract", "page"): lambda: client.post("/try", files={"file": ("a.txt", text.encode())}),
        ("check", "API"): lambda: client.post("/api/check", json=this | {"summary": summary}),
        ("check", "page"): lambda: client.post("/review/check", params=this, data={"summary": summary}),
        ("search", "API"): lambda: client.get("/api/search", params={"q": _QUERY}),
        ("search", "page"): lambda: client.get("/", params={"q": _QUERY}),
        ("a decision", "API"): lambda: client.get("/api/decision", params=this),
        ("a decision", "page"): lambda: client.get("/decision", params=this | {"q": _QUERY}),
        ("ask", "API"): lambda: client.post("/api/ask", json={"question": _QUESTION}),
        ("ask", "page"): lambda: client.post("/ask", data={"question": _QUESTION}),
        ("queue", "API"): lambda: client.get("/api/queue"),
        ("queue", "page"): lambda: client.get("/review/queue"),
        ("edit", "page"): lambda: client.get("/review/edit", params=this),
        ("edit", "API"): lambda: client.post("/api/edits", json=edit | {"subject": next(subjects)}),
    }
