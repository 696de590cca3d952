import type { Report } from "./report";
import type { Block } from "./sections";

function blockText(block: Block): string {
  switch (block.kind) {
    case "text":
    case "note":
      return block.text;
    case "list":
      return [block.label, ...block.items.map(({ text, detail }) => `- ${text}${detail ? ` (${detail})` : ""}`)].join(
        "\n",
      );
    case "table": {
      const line = (cell: string, at: number): string => (at === 0 ? `- ${cell}` : `  ${block.columns[at]}: ${cell}`);
      return block.rows.flatMap(({ cells }) => cells.map(line)).join("\n");
    }
    case "bar":
      return "";
  }
}

export function reportText({ title, siteName, siteUrl, figures, sections, footer }: Report): string {
  const paragraphs = [
    [title, siteName, siteUrl].join("\n"),
    figures.map(({ label, value = "not known" }) => `${label}: ${value}`).join("\n"),
    ...sections.flatMap(({ heading, blocks }) => [
      `${heading}\n${"-".repeat(heading.length)}`,
      ...blocks.map(blockText),
    ]),
    footer,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
