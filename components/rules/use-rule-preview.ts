import { useEffect, useRef, useState } from "react";
import type { RulePreview } from "@/lib/pages/rules/preview";
import type { ActionResult, Values } from "@/lib/web/action";
import { tryRule } from "./actions";

const TYPING_PAUSE = 300;

interface LivePreview {
  /** Absent until the answer for this very rule has come. */
  result?: ActionResult<RulePreview>;
  isWaiting: boolean;
  askAgain(): void;
}

/** Asks what a rule would do whenever typing pauses, one question at a time, since each reads the whole site. */
export function useRulePreview(rule: Values | undefined): LivePreview {
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<{ question: string; result: LivePreview["result"] }>();
  const asking = useRef<Promise<unknown>>(undefined);
  const question = rule && JSON.stringify({ rule, round });
  useEffect(() => {
    if (!question) return;
    let current = true;
    const timer = setTimeout(async () => {
      await asking.current;
      if (!current) return;
      const asked = tryRule(JSON.parse(question).rule).catch(() => undefined);
      asking.current = asked;
      const result = await asked;
      if (current) setAnswer({ question, result });
    }, TYPING_PAUSE);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [question]);
  const isAnswered = answer?.question === question;
  return {
    result: isAnswered ? answer?.result : undefined,
    isWaiting: question !== undefined && !isAnswered,
    askAgain: () => setRound((last) => last + 1),
  };
}
