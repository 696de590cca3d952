import { once } from "node:events";
import net from "node:net";
import { AppError, errorCode, type Problem } from "../base/errors";

function listenProblem(code: string | undefined, host: string, port: number): Problem {
  const another = `Choose another with --port, such as --port ${port >= 1024 && port < 65535 ? port + 1 : 3000}.`;
  if (code === "EADDRINUSE") return { message: `Port ${port} on ${host} is already in use.`, remedy: another };
  if (code === "EACCES") return { message: `This account may not listen on port ${port}.`, remedy: another };
  return {
    message: `${host} is not an address of this machine.`,
    remedy: "Use --host 127.0.0.1 for this machine alone, or --host 0.0.0.0 for every network.",
  };
}

/** Proves that the port can be listened on, and returns it; for port 0, a free one. */
export async function checkPort(host: string, port: number): Promise<number> {
  const server = net.createServer((socket) => socket.destroy());
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    throw new AppError("cannot-listen", listenProblem(errorCode(cause), host, port), { cause });
  }
  const bound = (server.address() as net.AddressInfo).port;
  await once(server.close(), "close");
  return bound;
}

/** The address at which this machine reaches its own listener. */
export function listenUrl(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${net.isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

export async function isListening(url: string): Promise<boolean> {
  const { hostname, port } = new URL(url);
  const socket = net.connect(Number(port || 80), hostname.replace(/^\[|\]$/g, ""));
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
