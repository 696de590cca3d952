import type { ReactNode } from "react";
import { serverProblem } from "@/lib/status/server";
import { Notice } from "./notice";

export function ServerNotice(): ReactNode {
  const problem = serverProblem();
  return problem && <Notice problem={problem} />;
}
