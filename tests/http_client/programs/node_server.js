// Node's servers with low limits. Arguments: the ports for HTTP/1.1 and for HTTP/2.
const [one, two] = process.argv.slice(2).map(Number);

function answer(request, response) {
  response.setHeader("x-number", request.headers["x-number"]);
  response.end("ok");
}

const http1 = require("http").createServer({keepAliveTimeout: 5}, answer);
http1.maxRequestsPerSocket = 7;
http1.maxConnections = 8;

const http2 = require("http2").createServer({settings: {maxConcurrentStreams: 4}}, answer);
http2.maxConnections = 8;
http2.on("session", session => {
  let streams = 0;
  // Node 20 corrupts its heap if a session is closed from within its own event.
  session.on("stream", () => ++streams === 50 && setImmediate(() => session.close()));
});

http1.listen(one, "127.0.0.1", () => http2.listen(two, "127.0.0.1"));
