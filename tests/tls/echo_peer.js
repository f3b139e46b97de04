// `client PORT AUTHORITY SUITE...` or `server PKCS12 SUITE`.
const assert = require("assert"), crypto = require("crypto"), fs = require("fs"), tls = require("tls");
const [role, ...operands] = process.argv.slice(2);

// Returns the session that the server's ticket makes. Offered one, the server must resume it.
async function call(port, ca, ciphers, offered) {
    const socket = tls.connect({host: "127.0.0.1", port, ca, ciphers, session: offered});
    const data = crypto.randomBytes(300000), echoed = [];
    let session;
    socket.on("session", made => session = made);
    socket.on("secureConnect", () => {
        assert.equal(socket.isSessionReused(), Boolean(offered));
        if (offered) console.log(socket.getCipher().standardName);
        socket.end(data);
    });
    for await (const piece of socket) echoed.push(piece);
    assert(Buffer.concat(echoed).equals(data));
    return session;
}

async function callWithEach(port, authority, ...suites) {
    const ca = fs.readFileSync(authority);
    for (const suite of suites) await call(port, ca, suite, await call(port, ca, suite));
}

if (role == "client") {
    callWithEach(...operands);
} else {
    const options = {pfx: fs.readFileSync(operands[0]), passphrase: "test", ciphers: operands[1], allowHalfOpen: true};
    const server = tls.createServer(options, socket => socket.pipe(socket));
    server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
}
