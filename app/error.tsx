"use client";

import type { ReactNode } from "react";
import { Card, CardLayout } from "@/components/admin/card";
import { Link } from "@/components/admin/link";
import { Toolbar } from "@/components/admin/panel";
import { useReloadAfterCut } from "@/components/admin/use-reload-after-cut";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  // The server's own errors have a digest.
  if (useReloadAfterCut(!error.digest)) {
    return (
      <CardLayout>
        <Card title="Reconnecting">
          <p>This screen did not load in full. You may be offline. It loads again as soon as Mapwright responds.</p>
        </Card>
      </CardLayout>
    );
  }
  return (
    <CardLayout>
      <Card title="Something went wrong">
        <p>Mapwright could not show this screen. Your sites and their published files are as they were.</p>
        {error.digest && (
          <p>
            If it happens again, look for <code>{error.digest}</code> in the server's log.
          </p>
        )}
        <Toolbar>
          <button type="button" data-look="primary" onClick={() => location.reload()}>
            Try Again
          </button>
          <Link href="/">Go to the Dashboard</Link>
        </Toolbar>
      </Card>
    </CardLayout>
  );
}
