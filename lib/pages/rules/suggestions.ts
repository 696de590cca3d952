const TAGS = "Tag pages only repeat lists of other pages.";
const SEARCHES = "Search results are not pages for search engines.";

/** The suggested pattern is the expression's first group between two `*`. */
const FOLDER_KINDS: [shape: RegExp, why: string][] = [
  [/(\/(?:tags?|etiquettes?|etichett[ae]|etiquetas?|schlagwort)\/)./, TAGS],
  [/(\/authors?\/)./, "Author archives only repeat lists of other pages."],
  [/(\/search\/)./, SEARCHES],
];

const PARAMETER_KINDS: [RegExp, string][] = [
  [/^(?:s|q|query|search|keywords?)$/i, SEARCHES],
  [/^tags?$/i, TAGS],
  [
    /^(?:sort|order|dir$|view$|layout$|display$|limit$|per_?page$|filter|colou?r$|size$|m(?:in|ax)_price$|print|share$)/i,
    "This parameter usually sorts, filters or restyles a page that is in the sitemap without it.",
  ],
];

/**
 * Exclusion patterns that would cover a path, if it looks like a tag, author, search or filter URL. Parameters that may
 * name a page, such as `p` and `id`, are never suggested.
 */
export function suggestedPatterns(path: string): [pattern: string, why: string][] {
  const mark = path.indexOf("?");
  const folders = FOLDER_KINDS.flatMap(([shape, why]): [string, string][] => {
    const found = shape.exec(mark < 0 ? path : path.slice(0, mark));
    return found ? [[`*${found[1]}*`, why]] : [];
  });
  if (mark < 0) return folders;
  const parameters = [...path.slice(mark).matchAll(/[?&]([\w-]+)=/g)].flatMap(
    ([whole, name = ""]): [string, string][] => {
      const why = PARAMETER_KINDS.find(([shape]) => shape.test(name))?.[1];
      return why ? [[`*${whole}*`, why]] : [];
    },
  );
  return [...folders, ...parameters];
}
