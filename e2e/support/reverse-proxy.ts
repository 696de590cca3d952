import { execFileSync } from "node:child_process";
import http from "node:http";

/** The least helpful of real proxies: it sends the upstream's Host, and says nothing of the host or scheme asked for. */
export function forwardTo(upstream: string): http.RequestListener {
  return (request, response) => {
    const headers = {
      ...request.headers,
      host: new URL(upstream).host,
      "x-forwarded-for": request.socket.remoteAddress,
    };
    const forwarded = http.request(upstream + request.url, { method: request.method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(forwarded.on("error", () => response.destroy()));
  };
}

export function selfSigned(names = ["proxy"]) {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=proxy -keyout -";
  const alternatives = `subjectAltName=${names.map((name) => `DNS:${name}`)}`;
  const pem = execFileSync("openssl", [...request.split(" "), "-addext", alternatives], { stdio: "pipe" });
  return { key: pem, cert: pem };
}
