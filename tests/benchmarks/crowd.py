"""Many viewers at once. Their client is small, since it shares the cores with the server."""

import asyncio
import random
import re
import time

LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
ETAG = re.compile(rb"etag: ([^\r]+)", re.IGNORECASE)


class Viewer:
    """One connection, kept open. It takes compressed pages."""

    def __init__(self, port, remembers=False):
        self.port, self.streams = port, None
        self.etags = {} if remembers else None

    async def get(self, path):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        lines = [f"GET {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}", "Accept-Encoding: gzip"]
        if self.etags and path in self.etags:
            lines.append(f"If-None-Match: {self.etags[path]}")
        writer.write("\r\n".join([*lines, "", ""]).encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head[9:12] in (b"200", b"304"), (path, head)
        if head[9:12] == b"200":
            await reader.readexactly(int(LENGTH.search(head)[1]))
            if self.etags is not None:
                self.etags[path] = ETAG.search(head)[1].decode()
        if b"connection: close" in head.lower():
            self.close()

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


def _all_at_once(coroutines):
    async def gather():
        return await asyncio.gather(*coroutines)

    return asyncio.run(gather())


def requests_a_second(port, path, connections=16, seconds=5):
    began = time.monotonic()

    async def keep_asking():
        viewer, count = Viewer(port), 0
        while time.monotonic() < began + seconds:
            await viewer.get(path)
            count += 1
        viewer.close()
        return count

    counts = _all_at_once(keep_asking() for _ in range(connections))
    return sum(counts) / (time.monotonic() - began)


def browse(port, choose_path, viewers, seconds, pause):
    """Each opens a page, and reads it for about `pause` seconds. Returns how long each took."""
    end, taken = time.monotonic() + seconds, []

    async def look_around(chance):
        viewer = Viewer(port, remembers=True)
        await asyncio.sleep(chance.uniform(0, pause))
        while (began := time.monotonic()) < end:
            await viewer.get(choose_path(chance))
            taken.append(time.monotonic() - began)
            await asyncio.sleep(chance.uniform(0.5, 1.5) * pause)
        viewer.close()

    _all_at_once(look_around(random.Random(seed)) for seed in range(viewers))
    return taken
