// The corner of the sample that shows Clean-up: a small shop that marks none of its views and tools.
import { DAY } from "../base/clock";
import type { SamplePage } from "./sample-page";

type Link = [path: string, label: string];

const GOODS = [
  ["bread-flour", "Bread flour", "flour", "Strong and white, ground on our own stones. 1.5 kg, £3.20."],
  ["plum-jam", "Plum jam", "jam", "From the two old trees behind the mill pond. 340 g, £4.10."],
  ["barley-flour", "Barley flour", "flour", "Sweet and nutty, for flatbreads and biscuits. 1 kg, £2.90."],
  ["marmalade", "Marmalade", "jam", "Thick cut, and made in January when the oranges come. 340 g, £3.80."],
] as const;

const ITEMS = GOODS.map(([slug, title]): Link => [`/pantry/${slug}/`, title]);
const shelf = (name: string): Link[] => ITEMS.filter((_, at) => GOODS[at]?.[2] === name);

function view(query: string, links: Link[], title = "The pantry"): SamplePage {
  return { path: `/pantry/${query}`, title, text: "What we bake with, to take home.", links };
}

export const PANTRY_PAGES: SamplePage[] = [
  view("", [
    ...ITEMS,
    ["/pantry/?order=newest", "Newest first"],
    ["/pantry/?order=name", "By name"],
    ["/pantry/?shelf=flour", "Only flour"],
    ["/pantry/?shelf=jam", "Only jam"],
    ["/pantry/sign-in/", "Sign in"],
  ]),
  view("?order=newest", ITEMS.toReversed()),
  view(
    "?order=name",
    ITEMS.toSorted(([, one], [, other]) => one.localeCompare(other)),
  ),
  // With a title of its own, a filter may be a category, so it is only suggested.
  view("?shelf=flour", shelf("flour"), "Flour"),
  view("?shelf=jam", shelf("jam"), "Jam"),
  ...GOODS.map(([slug, title, , text]) => ({ path: `/pantry/${slug}/`, title, text, age: 45 * DAY })),
  {
    path: "/pantry/sign-in/",
    title: "Sign in",
    text: "For regular orders.",
    fields: [
      ["Email", "email"],
      ["Password", "password"],
    ],
  },
];
