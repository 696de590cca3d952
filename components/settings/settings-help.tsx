import type { ReactNode } from "react";

const TOPICS = {
  Schedule:
    "Each run crawls, publishes, delivers and submits. A run that was missed while Mapwright was off happens when it starts. The first publication is always an editor's, and one that fails the safety check is always held.",
  Alerts: "A problem is mailed once when it begins, and once when it ends.",
  Crawling:
    "A change to what goes in the sitemap applies at once, and the rest from the next crawl. To exclude whole parts of a site, use Rules. Only administrators change the speed.",
  "lastmod dates":
    "A page's lastmod is updated when its title or main content changes. Menus, sidebars, comments and counters are ignored by themselves. If it is updated too often or too seldom, name the content or the noise, and check with Preview.",
  "Sitemaps and feeds":
    "Changes apply from the next publication. A feed also takes the pages of the last two days and those changed since the previous publication, up to 1,000. A URL goes to the first section that it matches.",
  "Safety check": "What editors exclude, add or date does not count. An empty sitemap is never published.",
  Monitoring:
    "An incident opens when one cause harms any key page, or reaches either threshold. What the hourly check finds is checked again five minutes later, before anybody is alerted.",
  Access: "Passwords and headers are stored encrypted, never shown again, and sent only to this site's host and port.",
};

export const SETTINGS_HELP: ReactNode = (
  <>
    <p>Most sites need nothing under Advanced. Each box and each section has a Save button of its own.</p>
    <ul>
      {Object.entries(TOPICS).map(([topic, text]) => (
        <li key={topic}>
          <strong>{topic}.</strong> {text}
        </li>
      ))}
    </ul>
  </>
);
