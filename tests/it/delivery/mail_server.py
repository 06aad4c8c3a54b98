"""A mail server that demands TLS and a login.

Usage: mail_server.py starttls|implicit PASSWORD
Reads server.pem and server.key, writes its port to `port`, and saves mail in `inbox/`.
"""

import asyncio
import ssl
import sys
from pathlib import Path

from aiosmtpd.smtp import SMTP, AuthResult


class Inbox:
    count = 0

    async def handle_DATA(self, server, session, envelope):
        self.count += 1
        Path(f"inbox/{self.count:04}.eml").write_bytes(envelope.content)
        return "250 OK"


async def main(mode, password):
    def check_login(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"newsmon", password.encode()), handled=False)

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain("server.pem", "server.key")
    implicit = mode == "implicit"
    upgrade = {"auth_require_tls": False} if implicit else {"tls_context": tls, "require_starttls": True}
    inbox = Inbox()
    Path("inbox").mkdir()
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(inbox, hostname="localhost", authenticator=check_login, auth_required=True, **upgrade),
        "127.0.0.1",
        0,
        ssl=tls if implicit else None,
    )
    Path("port.part").write_text(str(server.sockets[0].getsockname()[1]))
    Path("port.part").rename("port")
    await server.serve_forever()


asyncio.run(main(*sys.argv[1:]))
