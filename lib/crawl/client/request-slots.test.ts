import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { HOUR, SECOND } from "../../base/clock";
import { RateLimiter } from "./rate-limiter";
import { RequestSlots } from "./request-slots";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Sites that share one slot. A request goes on until the test ends it. */
function sharingOneSlot() {
  const slots = new RequestSlots(1);
  const started = [];
  function site(name, interval = 0) {
    const limiter = new RateLimiter(slots);
    limiter.setPace({ concurrency: 8, interval });
    return (caller = {}) =>
      void limiter.pass(
        { signal: new AbortController().signal, ...caller },
        (answered) => new Promise((end) => started.push({ name, answered, end })),
      );
  }
  async function order(after = 0) {
    await vi.advanceTimersByTimeAsync(after);
    return started.map(({ name }) => name).join("");
  }
  return { site, started, order };
}

test("sites take turns, however many requests each has ready", async () => {
  const { site, started, order } = sharingOneSlot();
  const [a, b, c] = [site("a"), site("b"), site("c")];
  for (const ask of [a, a, a, a, b, b, c]) ask();
  for (let turn = 0; turn < 6; turn++) {
    expect(await order()).toHaveLength(turn + 1);
    started[turn].end({});
  }
  expect(await order()).toBe("aabcaba");
});

test.each([
  ["Crawl-delay", HOUR, {}],
  ["Retry-After", 0, { status: 429, retryAfter: HOUR }],
])("waiting out a %s holds no slot", async (_, interval, feedback) => {
  const { site, started, order } = sharingOneSlot();
  const [a, b] = [site("a", interval), site("b")];
  for (const ask of [a, a, b]) ask();
  await order();
  started[0].end(feedback);
  expect(await order()).toBe("ab");
});

test("waiting for a slow site holds no slot, and reading its answer does", async () => {
  const { site, started, order } = sharingOneSlot();
  for (const name of "abc") site(name)();
  expect(await order(SECOND / 2)).toBe("ab");
  started[0].answered();
  started[1].end({});
  expect(await order(HOUR)).toBe("ab");
  started[0].end({});
  expect(await order()).toBe("abc");
});

test("an urgent request waits for no other site", async () => {
  const { site, order } = sharingOneSlot();
  site("a")();
  site("b")();
  site("c")({ priority: true });
  expect(await order()).toBe("ac");
});

test.each([
  ["the site's own lowers how many run at once", {}, 7],
  ["the browser's does not", { feedback: { responseTime: 20 } }, 8],
])("slowness that is %s", async (_, feedback, limit) => {
  const limiter = new RateLimiter();
  limiter.setPace({ concurrency: 8, interval: 0 });
  for (const time of [20, 20 * SECOND]) {
    await limiter.pass({ signal: new AbortController().signal }, async () => {
      await vi.advanceTimersByTimeAsync(time);
      return feedback;
    });
  }
  expect(limiter.limit).toBe(limit);
});
