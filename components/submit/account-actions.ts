"use server";

import * as z from "zod";
import { typedName } from "@/lib/base/fields";
import { plural } from "@/lib/base/words";
import { accountProperties } from "@/lib/submit/accounts/account-sites";
import { addCredential, removeCredential, replaceSecret } from "@/lib/submit/accounts/credentials";
import { setServiceAddresses } from "@/lib/submit/engines/change-endpoints";
import { SERVICE_KINDS } from "@/lib/submit/engines/kinds";
import { keyFields, typedSecret } from "@/lib/submit/engines/set-up";
import { defineAction } from "@/lib/web/action";
import { accountKeyRevision, serviceAddressesRevision } from "@/lib/web/form-revisions";

const oneAccount = z.object({ id: z.int() });
const endpoint = z.object({ address: z.string().max(2000), allowPrivate: z.boolean() });

export const addAccount = defineAction({
  permission: "settings.manage",
  input: keyFields.extend({ name: typedName.max(200).default("") }),
  async run(input, { user }) {
    await addCredential({ ...input, secret: await typedSecret(input) }, user);
    return { notice: "Account added. Link it to a site under that site's Submit to Engines." };
  },
});

export const replaceKey = defineAction({
  permission: "settings.manage",
  input: keyFields.extend(oneAccount.shape),
  edits: {
    name: "account",
    revision: ({ id }) => accountKeyRevision(id),
    together: [["secret", "file", "storedSecret"]],
  },
  async run(input, { user }) {
    await replaceSecret(input.id, await typedSecret(input), user);
    return {
      notice: "The new key is saved. Whatever was waiting for it is being sent.",
      redirect: "/settings/engines",
    };
  },
});

export const testAccount = defineAction({
  permission: "settings.manage",
  input: oneAccount,
  quiet: true,
  async run({ id }) {
    return { notice: `The account works, and lists ${plural((await accountProperties(id)).length, "site")}.` };
  },
});

export const removeAccount = defineAction({
  permission: "settings.manage",
  input: oneAccount,
  async run({ id }, { user }) {
    await removeCredential(id, user);
    return { notice: "Account removed." };
  },
});

export const saveAddresses = defineAction({
  permission: "settings.manage",
  input: z.object(Object.fromEntries(SERVICE_KINDS.map((kind) => [kind, endpoint]))),
  edits: { name: "addresses", revision: serviceAddressesRevision, together: SERVICE_KINDS.map((kind) => [kind]) },
  async run(input, { user }) {
    const { keysCleared, tickCleared } = await setServiceAddresses(input, user);
    const warnings = [
      keysCleared > 0 && `${plural(keysCleared, "key")} that belonged to the old URL must be entered again.`,
      tickCleared && "“Allow a private address” belonged to the old URL: tick it again if the new one is private.",
    ].filter(Boolean);
    return { notice: ["Settings saved.", ...warnings].join(" "), tone: warnings.length > 0 ? "warning" : "success" };
  },
});
