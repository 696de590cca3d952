import { type RefObject, useEffect } from "react";

function focusOn(element: HTMLElement): boolean {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  return document.activeElement === element;
}

/**
 * A button often goes with what it did, as Undo does, and the browser then drops the focus at the top of the page.
 * This gives it to the nearest thing around the button that is still there, so that Tab goes on from that place.
 */
export function useKeptFocus(root: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    if (!root.current) return;
    /** What has the focus, then each of its ancestors. */
    let trail: HTMLElement[] = [];
    const observer = new MutationObserver(() => {
      if (document.activeElement === document.body) trail.some((element) => element.isConnected && focusOn(element));
    });
    observer.observe(root.current, { childList: true, subtree: true });
    const listening = new AbortController();
    const { signal } = listening;
    const remember = (event: Event): void => {
      trail = event.composedPath().filter((target) => target instanceof HTMLElement);
    };
    const forget = (): void => {
      trail = [];
    };
    root.current.addEventListener("focusin", remember, { signal });
    // A click on nothing takes the focus away on purpose.
    document.addEventListener("pointerdown", forget, { signal });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [root]);
}
