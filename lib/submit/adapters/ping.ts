import { hideKeys, pingUrl, possibleKeys } from "../engines/ping-address";
import type { Adapter } from "./adapter";
import { accepted, failWith } from "./answers";
import { commonFailure, pageInsteadOfAnswer } from "./recording-client";

/** Ping services thank with a web page, so only one that asks for a sign-in is a failure. */
const SIGN_IN = /type=["']?password|<title>[^<]{0,100}\b(sign|log)[ -]?(in|on)\b/i;

export const ping: Adapter = {
  files: {
    pick: ({ index, sitemaps }) => (index ? [index] : sitemaps),
    async send({ http, address }, { url }) {
      for (const key of possibleKeys(address)) http.hide(key);
      const reply = await http.call({ url: pingUrl(address, url) }, pingUrl(hideKeys(address), url));
      if (!reply.ok) failWith(commonFailure(reply, "The ping service"));
      if (SIGN_IN.test(reply.page ?? "")) failWith(pageInsteadOfAnswer("The ping service"));
      return accepted("The ping was received. That says nothing of whether the sitemap was read.");
    },
  },
};
