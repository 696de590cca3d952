#!/usr/bin/env node
// An old Node cannot even parse the rest, so that is loaded only after the check.
import "./node-version.cjs";

void import("./run.js");
