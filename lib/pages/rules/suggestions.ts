const TAGS = "Tag pages only repeat lists of other pages.";
const PAGING = "The later pages of a list hold nothing of their own.";
const SEARCHES = "Search results are not pages for search engines.";

/**
 * The suggested pattern is `before`, the expression's first group, then `*`. Paging has no leading `*`, and so gets a
 * rule for each list, because some sites keep real pages under /page/.
 */
const FOLDER_KINDS: [shape: RegExp, before: string, why: string][] = [
  [/(\/(?:tags?|etiquettes?|etichett[ae]|etiquetas?|schlagwort)\/)./, "*", TAGS],
  [/^(.*\/(?:page|pagina|seite)\/)\d+\/?$/, "", PAGING],
  [/(\/authors?\/)./, "*", "Author archives only repeat lists of other pages."],
  [/(\/search\/)./, "*", SEARCHES],
];

const PARAMETER_KINDS: [RegExp, string][] = [
  [/^(?:page|paged|pg|start|offset|pagen_\d+)$/i, PAGING],
  [/^(?:s|q|query|search|keywords?)$/i, SEARCHES],
  [/^tags?$/i, TAGS],
  [
    /^(?:sort|order|dir$|view$|layout$|display$|limit$|per_?page$|filter|colou?r$|size$|m(?:in|ax)_price$|print|share$)/i,
    "This parameter usually sorts, filters or restyles a page that is listed without it.",
  ],
];

/**
 * Exclusion patterns that would cover a path, if it looks like a tag, paging, search or filter URL. Parameters that may
 * name a page, such as `p` and `id`, are never suggested.
 */
export function suggestedPatterns(path: string): [pattern: string, why: string][] {
  const mark = path.indexOf("?");
  const folders = FOLDER_KINDS.flatMap(([shape, before, why]): [string, string][] => {
    const found = shape.exec(mark < 0 ? path : path.slice(0, mark));
    return found ? [[`${before}${found[1]}*`, why]] : [];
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
