import { TabbedSection } from "@/components/admin/tabbed-section";
import { sitePath } from "@/lib/base/paths";
import { defineLayout } from "@/lib/web/page";

const TABS = [
  ["Groups", "/cleanup"],
  ["Suggestions", "/cleanup/suggestions"],
  ["Parameters", "/cleanup/parameters"],
  ["Advice", "/cleanup/advice"],
] as const;

export default defineLayout({
  permission: "site.view",
  render: ({ site, children }) => (
    <TabbedSection label="Clean-up" links={TABS.map(([label, path]) => ({ label, href: sitePath(site.id, path) }))}>
      {children}
    </TabbedSection>
  ),
});
