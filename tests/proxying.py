"""A public server behind a real Caddy, with TLS on loopback."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
from serving import PATIENCE, Server

# The site's block is the manual's, but for `bind`. The rest keeps Caddy to its own folder and CA.
CADDYFILE = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
    servers {{
        protocols h1 h2
    }}
}}
localhost:{port} {{
    bind 127.0.0.1
    reverse_proxy 127.0.0.1:{target}
}}
"""


@contextmanager
def behind_caddy(folder, **settings):
    """The server's `url` is Caddy's, and `direct` is its own."""
    assert shutil.which("caddy"), "No Caddy was found. Run scripts/test, or install it."
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
        server = Server(folder / "data", public_url=f"https://localhost:{port}", **settings)
    server.direct, server.url = server.url, server.lobby.settings.public_url
    (config := folder / "Caddyfile").write_text(CADDYFILE.format(port=port, target=server.port))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "AppData"), str(folder))
    with server, (log := folder / "caddy.log").open("w") as output:
        command = ["caddy", "run", "--config", config, "--adapter", "caddyfile"]
        caddy = subprocess.Popen(command, env=os.environ | homes, stdout=output, stderr=output)
        try:
            until = time.monotonic() + PATIENCE
            while not _answers(server.url):
                assert caddy.poll() is None and time.monotonic() < until, log.read_text()
                time.sleep(0.05)
            yield server
        finally:
            caddy.kill()
            caddy.wait()


def _answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, verify=False, trust_env=False).is_success
    return False
