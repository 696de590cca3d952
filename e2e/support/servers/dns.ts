import dgram from "node:dgram";
import { once } from "node:events";
import { onTestFinished } from "vitest";

/** A name server on loopback that gives `address` for every name, for one second. With no address, no name exists. */
export async function startDns(address) {
  const dns = { address, port: 0 };
  const socket = dgram.createSocket("udp4", (query, from) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5);
    const answers = dns.address && question.readUInt16BE(question.length - 4) === 1 ? 1 : 0;
    const header = [query[0], query[1], 0x81, dns.address ? 0x80 : 0x83, 0, 1, 0, answers, 0, 0, 0, 0];
    const record = answers ? [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 1, 0, 4, ...dns.address.split(".").map(Number)] : [];
    socket.send(Buffer.from([...header, ...question, ...record]), from.port, from.address);
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  dns.port = socket.address().port;
  onTestFinished(() => void socket.close());
  return dns;
}
