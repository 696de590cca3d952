export interface SamplePage {
  path: string;
  title: string;
  /** Paragraphs, with a blank line between them. */
  text: string;
  /** How long before the sample was set up it was last changed. */
  age?: number;
  kind?: "home" | "listing" | "gallery" | "video" | "article" | "news";
  noindex?: boolean;
  canonical?: string;
  /** Languages and their paths, the page's own among them. */
  translations?: Record<string, string>;
  language?: string;
  links?: [path: string, label: string][];
  /** Inputs, each with its label and type. */
  fields?: [label: string, type: string][];
}
