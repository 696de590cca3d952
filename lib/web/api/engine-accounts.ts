import * as z from "zod";
import { typedName } from "../../base/fields";
import { propertiesFor } from "../../submit/accounts/account-sites";
import { addCredential, getCredential, listCredentials } from "../../submit/accounts/credentials";
import { keyFields } from "../../submit/engines/set-up";
import { defineEndpoint } from "./endpoint";

const account = z.object({ id: z.int(), kind: keyFields.shape.kind, name: z.string(), hasSecret: z.boolean() });

export const engineAccountEndpoints = {
  listEngineAccounts: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/engines/accounts",
    summary: "List the accounts that a site can be linked to. All sites share them",
    permission: "credentials.edit",
    returns: z.object({ items: z.array(account) }),
    run: async () => ({ items: await listCredentials() }),
  }),
  addEngineAccount: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/engines/accounts",
    summary: "Add an account",
    permission: "credentials.edit",
    body: z.strictObject({
      kind: keyFields.shape.kind,
      name: typedName.max(200).optional(),
      secret: keyFields.shape.secret
        .unwrap()
        .meta({ writeOnly: true, description: "A key, a token, or the text of Google's key file." }),
    }),
    returns: account,
    run: async ({ user, body }) => getCredential(await addCredential(body, user)),
  }),
  listAccountProperties: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/engines/accounts/{id}/properties",
    summary: "Ask the engine which of an account's properties take in this site, the closest first",
    permission: "credentials.edit",
    returns: z.object({
      items: z.array(
        z.object({
          id: z.string(),
          blocker: z.string().nullable().default(null).describe("Why nothing can be submitted for it."),
        }),
      ),
    }),
    run: async ({ site, id }) => ({ items: await propertiesFor(site, id) }),
  }),
};
