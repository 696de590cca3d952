import * as z from "zod";
import { readSetting, saveSetting } from "../store/settings";

export interface Setting<T> {
  get(): T;
  set(value: T): Promise<void>;
}

/** A setting of the whole installation. The schema's default is its value until one is stored. */
export function defineSetting<T>(key: string, schema: z.ZodType<T>): Setting<T> {
  return {
    get: () => schema.parse(readSetting(key)),
    set: async (value) => saveSetting(key, schema.parse(value)),
  };
}

/** The address at which the world reaches Mapwright, with no final slash; empty until an administrator sets it. */
export const publicAddressSetting = defineSetting("public-address", z.string().default(""));

const lastServer = defineSetting("last-server", z.object({ listenUrl: z.string() }).optional());

/** Published files hold these addresses, so a later start or a command run from cron must find the same ones. */
export async function recordServerAddresses(server: { listenUrl: string; publicUrl?: string }): Promise<void> {
  await lastServer.set({ listenUrl: server.listenUrl });
  if (server.publicUrl) await publicAddressSetting.set(server.publicUrl.replace(/\/+$/, ""));
}

export function configuredAddress(): string {
  return publicAddressSetting.get();
}

/** The dashboard's port without `--port`, as typed. */
export function defaultPort(): string {
  return process.env.MAPWRIGHT_PORT || process.env.PORT || "3000";
}

/** The public address, else the one that the dashboard listens on, last did, or will at its first start. */
export function appAddress(): string {
  const listenUrl = process.env.MAPWRIGHT_LISTEN_URL || lastServer.get()?.listenUrl;
  return configuredAddress() || listenUrl || `http://127.0.0.1:${Number(defaultPort()) || 3000}`;
}
