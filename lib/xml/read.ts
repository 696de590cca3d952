import { Parser } from "htmlparser2";
import { AppError } from "../base/errors";

export interface XmlElement {
  /** With its prefix, as written. */
  name: string;
  attributes: Record<string, string>;
  /** Its own text and CDATA, once it has been closed. */
  text: string;
}

export interface XmlVisitor {
  /** Asked of each element outside a root. Those that are none are stray markup, and are skipped. */
  isRoot(name: string): boolean;
  /** `path` is the open elements from the root to this one. */
  open(path: readonly XmlElement[]): void;
  close(path: readonly XmlElement[]): void;
}

const DEEPEST = 100;

function broken(message: string): AppError {
  return new AppError("broken-xml", {
    message,
    remedy: "Open the file in a browser to see what is wrong, and have it made again.",
  });
}

/**
 * Visits a document's elements. Slips that lose nothing pass, such as a bare "&" or a plugin's markup around the
 * root; a document that is cut short does not. Nothing in a DTD is ever read.
 */
export function readXml(xml: string, visitor: XmlVisitor): void {
  const path: XmlElement[] = [];
  let hasRoot = false;
  const parser = new Parser(
    {
      onprocessinginstruction(name, data) {
        if (!name.startsWith("!") || (hasRoot && path.length === 0) || /^!doctype\s+html\b[^[]*$/i.test(data)) return;
        throw new AppError("xml-dtd");
      },
      onopentag(name, attributes) {
        if (path.length === 0 && !visitor.isRoot(name)) return;
        if (path.length >= DEEPEST) throw broken(`Its elements are nested more than ${DEEPEST} deep.`);
        hasRoot = true;
        path.push({ name, attributes, text: "" });
        visitor.open(path);
      },
      ontext(text) {
        const element = path.at(-1);
        // The root's text is only the white space between its entries.
        if (element && path.length > 1) element.text += text;
      },
      onclosetag() {
        if (path.length === 0) return;
        visitor.close(path);
        path.pop();
      },
    },
    { xmlMode: true },
  );
  parser.write(xml);
  if (path[0]) throw broken(`It is cut short: <${path[0].name.slice(0, 40)}> is never closed.`);
}
