import type { Adapter } from "./adapter";
import { bing } from "./adapters/bing";
import { google } from "./adapters/google";
import { indexNow } from "./adapters/indexnow";
import { ping } from "./adapters/ping";
import { webSub } from "./adapters/websub";
import { yandex } from "./adapters/yandex";
import type { EngineKind } from "./kinds";

export const ADAPTERS: Record<EngineKind, Adapter> = { indexnow: indexNow, google, bing, yandex, websub: webSub, ping };
