import { siteSettingsLinks } from "@/components/admin/menu-items";
import { TabbedSection } from "@/components/admin/tabbed-section";
import { defineLayout } from "@/lib/web/page";

export default defineLayout({
  permission: "site.settings",
  render: ({ user, site, children }) => (
    <TabbedSection label="Site Settings" links={siteSettingsLinks(user, site.id)}>
      {children}
    </TabbedSection>
  ),
});
