import type { Area } from "./area";
import { adminArea } from "./areas/admin";
import { curationArea } from "./areas/curation";
import { cycleArea } from "./areas/cycle";
import { deliverArea } from "./areas/deliver";
import { healthArea } from "./areas/health";
import { publishArea } from "./areas/publish";
import { sitesArea } from "./areas/sites";
import { submitArea } from "./areas/submit";
import { systemArea } from "./areas/system";

export const AREAS: Area[] = [
  adminArea,
  sitesArea,
  curationArea,
  publishArea,
  deliverArea,
  submitArea,
  healthArea,
  cycleArea,
  systemArea,
];
