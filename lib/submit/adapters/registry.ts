import type { EngineKind } from "../engines/kinds";
import type { Adapter } from "./adapter";
import { bing } from "./bing";
import { google } from "./google";
import { indexNow } from "./indexnow";
import { ping } from "./ping";
import { webSub } from "./websub";
import { yandex } from "./yandex";

export const ADAPTERS: Record<EngineKind, Adapter> = { indexnow: indexNow, google, bing, yandex, websub: webSub, ping };
