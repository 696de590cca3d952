"use client";

import { type ReactNode, useState } from "react";
import { TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Columns, Panel } from "@/components/admin/panel";
import { RobotsLine } from "@/components/urls/indexing-facts";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import type { RobotsOutcome, UrlOutcome } from "@/lib/health/robots-tester";
import { displayPath } from "@/lib/urls/identity";
import { testRobots } from "./actions";
import styles from "./check.module.css";

const AGENTS = ["Googlebot", "Googlebot-Image", "Googlebot-News", "Bingbot", "YandexBot", "GPTBot", "Mapwright"];

function Rows({ heading, rows }: { heading: string; rows: [key: string, url: ReactNode, UrlOutcome][] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <table className={styles.tried}>
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          <th scope="col">Deciding line</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([key, url, outcome]) => (
          <tr key={key}>
            <td className={styles.address}>{url}</td>
            <td>{"fault" in outcome ? outcome.fault : <RobotsLine {...outcome} />}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Result({ siteId, outcome }: { siteId: number; outcome: RobotsOutcome }): ReactNode {
  const { agent, urls, listed, tried, blocked, examples } = outcome;
  const among = `${tried < listed ? "first " : ""}${plural(tried, "URL")} in the sitemap`;
  return (
    <>
      <p className={styles.address}>
        <strong>
          This would keep {agent} from {blocked === 0 ? "none" : formatCount(blocked)} of the {among}.
        </strong>
        {tried < listed && ` Trying all ${formatCount(listed)} would take too long.`}
      </p>
      <Rows heading="URL tried" rows={urls.map((url) => [url.typed, url.typed, url])} />
      <Rows
        heading={blocked > examples.length ? "In sitemap, such as" : "In sitemap"}
        rows={examples.map(({ id, path, line }) => [
          path,
          <Link key={id} href={sitePath(siteId, `/urls/${id}`)}>
            {displayPath(path)}
          </Link>,
          { typed: path, allowed: false, line },
        ])}
      />
    </>
  );
}

interface RobotsTesterProps {
  siteId: number;
  text: string;
  agent: string;
  /** The URL that is being checked, or "". */
  url: string;
}

export function RobotsTester({ siteId, text, agent, url }: RobotsTesterProps): ReactNode {
  const [outcome, setOutcome] = useState<RobotsOutcome>();
  return (
    <Columns>
      <Panel title="What to try">
        <Form action={testRobots} values={{ siteId }} submit="Test" stacked onDone={setOutcome}>
          <TextareaField
            name="text"
            label="robots.txt"
            defaultValue={text}
            rows={12}
            spellCheck={false}
            className={styles.source}
            description={`${text ? "As the last crawl read it" : "No crawl has found one"}. Editing it here changes nothing on the site.`}
          />
          <TextareaField
            name="urls"
            label="URLs"
            defaultValue={url}
            rows={3}
            description="One a line: full URLs, or paths such as /shop/."
          />
          <TextField name="agent" label="Crawler" defaultValue={agent} list="robots-agents" />
          <datalist id="robots-agents">
            {AGENTS.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </Form>
      </Panel>
      <Panel title="Result">
        <div aria-live="polite">
          {outcome ? <Result siteId={siteId} outcome={outcome} /> : "Press Test to see what would be blocked."}
        </div>
      </Panel>
    </Columns>
  );
}
