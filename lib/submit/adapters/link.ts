import { type ClientOptions, withClient } from "../../http/client";
import { outboundProxy } from "../../settings/proxy";
import type { Site } from "../../sites/site";
import { publicRoot } from "../../urls/scope";
import { openSecret } from "../accounts/credentials";
import type { Endpoint } from "../engines/addresses";
import type { Engine } from "../engines/engine";
import { wholeAddress } from "../engines/engines";
import { needsAccount } from "../engines/kinds";
import type { Link } from "./adapter";
import { Wire } from "./wire";

type Target = Pick<Engine, "kind" | "address" | "secretAddress" | "allowPrivate" | "credentialId" | "property">;

/** An engine's tick covers its own host and port alone. */
export function engineClientOptions({ address, allowPrivate }: Endpoint): ClientOptions {
  return { trusted: { url: address, allowPrivate }, proxy: outboundProxy() };
}

/** Lends `work` a connection to an engine. With no site, it can ask only for the account's own list. */
export function withLink<T>(
  engine: Target,
  { site, signal }: { site?: Site; signal?: AbortSignal },
  work: (link: Link) => Promise<T>,
): Promise<T> {
  return withClient(engineClientOptions(engine), (client) =>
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
