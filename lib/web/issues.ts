import type * as z from "zod";
import { formatCount, plural } from "../base/words";

const FORMATS: Record<string, string> = {
  email: "Give an e-mail address, such as name@example.com.",
  url: "Give a full URL, such as https://example.com/.",
};

/** Plain words for the checks that have no message of their own. */
export function plainMessage(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "invalid_type") {
    if (issue.expected === "file") return "Choose a file.";
    if (issue.expected === "int") return "Give a whole number.";
    return issue.expected === "number" ? "Give a number." : "Fill this in.";
  }
  if (issue.code === "too_small") {
    const least = Number(issue.minimum);
    if (issue.origin === "string") return least === 1 ? "Fill this in." : `Use at least ${plural(least, "character")}.`;
    if (issue.origin === "array") return `Choose at least ${least === 1 ? "one" : formatCount(least)}.`;
    if (issue.origin === "file") return "That file is empty or too small.";
    return issue.inclusive ? `Give ${least} or more.` : `Give more than ${least}.`;
  }
  if (issue.code === "too_big") {
    const most = Number(issue.maximum);
    if (issue.origin === "string") return `Use at most ${plural(most, "character")}.`;
    if (issue.origin === "array") return `Give at most ${formatCount(most)}.`;
    if (issue.origin === "file") return `Choose a file of at most ${plural(most, "byte")}.`;
    return issue.inclusive ? `Give ${most} or less.` : `Give less than ${most}.`;
  }
  if (issue.code === "invalid_value") return "Pick one of the choices.";
  return (issue.code === "invalid_format" && FORMATS[issue.format]) || "This is not in the form expected.";
}

/** The first message for each field, by its name in the form. A list's items count as the list. */
export function fieldMessages(error: z.ZodError): Record<string, string> {
  const messages: Record<string, string> = {};
  for (const { path, message } of error.issues) {
    messages[path.filter((part) => typeof part === "string").join(".")] ??= message;
  }
  return messages;
}
