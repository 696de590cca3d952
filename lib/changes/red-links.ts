// A wiki links to a page that does not exist yet by the address of its edit form, and later by the page's own.

const LINK = /⟨([^⟩]*)⟩/g;

function titleOf(address: string): string {
  const [path = "", query] = address.split("?");
  return (
    new URLSearchParams(query).get("title") ??
    new URLSearchParams(`title=${path.replace(/[&+]/g, encodeURIComponent)}`).get("title") ??
    ""
  );
}

/** Gives a function that writes the red links of `text`, and links to the same pages, in one way. */
export function redLinkSpeller(text: string): (line: string) => string {
  const addresses = [...text.matchAll(LINK)].map(([, address = ""]) => address);
  const missing = addresses.filter((address) => /[?&]redlink=1(?:&|$)/.test(address)).map(titleOf);
  if (missing.length === 0) return (line) => line;
  return (line) =>
    line.replace(LINK, (link, address: string) => {
      const target = `/${titleOf(address)}`;
      const title = missing.find((name) => target.endsWith(`/${name}`));
      return title === undefined ? link : `⟨${title}⟩`;
    });
}
