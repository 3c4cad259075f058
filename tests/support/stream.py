"""A network camera on loopback, which sends JPEGs one after another."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from hanoi_exhibit.camera.pictures import encode


@contextmanager
def mjpeg_stream(take_picture):
    """Change `gap_s` of what it yields to slow it, or `is_plugged_in` to cut it off."""
    stream = SimpleNamespace(gap_s=0.04, is_plugged_in=True, take_picture=take_picture)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(OSError):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                while stream.is_plugged_in:
                    jpeg = encode(stream.take_picture(), ".jpg")
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}"
                    self.wfile.write(head.encode() + b"\r\n\r\n" + jpeg + b"\r\n")
                    time.sleep(stream.gap_s)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        stream.url = f"http://127.0.0.1:{server.server_port}/video"
        try:
            yield stream
        finally:
            stream.is_plugged_in = False
            server.shutdown()
