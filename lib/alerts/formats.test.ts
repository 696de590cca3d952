import { expect, test } from "vitest";
import { webhookFormat } from "./formats";

const SLACK = "https://hooks.slack.com/services/T0000/B0000/token";
const DISCORD = "https://discord.com/api/webhooks/1234/to-ken";
const TEAMS = "https://example.webhook.office.com/webhookb2/a@b/IncomingWebhook/c/d";

const CRAWLED = "/a <!channel> @everyone <@123> ``` **bold** [here](https://evil.test) <at>Ann</at> :tada: &";
const link = "https://mapwright.test/sites/1/incidents/2";
const message = { subject: `[${CRAWLED}] Incident`, text: `First line\n${CRAWLED}`, link };
const huge = { subject: "&".repeat(300), text: `${"<語>".repeat(20)}\n`.repeat(1000), link };

test.each([
  [SLACK, "Slack"],
  [DISCORD, "Discord"],
  ["https://discordapp.com/api/v10/webhooks/1234/token?thread_id=5", "Discord"],
  [TEAMS, "Teams"],
  ["https://prod-1.westus.logic.azure.com:443/workflows/abc/triggers/manual/paths/invoke?sig=x", "Teams"],
  [
    "https://a.environment.api.powerplatform.com/powerautomate/automations/direct/workflows/abc/triggers/manual/paths/invoke",
    "Teams",
  ],
  [`${DISCORD}/slack`, "plain text"],
  ["https://chat.googleapis.com/v1/spaces/A/messages?key=k", "plain text"],
])("%s takes the form for %s", (url, name) => {
  expect(webhookFormat(url).name).toBe(name);
});

test("Slack gets crawled text only as plain text, within the limits of its blocks", () => {
  const body = webhookFormat(SLACK).body(message);
  expect(body.blocks.map(({ text }) => text.type)).toEqual(["plain_text", "plain_text", "mrkdwn"]);
  expect(body.blocks[2].text.text).toBe(`<${link}|Open in Mapwright>`);
  expect(JSON.stringify(body)).not.toMatch(/<!channel|@everyone|<@/);
  const [header, section] = webhookFormat(SLACK).body(huge).blocks;
  expect(header.text.text).toMatch(/^(&amp;){29}…$/);
  expect(section.text.text.length).toBeLessThanOrEqual(3000);
});

test("Discord gets it in a code block that it cannot leave, in 2,000 characters, and may mention nobody", () => {
  for (const body of [message, huge].map(webhookFormat(DISCORD).body)) {
    expect(body.content).toMatch(new RegExp(`^\`{3}\n[^\`]+\n\`{3}\n<${link}>$`));
    expect(body.content.length).toBeLessThanOrEqual(2000);
    expect(body.allowed_mentions).toEqual({ parse: [] });
  }
});

test("Teams gets a card of text runs, under 28 KB", () => {
  const { type, attachments } = webhookFormat(TEAMS).body(message);
  expect([type, attachments[0].contentType]).toEqual(["message", "application/vnd.microsoft.card.adaptive"]);
  const { body, actions } = attachments[0].content;
  const runs = [message.subject, "First line", CRAWLED].map((text) => ({ type: "TextRun", text }));
  expect(body.flatMap(({ inlines }) => inlines)).toMatchObject(runs);
  expect(actions).toMatchObject([{ type: "Action.OpenUrl", url: link }]);
  expect(Buffer.byteLength(JSON.stringify(webhookFormat(TEAMS).body(huge)))).toBeLessThan(28_000);
});
