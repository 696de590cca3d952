import * as z from "zod";
import { authorise } from "../../auth/access";
import { AppError } from "../../base/errors";
import { queueEngineFiles } from "../../pipeline/requests";
import { prepareAndTest } from "../../pipeline/submit";
import type { Site } from "../../sites/site";
import { getCredential } from "../../submit/accounts/credentials";
import { isAccepted } from "../../submit/adapters/answers";
import { ACCOUNT_KINDS, allowsMany, ENGINE_KINDS, NO_SETUP_KINDS, needsOwnFiles } from "../../submit/engines/kinds";
import { removeEngine, renewIndexNowKey, switchEngine } from "../../submit/engines/manage";
import { engineOverview } from "../../submit/engines/overview";
import { linkCredential, setUpEngine } from "../../submit/engines/set-up";
import { defineEndpoint } from "./endpoint";
import { parseStrictly } from "./input";
import { withFormLocks } from "./patch";
import { notice, secret, time } from "./schemas";

const kind = z.enum(ENGINE_KINDS);
const problem = z.object({ message: z.string(), remedy: z.string() });

const engine = z.object({
  id: z.int(),
  kind,
  name: z.string(),
  enabled: z.boolean(),
  address: z.string().describe("Any part that may be a key is hidden."),
  account: z.string().nullable().default(null),
  property: z.string().nullable(),
  acceptedAt: time.nullable(),
  failure: problem.nullable().describe("Why its last submission failed."),
  blocker: problem.nullable().default(null).describe("Why nothing can be sent to it."),
});

const atAddress = z.strictObject({
  kind: z.enum(ENGINE_KINDS.filter(allowsMany)),
  address: secret.max(2000),
  allowPrivate: z.boolean().default(false),
});
const withAccount = z.strictObject({ kind: z.enum(ACCOUNT_KINDS), accountId: z.int(), property: z.string().min(1) });

const newEngine = z.strictObject({
  kind,
  address: atAddress.shape.address.optional().describe(`For ${atAddress.shape.kind.options.join(", ")}.`),
  allowPrivate: z.boolean().optional().describe("With a URL."),
  accountId: z
    .int()
    .optional()
    .describe(`For ${ACCOUNT_KINDS.join(", ")}.`),
  property: z.string().optional().describe("With an account: the id of one of its properties."),
});

async function engineOf(site: Site, id: number): Promise<z.input<typeof engine>> {
  const found = (await engineOverview(site)).flatMap(({ engines }) => engines).find((one) => one.id === id);
  if (found) return found;
  throw new AppError("no-such-engine");
}

export const engineEndpoints = {
  listEngines: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/engines",
    summary: "List a site's search engines, on or off",
    permission: "site.view",
    returns: z.object({
      items: z.array(engine),
      unavailable: z.array(problem.extend({ kind })).describe("The kinds that this site cannot use, and why."),
    }),
    async run({ site }) {
      const groups = await engineOverview(site);
      return {
        items: groups.flatMap(({ engines }) => engines),
        unavailable: groups.flatMap(({ kind, unavailable }) => (unavailable ? { ...unavailable, kind } : [])),
      };
    },
  }),
  addEngine: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/engines",
    summary: "Turn an engine on. Only administrators may name a URL or an account",
    permission: "site.submit",
    body: newEngine,
    returns: engine,
    async run({ site, user, body }) {
      if (ACCOUNT_KINDS.some((one) => one === body.kind)) {
        authorise(user, "credentials.edit", site.id);
        const { accountId, property } = parseStrictly(withAccount, body);
        if ((await getCredential(accountId)).kind !== body.kind) throw new AppError("no-such-account");
        const linked = await withFormLocks(site, ["engines"], (now) => linkCredential(now, accountId, property, user));
        return engineOf(site, linked.id);
      }
      const isUsual = NO_SETUP_KINDS.includes(body.kind) && !(allowsMany(body.kind) && "address" in body);
      if (!isUsual) authorise(user, "engines.edit", site.id);
      const { id } = await setUpEngine(site, parseStrictly(isUsual ? z.strictObject({ kind }) : atAddress, body), user);
      if (needsOwnFiles(body.kind)) await queueEngineFiles(site.id, user);
      return engineOf(site, id);
    },
  }),
  switchEngine: defineEndpoint({
    method: "PATCH",
    path: "/sites/{siteId}/engines/{id}",
    summary: "Turn an engine off, or on again",
    permission: "site.submit",
    body: z.strictObject({ enabled: z.boolean() }),
    returns: engine,
    async run({ site, user, id, body }) {
      await switchEngine(site.id, id, body.enabled, user);
      if (body.enabled) await queueEngineFiles(site.id, user);
      return engineOf(site, id);
    },
  }),
  removeEngine: defineEndpoint({
    method: "DELETE",
    path: "/sites/{siteId}/engines/{id}",
    summary: "Remove an engine. Its submissions stay in the log",
    permission: "engines.edit",
    returns: z.object({ notice }),
    run: async ({ site, user, id }) => ({ notice: `${(await removeEngine(site.id, id, user)).name} was removed.` }),
  }),
  testEngine: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/engines/{id}/test",
    summary: "Test an engine's connection",
    permission: "site.submit",
    returns: z.object({ accepted: z.boolean(), meaning: z.string(), remedy: z.string().default("") }),
    async run({ site, user, id }) {
      const answer = await prepareAndTest(site, id, user);
      return { ...answer, accepted: isAccepted(answer) };
    },
  }),
  renewIndexNowKey: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/engines/indexnow-key",
    summary: "Give the site a new IndexNow key",
    permission: "engines.edit",
    returns: z.object({ notice }),
    async run({ site, user }) {
      await renewIndexNowKey(site.id, user);
      await queueEngineFiles(site.id, user);
      return { notice: "IndexNow has a new key." };
    },
  }),
};
