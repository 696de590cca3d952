import "@/components/admin/tokens.css";
import "@/components/admin/base.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OfflineNotice } from "@/components/admin/offline-notice";

export const dynamic = "force-dynamic";
export const metadata: Metadata = {
  icons: { icon: { url: "/icon.svg", type: "image/svg+xml" } },
  robots: { index: false, follow: false },
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en-GB">
      <body>
        {children}
        <OfflineNotice />
      </body>
    </html>
  );
}
