"use client";

import "@/components/admin/tokens.css";
import "@/components/admin/base.css";
import type { ComponentProps, ReactNode } from "react";
import ErrorPage from "./error";

/** For when the root layout itself is missing, as it is in an answer that was cut off early. */
export default function GlobalError(props: ComponentProps<typeof ErrorPage>): ReactNode {
  return (
    <html lang="en-GB">
      <body>
        <ErrorPage {...props} />
      </body>
    </html>
  );
}
