import * as z from "zod";
import { can, ROLES } from "../../auth/permissions";
import { VERSION } from "../../base/version";
import { changeEndpoints } from "./changes";
import { cleanupEndpoints } from "./cleanup";
import { deliveryEndpoints } from "./delivery";
import { API_ROOT, type Description } from "./endpoint";
import { engineAccountEndpoints } from "./engine-accounts";
import { engineEndpoints } from "./engines";
import { healthEndpoints } from "./health";
import { incidentEndpoints } from "./incidents";
import { receiptEndpoints } from "./receipts";
import { ruleEndpoints } from "./rules";
import { scheduleEndpoints } from "./schedule";
import { errorAnswer } from "./schemas";
import { settingsEndpoints } from "./settings";
import { siteEndpoints } from "./sites";
import { stepEndpoints } from "./steps";
import { urlEndpoints } from "./urls";
import { versionEndpoints } from "./versions";
import { wordPressEndpoints } from "./wordpress";

const GROUPS = {
  Sites: siteEndpoints,
  URLs: urlEndpoints,
  Rules: ruleEndpoints,
  "Clean-up": cleanupEndpoints,
  Steps: stepEndpoints,
  Receipts: receiptEndpoints,
  Incidents: incidentEndpoints,
  Settings: settingsEndpoints,
  Schedule: scheduleEndpoints,
  Delivery: deliveryEndpoints,
  Engines: engineEndpoints,
  "Engine accounts": engineAccountEndpoints,
  Changes: changeEndpoints,
  Versions: versionEndpoints,
  Health: healthEndpoints,
  WordPress: wordPressEndpoints,
};

const ERRORS = {
  400: "The request is not valid, or can't be carried out.",
  401: "The token is missing, wrong or revoked.",
  403: "The user's role does not allow it.",
  404: "There is no such thing, or it belongs to a site that the user can't open.",
};

function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

function asJson(schema: object): object {
  return { "application/json": { schema } };
}

function parametersOf({ path, query }: Description): object[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const { properties = {}, required = [] } = query ? jsonSchema(query, "input") : {};
  return [
    ...inPath.map((name) => ({ name, in: "path", required: true, schema: { type: "integer" } })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
  ];
}

function operationOf(endpoint: Description): object {
  const { summary, permission, body, status = 200, returns } = endpoint;
  const content = asJson({ $ref: "#/components/schemas/Error" });
  return {
    summary,
    description: `Roles: ${ROLES.filter((role) => can({ role }, permission)).join(", ")}.`,
    parameters: parametersOf(endpoint),
    requestBody: body && { required: !body.safeParse({}).success, content: asJson(jsonSchema(body, "input")) },
    responses: {
      [status]: { description: status === 202 ? "Queued." : "Done.", content: asJson(jsonSchema(returns, "output")) },
      ...Object.fromEntries(Object.entries(ERRORS).map(([code, description]) => [code, { description, content }])),
    },
  };
}

/** Made from the schemas that check each request and answer, so it cannot drift from them. */
export function openApiDocument(): object {
  const paths: Record<string, object> = {};
  for (const [tag, endpoints] of Object.entries(GROUPS)) {
    for (const [operationId, { description }] of Object.entries(endpoints)) {
      const operation = { operationId, tags: [tag], ...operationOf(description) };
      paths[description.path] = { ...paths[description.path], [description.method.toLowerCase()]: operation };
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: "Mapwright", version: VERSION },
    servers: [{ url: API_ROOT }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { Error: jsonSchema(errorAnswer, "output") },
    },
  };
}
