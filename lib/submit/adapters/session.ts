import { type ClientOptions, withClient } from "../../http/client";
import { outboundProxy } from "../../settings/proxy";
import type { Site } from "../../sites/site";
import { publicRoot } from "../../urls/scope";
import { openSecret } from "../accounts/credentials";
import type { Endpoint } from "../engines/endpoints";
import { needsAccount } from "../engines/kinds";
import type { Engine } from "../engines/lookup";
import { wholeAddress } from "../engines/manage";
import type { Session } from "./adapter";
import { RecordingClient } from "./recording-client";

type Target = Pick<Engine, "kind" | "address" | "secretAddress" | "allowPrivate" | "credentialId" | "property">;

/** An engine's tick covers its own host and port alone. */
export function engineClientOptions({ address, allowPrivate }: Endpoint): ClientOptions {
  return { trusted: { url: address, allowPrivate }, proxy: outboundProxy() };
}

/** Lends `work` a connection to an engine. With no site, it can ask only for the account's own list. */
export function withSession<T>(
  engine: Target,
  { site, signal }: { site?: Site; signal?: AbortSignal },
  work: (session: Session) => Promise<T>,
): Promise<T> {
  return withClient(engineClientOptions(engine), (client) =>
    work({
      http: new RecordingClient(client, signal),
      address: wholeAddress(engine),
      secret: needsAccount(engine.kind) ? openSecret(engine) : "",
      property: engine.property ?? "",
      root: site ? publicRoot(site.scope) : "",
      indexNowKey: site?.indexNowKey ?? "",
    }),
  );
}
