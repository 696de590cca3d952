import type { Adapter } from "./adapter";
import { accepted, failWith, refusedItem } from "./answers";
import { commonFailure, pageInsteadOfAnswer, postForm } from "./recording-client";

export const webSub: Adapter = {
  files: {
    pick: ({ feeds }) => feeds,
    async send({ http, address }, { url }) {
      // Some hubs read hub.topic instead of hub.url.
      const reply = await http.call(postForm(address, { "hub.mode": "publish", "hub.url": url, "hub.topic": url }));
      if (reply.ok && reply.page) failWith(pageInsteadOfAnswer("The hub"));
      if (reply.ok) return accepted("The hub received the news, and fetches the feed for whoever follows it.");
      if (reply.status !== 400 && reply.status !== 422) failWith(commonFailure(reply, "The hub"));
      failWith(refusedItem("The hub refused this feed.", "Check that the feed opens for everyone, then press Submit."));
    },
  },
};
