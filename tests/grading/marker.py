"""Someone at the marking page, in Chromium with no network, and the files that students scan."""

import io
import json
import os
import re
import subprocess
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from PIL import Image, ImageDraw, ImageFont
from pillow_heif import register_heif_opener

from tests.grading.submissions import HDSTATS, UNIT

register_heif_opener()
_ORIENTATION, _ARTIST = 0x0112, 0x013B


def sheet(text="A proof by hand", size=(600, 800)):
    """Its top left corner is red, which shows which way up it is."""
    image = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle([0, 0, size[0] // 10, size[0] // 10], "red")
    pen.text(
        (size[0] // 8, size[0] // 8),
        text,
        "navy",
        ImageFont.load_default(size[0] // 28),
        spacing=size[0] // 30,
    )
    return image


def phone_photo(kind, image=None, author=""):
    """As a phone saves it: on its side, with a note to turn it, and its owner's name."""
    exif, data = Image.Exif(), io.BytesIO()
    exif[_ORIENTATION], exif[_ARTIST] = 6, author
    (image or sheet()).rotate(90, expand=True).save(data, kind, exif=exif.tobytes(), comment=author)
    return data.getvalue()


def pdf(*pages, author=""):
    data = io.BytesIO()
    pages[0].save(data, "PDF", save_all=True, append_images=pages[1:], author=author)
    return data.getvalue()


class Server:
    """`hdstats formgrader`, as an instructor starts it. Started again, it keeps its port."""

    def __init__(self, course, port=0):
        self.course, self.port = course, port

    def __enter__(self):
        command = [HDSTATS, "formgrader", "--course", self.course, "--no-browser"]
        command += [] if self.port is None else [f"--port={self.port}"]
        environment = {name: value for name, value in os.environ.items() if name != "JUPYTER_TOKEN"}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        found = next(
            filter(
                None, (re.search(r"http://[\d.]+:(\d+)/\?token=(\w+)", line) for line in self.process.stdout)
            )
        )
        self.url, self.port, self.token = found[0], int(found[1]), found[2]
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def open(self, path, data=None, token=None):
        request = Request(
            f"http://127.0.0.1:{self.port}/{path}", data, {"Authorization": f"token {token}"} if token else {}
        )
        with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
            return response.read()

    def ask(self, request, unit=UNIT, **details):
        return json.loads(self.open(request, json.dumps({"unit": unit, **details}).encode(), self.token))


class Marker:
    def __init__(self, page, url):
        self.page, self.faults = page, []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("request", self._note_request)
        page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        page.goto(url)
        self.wait()

    def _note_request(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            self.faults.append(request.url)

    def __getitem__(self, id):
        return self.page.locator(f"#{id}")

    def wait(self):
        """Until the answer that the page has gone to is on the screen."""
        self["comment"].and_(self.page.locator(":not([readonly])")).wait_for(state="attached")
        self.page.locator("#pane[data-shown]").wait_for(state="attached")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def type(self, key, text):
        self.page.keyboard.press(key)
        self.page.keyboard.type(text)

    def saved(self):
        self["saving"].get_by_text("Saved", exact=True).wait_for()

    def reload(self):
        self.page.reload()
        self.wait()

    def go_to(self, name, question=None):
        self["names"].check()
        if question:
            self["question"].select_option(question)
        self["script"].select_option(self["script"].locator("option", has_text=name).get_attribute("value"))
        self.wait()

    def tab(self, name):
        self.page.locator(f"[data-tab={name}]").click()

    def click(self, label, within=None):
        (within or self.page).get_by_role("button", name=label).click()

    def told(self, text):
        self["notice"].get_by_text(text).wait_for()
        said = self["notice"].locator("span").inner_text()
        self["dismiss"].click()
        return said

    def export(self):
        self.click("Write the exports")
        return self.told("Exported")

    def download(self, label, path):
        with self.page.expect_download() as download:
            self.click(label)
        download.value.save_as(path)
        return path

    def hand_out(self, path):
        self.tab("assistants")
        return self.download("Make the file", path)

    def send(self, name, path):
        self["marker"].fill(name)
        return self.download("Save marks to send", path)

    def merge(self, path):
        if self["notice"].is_visible():
            self["dismiss"].click()
        self["merge"].set_input_files(path)
        return self.told(re.compile("From |not merged"))


@contextmanager
def marking(browser, url, **options):
    """Each has a browser of their own, in which nothing may go wrong unseen."""
    with browser.new_context(**options) as context:
        marker = Marker(context.new_page(), url)
        yield marker
        assert marker.faults == []
