"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

/** Loads the screen's data again and again, for as long as it is rendered and the tab is in view. */
export function AutoRefresh({ every = 1500 }: { every?: number }): null {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  useEffect(() => {
    if (loading) return;
    const timer = setInterval(() => document.hidden || startLoading(() => router.refresh()), every);
    return () => clearInterval(timer);
  }, [router, every, loading]);
  return null;
}
