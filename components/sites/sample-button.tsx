import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { startSample } from "./add-actions";

export function SampleButton(): ReactNode {
  return <ActionButton action={startSample}>Try the sample site</ActionButton>;
}
