import { isAppError } from "../../base/errors";
import { isLocalUrl } from "../../http/addresses";
import { createClient, type HttpClient, type HttpResponse, hostAndPort } from "../../http/client";
import { appAddress } from "../../settings/app-settings";
import { siteClientOptions } from "../../sites/access";
import type { Site } from "../../sites/site";
import type { Delivery } from "../delivery";

export type FetchResult = HttpResponse | { failure: string };

/** Fetches public addresses as an engine would. */
export interface LiveFetcher {
  get(url: string, options: { maxBytes: number; direct?: boolean }): Promise<FetchResult>;
  close(): Promise<void>;
}

export function createLiveFetcher(site: Site, delivery: Delivery, signal?: AbortSignal): LiveFetcher {
  const options = siteClientOptions(site);
  // Headers that get Mapwright past a firewall stay. The site's login goes, since no engine has it.
  const { authorization: _login, ...headers } = options.trusted?.headers ?? {};
  const usual = createClient({ ...options, trusted: { url: site.url, allowPrivate: site.allowPrivate, headers } });

  // Only an administrator sets Mapwright's own address, or ticks the storage's.
  const trusted = [appAddress()];
  if ("endpoint" in delivery.method && delivery.allowPrivate) trusted.push(delivery.method.endpoint);
  const clients = new Map<string, HttpClient>();
  for (const url of trusted) {
    const proxy = isLocalUrl(url) ? undefined : options.proxy;
    clients.set(hostAndPort(url), createClient({ ...options, proxy, trusted: { url, allowPrivate: true } }));
  }

  return {
    async get(url, { maxBytes, direct }) {
      const client = clients.get(hostAndPort(url)) ?? usual;
      try {
        return await client[direct ? "send" : "follow"]({ url, maxBytes, signal });
      } catch (error) {
        if (!isAppError(error) || signal?.aborted) throw error;
        return { failure: error.problem.message };
      }
    },
    close: async () => void (await Promise.all([usual, ...clients.values()].map((client) => client.close()))),
  };
}
