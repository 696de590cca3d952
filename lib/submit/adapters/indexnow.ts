import * as z from "zod";
import type { Adapter } from "./adapter";
import { type Answer, accepted, failWith, later, refused, refusedItem } from "./answers";
import { commonFailure, pageInsteadOfAnswer, postJson, quote, type Reply } from "./recording-client";

const errorBody = z.object({ errorCode: z.string().optional(), message: z.string().optional() }).catch({});

function failure(reply: Reply): Answer {
  const { errorCode, message } = errorBody.parse(reply.json);
  if (reply.status === 403 && errorCode === "SiteVerificationNotCompleted") {
    return later("IndexNow is still checking the site's key, which is usual at first and can take hours.", reply.wait);
  }
  if (reply.status === 403) {
    const refusal = refused(
      "IndexNow could not match the key with the key file on the site.",
      "Check that the key file opens for everyone. If it does, make a new key under Submit to Engines.",
    );
    return { ...refusal, keyRejected: true };
  }
  if (reply.status === 422) {
    return refusedItem(
      `IndexNow says that a URL is outside the site's host or the key file's folder, and took none.${quote(message)}`,
      "Check the site's public URL, then press Submit.",
    );
  }
  if (reply.status === 400) {
    return refusedItem(
      `IndexNow could not read the request.${quote(message)}`,
      "Look in the submission log for an odd URL.",
    );
  }
  return commonFailure(reply, "IndexNow");
}

export const indexNow: Adapter = {
  pages: {
    allowance: async () => 10_000,
    async send({ http, address, root, indexNowKey }, urlList) {
      // Whoever knows the key can speak for the site.
      const key = http.hide(indexNowKey);
      const keyLocation = `${root}${key}.txt`;
      const reply = await http.call(postJson(address, { host: new URL(root).host, key, keyLocation, urlList }));
      if (!reply.ok) failWith(failure(reply));
      if (reply.page) failWith(pageInsteadOfAnswer("IndexNow"));
      return reply.status === 202
        ? accepted(
            "IndexNow has the list, but has not checked the key yet. If it refuses the key, the list is sent again.",
            "pending",
          )
        : accepted("IndexNow received the list. Each engine decides whether and when to visit the pages.");
    },
  },
};
