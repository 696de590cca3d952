import type { Route } from "next";
import type { SitePath } from "../base/paths";

/** A path that the admin has. `Route` covers those with no parameter, once `next typegen` has listed them. */
export type Href = Route | SitePath | `/users/${string}`;
