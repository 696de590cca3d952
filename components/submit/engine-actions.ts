"use server";

import * as z from "zod";
import { typedName } from "@/lib/base/fields";
import { sitePath } from "@/lib/base/paths";
import { queueEngineFiles } from "@/lib/pipeline/requests";
import { prepareAndTest } from "@/lib/pipeline/submit";
import { addCredential, getCredential } from "@/lib/submit/accounts/credentials";
import { isAccepted } from "@/lib/submit/adapters/answers";
import { allowsMany, ENGINE_KINDS, NO_SETUP_KINDS, needsOwnFiles } from "@/lib/submit/engines/kinds";
import { removeEngine, renewIndexNowKey, switchEngine } from "@/lib/submit/engines/manage";
import { keyFields, linkCredential, setUpEngine, typedSecret } from "@/lib/submit/engines/set-up";
import { defineAction } from "@/lib/web/action";
import { accountLinkRevision } from "@/lib/web/form-revisions";

const oneEngine = z.object({ engineId: z.int() });

/** At the installation's own address, which is why an editor may. */
export const turnOn = defineAction({
  permission: "site.submit",
  input: z.object({
    kinds: z.array(z.enum(NO_SETUP_KINDS)).min(1).max(NO_SETUP_KINDS.length),
  }),
  async run({ kinds }, { site, user }) {
    const names: string[] = [];
    for (const kind of kinds) names.push((await setUpEngine(site, { kind }, user)).name);
    await queueEngineFiles(site.id, user);
    return { notice: `${names.join(" and ")} ${names.length > 1 ? "are" : "is"} on.` };
  },
});

export const addAddress = defineAction({
  permission: "engines.edit",
  input: z.object({
    kind: z.enum(ENGINE_KINDS.filter(allowsMany)),
    address: z.string().max(2000),
    allowPrivate: z.boolean(),
  }),
  async run(setup, { site, user }) {
    const { name } = await setUpEngine(site, setup, user);
    if (needsOwnFiles(setup.kind)) await queueEngineFiles(site.id, user);
    return { notice: `${name} is on.` };
  },
});

export const addAccountForSite = defineAction({
  permission: "credentials.edit",
  input: keyFields.extend({ name: typedName.max(200).default("") }),
  async run(input, { site, user }) {
    const id = await addCredential({ ...input, secret: await typedSecret(input) }, user);
    return { notice: "Account added.", redirect: sitePath(site.id, `/submit/${input.kind}`, { account: id }) };
  },
});

export const linkAccount = defineAction({
  permission: "credentials.edit",
  input: z.object({ credentialId: z.int(), property: z.string("Pick a site that the account may submit for.").min(1) }),
  edits: {
    name: "engines",
    revision: async ({ credentialId }, { site }) =>
      accountLinkRevision(site.id, (await getCredential(credentialId)).kind),
    together: [["credentialId", "property"]],
  },
  async run({ credentialId, property }, { site, user }) {
    const { name } = await linkCredential(site, credentialId, property, user);
    return { notice: `${name} is on.`, redirect: sitePath(site.id, "/submit") };
  },
});

export const switchOnOrOff = defineAction({
  permission: "site.submit",
  input: oneEngine.extend({ on: z.boolean() }),
  async run({ engineId, on }, { site, user }) {
    const { name } = await switchEngine(site.id, engineId, on, user);
    if (on) await queueEngineFiles(site.id, user);
    return { notice: `${name} is ${on ? "on" : "off"}.` };
  },
});

export const remove = defineAction({
  permission: "engines.edit",
  input: oneEngine,
  async run({ engineId }, { site, user }) {
    return { notice: `${(await removeEngine(site.id, engineId, user)).name} was removed.` };
  },
});

export const testEngine = defineAction({
  permission: "site.submit",
  input: oneEngine,
  async run({ engineId }, { site, user }) {
    const answer = await prepareAndTest(site, engineId, user);
    if (isAccepted(answer)) return { notice: `The connection works. ${answer.meaning}` };
    return { notice: `${answer.meaning} ${answer.remedy}`, tone: "error" };
  },
});

export const newIndexNowKey = defineAction({
  permission: "engines.edit",
  async run(_, { site, user }) {
    await renewIndexNowKey(site.id, user);
    await queueEngineFiles(site.id, user);
    return { notice: "IndexNow has a new key. If you upload files by hand, upload the new key file too." };
  },
});
