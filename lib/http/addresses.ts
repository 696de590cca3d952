import { lookup } from "node:dns/promises";
import ipaddr from "ipaddr.js";
import { AppError } from "../base/errors";

export type AddressKind = "public" | "private" | "forbidden";
export type Resolver = (hostname: string) => Promise<string[]>;

const PRIVATE_RANGES = new Set(["loopback", "private", "carrierGradeNat", "uniqueLocal", "deprecatedSiteLocal"]);
// Cloud metadata services that lie outside the link-local range.
const METADATA_ADDRESSES = new Set(["fd00:ec2::254", "100.100.100.200"]);

/** The IPv4 address that an IPv6 one stands for: mapped, compatible, NAT64 or 6to4. */
function embeddedIpv4(address: ipaddr.IPv6): ipaddr.IPv4 | undefined {
  const bytes = address.toByteArray();
  const range = address.range();
  if (range === "6to4") return new ipaddr.IPv4(bytes.slice(2, 6));
  const compatible = range !== "loopback" && bytes.slice(0, 12).every((byte) => byte === 0);
  const translated = ["ipv4Mapped", "rfc6052", "rfc6145"].includes(range);
  return compatible || translated ? new ipaddr.IPv4(bytes.slice(12)) : undefined;
}

/** Private addresses need an administrator's tick; forbidden ones (link-local, multicast, reserved) are never asked. */
export function classifyAddress(text: string): AddressKind {
  if (!ipaddr.isValid(text)) return "forbidden";
  const parsed = ipaddr.parse(text);
  const address = (parsed instanceof ipaddr.IPv6 && embeddedIpv4(parsed)) || parsed;
  if (METADATA_ADDRESSES.has(address.toString())) return "forbidden";
  if (address.range() === "unicast") return "public";
  return PRIVATE_RANGES.has(address.range()) ? "private" : "forbidden";
}

const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

/** Every address of a host, unchecked: for the proxy, which an administrator names and may have anywhere. */
export async function resolveAny(hostname: string, resolver = systemResolver): Promise<string[]> {
  if (ipaddr.isValid(hostname)) return [ipaddr.parse(hostname).toString()];
  return resolver(hostname).catch((cause: unknown) => {
    const message = `The name ${hostname} could not be found (DNS).`;
    const remedy = "Check the spelling of the URL, and that the domain has not expired.";
    throw new AppError("dns", { message, remedy }, { cause });
  });
}

/** Every address of a host, once all have passed the rules. Connect to these, never to the name. */
export async function resolveAllowed(
  host: string,
  allowPrivate: boolean,
  resolver = systemResolver,
): Promise<string[]> {
  const hostname = host.replace(/^\[|\]$/g, "");
  const addresses = await resolveAny(hostname, resolver);
  const kinds = addresses.map(classifyAddress);
  if (kinds.includes("forbidden")) {
    throw new AppError("forbidden-address", {
      message: `${hostname} is a link-local or reserved address, which Mapwright never contacts.`,
      remedy: "Use the server's ordinary address.",
    });
  }
  if (kinds.includes("private") && !allowPrivate) {
    throw new AppError("private-address", {
      message: `${hostname} is on this server or its private network, not on the public web.`,
      remedy: "If that is intended, an administrator can tick “Allow a private address”.",
    });
  }
  return addresses;
}

/** Whether a host, as a URL spells it, means this machine. Nothing is looked up. */
export function isLoopback(host: string): boolean {
  const hostname = host.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(hostname) ? ipaddr.process(hostname).range() === "loopback" : /(^|\.)localhost$/.test(hostname);
}

/** Whether an address plainly lies off the public web. It asks no name server, so screens can use it. */
export function isLocalUrl(url: string): boolean {
  const host = new URL(url).hostname.replace(/^\[|\]$|\.$/g, "");
  return ipaddr.isValid(host) ? classifyAddress(host) !== "public" : /^[^.]+$|\.(localhost|local|internal)$/.test(host);
}
