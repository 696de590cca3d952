import { withClient } from "../http/client";
import { outboundProxy } from "../settings/proxy";
import type { Site } from "../sites/site";
import { publicRoot } from "../urls/scope";
import type { Link } from "./adapter";
import { openSecret } from "./credentials";
import type { Engine } from "./engine";
import { wholeAddress } from "./engines";
import { needsAccount } from "./kinds";
import { Wire } from "./wire";

type Target = Pick<
  Engine,
  "kind" | "address" | "secretAddress" | "allowPrivate" | "standIn" | "credentialId" | "property"
>;

/** Lends `work` a connection to an engine. With no site, it can ask only for the account's own list. */
export function withLink<T>(
  engine: Target,
  { site, signal }: { site?: Site; signal?: AbortSignal },
  work: (link: Link) => Promise<T>,
): Promise<T> {
  const { address, allowPrivate } = engine;
  // A proxy could not reach this server's own stand-ins.
  const proxy = engine.standIn ? undefined : outboundProxy();
  return withClient({ trusted: { url: address, allowPrivate }, proxy }, (client) =>
    work({
      wire: new Wire(client, signal),
      address: wholeAddress(engine),
      secret: needsAccount(engine.kind) ? openSecret(engine) : "",
      property: engine.property ?? "",
      root: site ? publicRoot(site.scope) : "",
      indexNowKey: site?.indexNowKey ?? "",
    }),
  );
}
