import type { Site } from "@/lib/sites/site";
import type { Progress } from "@/lib/status/progress";

export interface StepProps {
  site: Site;
  progress: Progress;
}
