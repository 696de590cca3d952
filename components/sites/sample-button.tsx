import type { ReactNode } from "react";
import { startSample } from "@/app/sites/new/actions";
import { ActionButton } from "@/components/admin/action-button";

export function SampleButton(): ReactNode {
  return <ActionButton action={startSample}>Try the sample site</ActionButton>;
}
