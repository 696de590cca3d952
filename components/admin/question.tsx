"use client";

import { type ReactNode, useEffect, useState } from "react";
import { type Confirmation, ConfirmDialog } from "./confirm-dialog";

interface Asking extends Confirmation {
  answer(yes: boolean): void;
}

let show: ((asking: Asking) => void) | undefined;

/** Puts an action's question to the user. Leaving the screen is a no. */
export function ask(question: Confirmation): Promise<boolean> {
  return new Promise((answer) => (show ? show({ ...question, answer }) : answer(false)));
}

export function QuestionDialog(): ReactNode {
  const [asking, setAsking] = useState<Asking>();
  useEffect(() => {
    show = setAsking;
    return () => {
      show = undefined;
    };
  }, []);
  useEffect(() => () => asking?.answer(false), [asking]);
  if (!asking) return null;
  return (
    <ConfirmDialog {...asking} open danger onClose={() => setAsking(undefined)} onConfirm={() => asking.answer(true)} />
  );
}
