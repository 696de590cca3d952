import { hideKeys, pingUrl, possibleKeys } from "../engines/ping-address";
import type { Adapter } from "./adapter";
import { accepted, failWith } from "./answers";
import { commonFailure } from "./recording-client";

export const ping: Adapter = {
  files: {
    pick: ({ index, sitemaps }) => (index ? [index] : sitemaps),
    async send({ http, address }, { url }) {
      for (const key of possibleKeys(address)) http.hide(key);
      const reply = await http.call({ url: pingUrl(address, url) }, pingUrl(hideKeys(address), url));
      if (!reply.ok) failWith(commonFailure(reply, "The ping service"));
      return accepted("The ping was received. That says nothing of whether the sitemap was read.");
    },
  },
};
