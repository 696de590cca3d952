import { AdminLayout } from "@/components/admin/admin-layout";
import { defineLayout } from "@/lib/web/page";

export default defineLayout({
  permission: "site.view",
  render: ({ user, site, children }) => (
    <AdminLayout user={user} site={site}>
      {children}
    </AdminLayout>
  ),
});
