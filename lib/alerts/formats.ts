import { shorten } from "../base/words";

/** All but the link may hold crawled text. */
export interface Message {
  subject: string;
  text: string;
  /** The screen that deals with it. */
  link: string;
}

const SLACK_HEADER = 150;
const SLACK_SECTION = 3000;
const DISCORD_CONTENT = 2000;
const DISCORD_SUPPRESS_EMBEDS = 4;
/** A whole card may have 28 KB. */
const TEAMS_TEXT = 3000;
const TEAMS_LINES = 40;
const OPEN = "Open in Mapwright";

export function plainText({ text, link }: Message): string {
  return `${text}\n\n${link}\n`;
}

function withoutMentions(text: string): string {
  return text.replace(/@(?=channel|here|all|everyone)/gi, "@\u200b");
}

function escapeEntities(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** No other field, which Google Chat would refuse. */
function textOnly(message: Message): object {
  return { text: withoutMentions(escapeEntities(`${message.subject}\n${plainText(message)}`)) };
}

/** With blocks, `text` is only what a notification shows. */
function slack(message: Message): object {
  // Cut after escaping, since the limits count the entities; so half of one is dropped.
  const plain = (text: string, most: number): object => ({
    type: "plain_text",
    emoji: false,
    text: shorten(withoutMentions(escapeEntities(text)), most).replace(/&\w*…$/, "…"),
  });
  return {
    ...textOnly(message),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      { type: "header", text: plain(message.subject, SLACK_HEADER) },
      { type: "section", text: plain(message.text, SLACK_SECTION) },
      { type: "section", text: { type: "mrkdwn", text: `<${escapeEntities(message.link)}|${OPEN}>` } },
    ],
  };
}

/** Discord has no plain text, but it reads no markup and makes no links in a code block. */
function discord({ subject, text, link }: Message): object {
  const frame = (code: string): string => `\`\`\`\n${code}\n\`\`\`\n<${link}>`;
  const code = withoutMentions(`${subject}\n\n${text}`.replaceAll("`", "ˋ"));
  return {
    content: frame(shorten(code, DISCORD_CONTENT - frame("").length)),
    allowed_mentions: { parse: [] },
    flags: DISCORD_SUPPRESS_EMBEDS,
  };
}

/** An Adaptive Card, which Workflows and the older connectors both take. Unlike a TextBlock, a TextRun has no Markdown. */
function teams({ subject, text, link }: Message): object {
  const paragraph = (line: string, style: object = {}): object => ({
    type: "RichTextBlock",
    inlines: [{ type: "TextRun", text: line, ...style }],
  });
  const lines = shorten(text, TEAMS_TEXT).split("\n").filter(Boolean).slice(0, TEAMS_LINES);
  const content = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.2",
    body: [paragraph(subject, { weight: "Bolder", size: "Medium" }), ...lines.map((line) => paragraph(line))],
    actions: [{ type: "Action.OpenUrl", title: OPEN, url: link }],
  };
  return { type: "message", attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", content }] };
}

interface WebhookFormat {
  name: string;
  body(message: Message): object;
}

/** Known by their paths, since each has several hosts and may be reached through a relay. */
const SERVICES: (WebhookFormat & { path: RegExp })[] = [
  { name: "Slack", body: slack, path: /\/services\/T\w+\/B\w+\/\w+\/?$/ },
  { name: "Discord", body: discord, path: /\/api\/(v\d+\/)?webhooks\/\d+\/[\w-]+\/?$/ },
  { name: "Teams", body: teams, path: /\/webhookb2\/|\/workflows\/[\w-]+\/triggers\/manual\/paths\/invoke\/?$/ },
];

export function webhookFormat(url: string): WebhookFormat {
  const { pathname } = new URL(url);
  return SERVICES.find(({ path }) => path.test(pathname)) ?? { name: "plain text", body: textOnly };
}
