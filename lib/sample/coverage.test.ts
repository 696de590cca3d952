import { expect, test } from "vitest";
import { crawledSample, work } from "@/e2e/support/sample-cycle";
import { coverageHistory, indexShare } from "../coverage/overview";
import { queueDueCoverage } from "../pipeline/coverage";
import { needsAttention } from "../status/attention";
import { clickedUrlsOutsideSitemap } from "../store/coverage/clicks";
import { sql } from "../store/database/sql";
import { addSampleCoverageHistory } from "./coverage-history";

const { site } = crawledSample();

test("the sample has something to show in each part of coverage, and nothing that would send an alert", async () => {
  for (let round = 0; round < 2; round++) {
    await addSampleCoverageHistory();
    await queueDueCoverage();
    await work();
  }
  const { id } = site();
  expect(await indexShare(id)).toMatchObject({
    listed: 36,
    indexed: 29,
    notIndexed: 6,
    notInspected: 1,
    dropped: 1,
    otherCanonical: 1,
  });
  expect(clickedUrlsOutsideSitemap(id, { skip: 0, take: 9 }).map(({ verdict }) => verdict)).toEqual([
    "duplicate",
    "not-found",
    null,
    "redirect",
  ]);
  expect(coverageHistory(id)).toHaveLength(29);
  expect(sql("SELECT state, total FROM Incident WHERE state <> 'pending'").all()).toEqual([
    { state: "ended", total: 6 },
  ]);
  expect(needsAttention(site()).map(({ subject }) => subject)).toEqual(["approval"]);
});
