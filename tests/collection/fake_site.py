"""A loopback server that behaves as the public collection is said to. Its rows are fictional."""

import json
import random
import threading
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

START = datetime(2031, 3, 1)  # its clock runs ahead
ERROR_PAGE = "<html><body><h1>Karbantartás</h1><p>Kérjük, próbálja meg később.</p></body></html>".encode()


def rtf(text):
    return rb"{\rtf1\ansi\ansicpg1250 " + text.encode("cp1250") + rb"\par}"


def answer(status, body=b"", **headers):
    return lambda handler: handler.answer(status, body, **headers)


def reply(**fields):
    return answer(
        200, json.dumps({"List": None, "Count": 0, "Success": True, "Message": None} | fields).encode()
    )


def cut_off(handler):
    handler.answer(200, rb"{\rtf1 A kereset", Content_Length=5000)


def hang_up(handler):
    pass


class FakeSite:
    def __init__(self):
        self.rows, self.files = {}, {}
        self.cap, self.page_rows = 10_000, 100
        self.shuffles_ties = self.needs_cookie = False
        self.searches, self.downloads = [], []
        # What happens in place of the next searches or downloads. None lets one through.
        self.search_faults, self.download_faults = [], []
        self.before_search = self.before_download = lambda request: None
        self._ticks = 0
        self._random = random.Random(1)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def index(self, id, year=2020, college="polgári", file=None, tie=False, **fields):
        """Adds a row, or indexes it again. `file` is its bytes, or what happens in their place."""
        self._ticks += not tie
        index_id = f"{len(self.files):08x}"
        self.files[index_id] = file or rtf(f"A kereset alapos, a(z) {id} ügyben.")
        self.rows[id] = {
            "EgyediAzonosito": id,
            "IndexId": index_id,
            "Azonosito": "Pf.20001/2020/5",
            "MeghozoBirosag": "Győri Ítélőtábla",
            "Kollegium": college,
            "JogTerulet": "polgári jog",
            "HatarozatEve": year,
            "Rezume": "\r\n",
            "NemHivatkozhatoSzoveg": None,
            "IndexelesIdeje": (START + timedelta(seconds=self._ticks)).isoformat(),
        } | fields

    def fill(self, count, prefix="K", **options):
        for number in range(count):
            self.index(f"{prefix}-{number}", **options)

    def search(self, form):
        years = range(int(form.get("MeghozatalIdejeTol", 0)), int(form.get("MeghozatalIdejeIg", 9999)) + 1)
        rows = [
            row
            for row in self.rows.values()
            if row["HatarozatEve"] in years
            and form.get("Kollegium") in (None, row["Kollegium"])
            and (form.get("NemHivatkozhato") == "igen" or not row["NemHivatkozhatoSzoveg"])
        ]
        if self.shuffles_ties or "Rendezes" not in form:
            self._random.shuffle(rows)
        if order := form.get("Rendezes"):
            rows.sort(key=lambda row: row["IndexelesIdeje"], reverse=order == "IndexelesIdejeCsokkeno")
        start, size = int(form["ResultStartIndex"]), int(form["ResultCount"])
        if start >= self.cap or size > 100:
            return reply(Success=False, Message="Túl sok találat.")
        page = rows[: self.cap][start : start + min(size, self.page_rows)]
        return reply(List=page or None, Count=min(len(rows), self.cap))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        site = self.server.site
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.path != "/AnonimizaltHatarozat/Search?Area=":
            return self.answer(404)
        if self.headers["X-Requested-With"] != "XMLHttpRequest" or (
            site.needs_cookie and not self.headers["Cookie"]
        ):
            return self.answer(403)
        site.searches.append(form)
        site.before_search(form)
        fault = site.search_faults.pop(0) if site.search_faults else None
        return (fault or site.search(form))(self)

    def do_GET(self):
        site, url = self.server.site, urlsplit(self.path)
        if url.path != "/hatarozat-letoltes/":
            return self.answer(200 if url.path == "/" else 404, Set_Cookie="visit=1")
        query = dict(parse_qsl(url.query))
        site.downloads.append(query)
        site.before_download(query)
        fault = site.download_faults.pop(0) if site.download_faults else None
        file = fault or site.files[query["azonosito"]]
        return self.answer(200, file) if isinstance(file, bytes) else file(self)

    def answer(self, status, body=b"", **headers):
        self.send_response_only(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
