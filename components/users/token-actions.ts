"use server";

import * as z from "zod";
import { createToken, revokeToken, tokenName } from "@/lib/auth/tokens";
import { defineAction } from "@/lib/web/action";

export const addToken = defineAction({
  permission: "signed-in",
  input: z.object({ name: tokenName }),
  run: async ({ name }, { user }) => ({ data: await createToken(user, name) }),
});

export const removeToken = defineAction({
  permission: "signed-in",
  input: z.object({ id: z.int() }),
  async run({ id }, { user }) {
    await revokeToken(user, id);
    return { notice: "Token revoked." };
  },
});
