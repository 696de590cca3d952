/** What an editor is told after a change. */
export interface EditResult {
  notice: string;
  tone: "success" | "info" | "warning";
  /** The activity that Undo reverses. */
  undoId?: number;
}

export const STILL_IN_SEARCH =
  "Excluding does not take a page out of search results: for that, mark it noindex on the site.";
export const IN_BACKGROUND = "The work goes on in the background, and the counts follow as it does.";

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
