import type { Adapter } from "../adapter";
import { hideQuery } from "../addresses";
import { accepted, failWith } from "../answers";
import { commonFailure } from "../wire";

const PLACEHOLDER = /\{sitemap\}|%7Bsitemap%7D/i;
// Shorter values, such as "1", would be hidden all over the answer.
const SECRET_LENGTH = 6;

/** The sitemap goes where the address says `{sitemap}`, after a final `=`, or else in a `sitemap` parameter. */
function pingUrl(address: string, sitemap: string): string {
  const value = encodeURIComponent(sitemap);
  if (PLACEHOLDER.test(address)) return address.replace(PLACEHOLDER, () => value);
  if (/[?&][^=&]+=$/.test(address)) return address + value;
  const [path = "", query = ""] = address.split(/\?(.*)/);
  const others = query.split("&").filter((parameter) => parameter !== "" && !parameter.startsWith("sitemap="));
  return `${path}?${[...others, `sitemap=${value}`].join("&")}`;
}

export const ping: Adapter = {
  files: {
    pick: ({ index, sitemaps }) => (index ? [index] : sitemaps),
    async send({ wire, address }, { url }) {
      for (const [name, value] of new URL(address).searchParams) {
        if (name !== "sitemap" && value.length >= SECRET_LENGTH && !PLACEHOLDER.test(value)) wire.hide(value);
      }
      const reply = await wire.call({ url: pingUrl(address, url) }, pingUrl(hideQuery(address), url));
      if (!reply.ok) failWith(commonFailure(reply, "The ping service"));
      return accepted("The ping was received. That says nothing of whether the sitemap was read.");
    },
  },
};
