import { type ClientOptions, withClient } from "../../http/client";
import { outboundProxy } from "../../settings/proxy";
import type { Site } from "../../sites/site";
import { publicRoot } from "../../urls/scope";
import { openSecret } from "../accounts/credentials";
import type { Endpoint } from "../engines/endpoints";
import { needsAccount } from "../engines/kinds";
import { type Engine, wholeAddress } from "../engines/lookup";
import type { Session } from "./adapter";
import { RecordingClient } from "./recording-client";

export type Target = Pick<
  Engine,
  "kind" | "address" | "secretAddress" | "allowPrivate" | "credentialId" | "property"
> & { standIn?: boolean };

/** Permission to reach a private address covers only the engine's own host and port. */
export function engineClientOptions({ address, allowPrivate }: Endpoint): ClientOptions {
  return { trusted: { url: address, allowPrivate }, proxy: outboundProxy() };
}

/** Opens a session with an engine for `work`. With no site, it can only list the account's properties. */
export function withSession<T>(
  engine: Target,
  { site, signal }: { site?: Site; signal?: AbortSignal },
  work: (session: Session) => Promise<T>,
): Promise<T> {
  return withClient(engineClientOptions(engine), (client) =>
    work({
      http: new RecordingClient(client, signal),
      address: wholeAddress(engine),
      secret: needsAccount(engine.kind) && !engine.standIn ? openSecret(engine) : "",
      property: engine.property ?? "",
      root: site ? publicRoot(site.scope) : "",
      indexNowKey: site?.indexNowKey ?? "",
    }),
  );
}
