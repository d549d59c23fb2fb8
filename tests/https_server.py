"""A real HTTPS server on localhost, with a certificate made for the occasion."""

import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme

from core.releases.fetching import MIRROR_VARIABLE


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(self.path, (404, {}, b""))
        page = page() if callable(page) else page
        status, headers, body = (
            page if isinstance(page, tuple) else (200, {"Content-Length": len(page)}, page)
        )
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serve_https(pages, monkeypatch):
    """Yields the address. `pages` maps a path to its bytes, to a status, headers and bytes, or to a
    function that returns either.
    """
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server, authority.cert_pem.tempfile() as trusted:
        server.pages, server.socket = pages, context.wrap_socket(server.socket, server_side=True)
        monkeypatch.setenv("SSL_CERT_FILE", trusted)
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"https://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Mirror(dict):
    """The pages of a stand-in for UD's repositories."""

    def publish(self, folder, files, licence=b"Attribution-ShareAlike 4.0 International"):
        """`folder` is such as UD_English-EWT/r2.16. A file's only word is its name."""
        self[f"/{folder}/LICENSE.txt"] = licence
        for name in files.split():
            self[f"/{folder}/{name}.conllu"] = self.content(name)

    @staticmethod
    def content(*words):
        return "".join(f"1\t{word}\t_\tX\t_\t_\t0\troot\t_\t_\n\n" for word in words).encode()


@contextmanager
def serve_mirror(monkeypatch):
    pages = Mirror()
    with serve_https(pages, monkeypatch) as address:
        monkeypatch.setenv(MIRROR_VARIABLE, address + "/")
        yield pages
