import { AdminLayout } from "@/components/admin/admin-layout";
import { defineLayout } from "@/lib/web/page";

export default defineLayout({
  permission: "signed-in",
  render: ({ user, children }) => <AdminLayout user={user}>{children}</AdminLayout>,
});
