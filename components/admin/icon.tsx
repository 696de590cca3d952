import type { ReactNode } from "react";

const PATHS = {
  logo: "M2.5 5l5-2 5 2 5-2v12l-5 2-5-2-5 2zM7.5 3v12M12.5 5v12",
  dashboard: "M4 16a7.5 7.5 0 1 1 12 0zM10 12.5l3-5M5.5 11h.01M7.5 7.5h.01",
  globe: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM2.5 10h15M10 2.5c-4 4-4 11 0 15 4-4 4-11 0-15z",
  home: "M2.5 10L10 3l7.5 7M4.5 8.5V17h4v-5h3v5h4V8.5",
  list: "M7 5h10M7 10h10M7 15h10M3.5 5h.01M3.5 10h.01M3.5 15h.01",
  clock: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM10 6v4l3 2",
  file: "M4.5 2.5h7l4 4v11h-11zM11.5 2.5v4h4M7.5 10.5h5M7.5 13.5h5",
  send: "M17.5 2.5l-15 6 6 3 3 6zM8.5 11.5l4-4",
  pulse: "M2 10h4l2.5-6 3 12 2.5-6h4",
  heart: "M10 17l-6-6a3.9 3.9 0 0 1 6-5 3.9 3.9 0 0 1 6 5z",
  user: "M10 3a3.2 3.2 0 1 0 0 6.4A3.2 3.2 0 0 0 10 3zM3.5 17c0-6 13-6 13 0z",
  sliders: "M3 5h14M3 10h14M3 15h14M7 3v4M13 8v4M8.5 13v4",
  wrench: "M12.5 3a4.2 4.2 0 0 0-4 5.5L3 14.5 5.5 17l6-5.5a4.2 4.2 0 0 0 5.4-5L14 9l-3-3z",
  menu: "M3 5h14M3 10h14M3 15h14",
  search: "M8.5 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM12.5 12.5L17 17",
  plus: "M10 4v12M4 10h12",
  close: "M5 5l10 10M15 5L5 15",
  up: "M5.5 12.5L10 8l4.5 4.5",
  down: "M5.5 8L10 12.5 14.5 8",
  left: "M12 5.5L7.5 10l4.5 4.5",
  right: "M8 5.5l4.5 4.5L8 14.5",
  "arrow-up": "M10 16V4M5.5 8.5L10 4l4.5 4.5",
  "arrow-down": "M10 4v12M5.5 11.5L10 16l4.5-4.5",
  external: "M9 4H4v12h12v-5M12 3h5v5M17 3l-8 8",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 20 }: { name: IconName; size?: number }): ReactNode {
  return (
    <svg
      aria-hidden="true"
      width={size}
      height={size}
      viewBox="0 0 20 20"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.6"
      strokeLinecap="round"
      strokeLinejoin="round"
      style={{ flex: "none", verticalAlign: "middle" }}
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
