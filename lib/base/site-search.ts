/** Whether each word of a search occurs in a site's name, URL or tags. A pasted URL finds its site. */
export function matchesSearch(texts: string[], search: string): boolean {
  const text = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word.replace(/^https?:\/\/(www\.)?|\/$/g, "")));
}
