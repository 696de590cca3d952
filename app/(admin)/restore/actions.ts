"use server";

import * as z from "zod";
import { resumeAfterRestore } from "@/lib/auth/restore-review";
import { removeUsers } from "@/lib/auth/users";
import { plural } from "@/lib/base/words";
import { defineAction } from "@/lib/web/action";

export const removeRestoredUser = defineAction({
  permission: "users.manage",
  input: z.object({ userId: z.string() }),
  run: async ({ userId }, { user }) => ({ notice: `${plural(await removeUsers([userId], user), "user")} removed.` }),
});

export const resume = defineAction({
  permission: "settings.manage",
  async run(_input, { user }) {
    await resumeAfterRestore(user);
    return { notice: "Mapwright has resumed.", redirect: "/" };
  },
});
