import type { ReactNode } from "react";
import { Card, CardLayout } from "@/components/admin/card";
import { Link } from "@/components/admin/link";

export default function NotFound(): ReactNode {
  return (
    <CardLayout>
      <Card title="Page not found">
        <p>There is nothing at this URL, or your account may not open it. If it should, ask an administrator.</p>
        <Link look="primary" href="/">
          Go to the Dashboard
        </Link>
      </Card>
    </CardLayout>
  );
}
