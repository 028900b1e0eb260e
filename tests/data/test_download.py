"""Downloads, against a server that the test starts on loopback."""

import gzip
import hashlib
import http.server
import shutil
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphbench.catalogue import Entry
from graphbench.data.download import fetch, fill_mirror
from graphbench.data.sets import tu
from graphbench.errors import DataError

BODY = b"graph" * 100_000


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(404 if "absent" in self.path else 200)
        body = gzip.compress(BODY) if "packed" in self.path else BODY
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(BODY[:1000] if "cut" in self.path else BODY.upper() if "changed" in self.path else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.delenv("GRAPHBENCH_DATA_MIRROR")
    monkeypatch.setenv("GRAPHBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.handle_error = 0, lambda *_: None
        yield server


def serve(server, name="file", scheme="http"):
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    url = f"{scheme}://127.0.0.1:{server.server_port}/"
    return Entry(
        "dataset", "toy", None, {"url": url, "folder": "toy", "files": {name: hashlib.sha256(BODY).hexdigest()}}, {}, {}
    )


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_racing_downloads_leave_one_sound_file_which_is_then_reused(server, tmp_path):
    entry = serve(server)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: (fetch(entry) / "file").read_bytes(), range(4))) == {BODY}
    before = server.requests
    fetch(entry)
    server.shutdown()
    assert server.requests == before and len(files(tmp_path)) == 1


@pytest.mark.parametrize(("name", "message"), [("changed", "corrupt"), ("cut", "connection broke"), ("absent", "404")])
def test_a_bad_download_is_explained_and_leaves_nothing(server, tmp_path, name, message):
    with pytest.raises(DataError, match=message):
        fetch(serve(server, name))
    server.shutdown()
    assert not files(tmp_path)


def test_without_a_network_the_message_points_to_the_mirror(server):
    entry = serve(server)
    server.shutdown()
    server.server_close()
    with pytest.raises(DataError, match=r"no network.*GRAPHBENCH_DATA_MIRROR"):
        fetch(entry)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_an_untrusted_certificate_is_refused(server, tmp_path):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with pytest.raises(DataError, match="TLS certificate"):
        fetch(serve(server, scheme="https"))
    server.shutdown()


def test_a_filled_mirror_replaces_the_network_and_is_checked(server, tmp_path, monkeypatch):
    entry = serve(server)
    fill_mirror(entry, tmp_path / "mirror")
    server.shutdown()
    monkeypatch.setenv("GRAPHBENCH_DATA_MIRROR", str(tmp_path / "mirror"))
    path = fetch(entry) / "file"
    assert path == tmp_path / "mirror/toy/file" and server.requests == 1
    path.write_bytes(b"damaged")
    with pytest.raises(DataError, match="is corrupt"):
        fetch(entry)
    path.unlink()
    with pytest.raises(DataError, match=r"is missing.*graphbench download toy"):
        fetch(entry)


def test_the_download_command_makes_a_mirror_that_a_run_can_use(cli, mirror, tmp_path, monkeypatch):
    code, out, _ = cli("download texas karate --to copy")
    assert code == 0 and "texas: 12 files" in out and "karate needs no files" in out
    monkeypatch.setenv("GRAPHBENCH_DATA_MIRROR", str(tmp_path / "copy"))
    monkeypatch.setenv("GRAPHBENCH_CACHE", str(tmp_path / "cache"))
    assert cli("dataset=texas train.epochs=2")[0] == 0


def test_a_file_that_is_served_packed_is_kept_as_a_mirror_has_it(server, tmp_path):
    entry = serve(server)
    entry.meta["served_as"] = {"file": "plain.gz"}
    with pytest.raises(DataError, match="cannot be unpacked"):
        fetch(entry)
    assert not files(tmp_path)
    entry.meta["served_as"] = {"file": "packed.gz"}
    fill_mirror(entry, tmp_path / "mirror")
    server.shutdown()
    assert (tmp_path / "mirror/toy/file").read_bytes() == BODY


def test_a_damaged_download_without_a_checksum_names_the_file_to_delete(server):
    entry = serve(server)
    entry.meta["files"]["file"] = None
    with pytest.raises(DataError, match=r"delete \S+toy.file, and run again"):
        tu.load(fetch(entry), "file")
    server.shutdown()


def test_a_set_without_an_address_says_what_it_needs(cli):
    code, _, error = cli("download qm9_subset --to copy")
    assert code != 0 and "no address" in error and "molecules/qm9_subset.csv" in error
