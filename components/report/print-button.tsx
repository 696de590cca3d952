"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/admin/action-button";

export function PrintButton(): ReactNode {
  return (
    <Button look="primary" onClick={() => window.print()}>
      Print
    </Button>
  );
}
