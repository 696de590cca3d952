import { DAY, HOUR } from "../base/clock";
import { PANTRY_PAGES } from "./pantry";
import type { SamplePage } from "./sample-page";

export const SITE_NAME = "Millrace Bakery";

export const REDIRECTS: Record<string, string> = { "/shop/": "/breads/", "/opening-hours/": "/visit/" };

/** Name, caption and the colour of its crust. */
export const PHOTOS: [name: string, caption: string, crust: [number, number, number]][] = [
  ["sourdough", "A country sourdough, just out of the oven", [190, 122, 58]],
  ["rye", "Dark rye, resting before it is cut", [96, 58, 36]],
  ["brioche", "Brioche, glazed with egg", [226, 164, 64]],
  ["spelt", "A spelt loaf on the cooling rack", [164, 118, 76]],
  ["milk-loaf", "The milk loaf, for sandwiches", [232, 196, 134]],
  ["walnut", "Walnut bread, baked on Saturdays", [128, 84, 60]],
];

type Row = [slug: string, title: string, daysOld: number, text: string];

const BREADS: Row[] = [
  ["sourdough", "Country sourdough", 41, "Wheat, a little rye, water and salt, raised for two days. 800 g, £4.60."],
  ["rye", "Dark rye", 120, "A dense tin loaf with caraway. It keeps for a week, and is best on day two. 750 g, £4.20."],
  ["brioche", "Brioche", 66, "A third of it is butter. Toast what is left over on Monday. 400 g, £5.10."],
  ["spelt", "Spelt and honey", 88, "Stone-ground spelt with a spoonful of heather honey. 600 g, £4.80."],
  ["milk-loaf", "Milk loaf", 150, "Soft, white and square, and we are happy to slice it. 800 g, £3.40."],
  ["walnut", "Walnut bread", 23, "Saturdays only. The nuts stain the crumb purple. 500 g, £5.40."],
];

const RECIPES: Row[] = [
  [
    "starter",
    "How to begin a starter",
    210,
    "Mix equal weights of rye flour and water. Feed it daily until it doubles.",
  ],
  [
    "soda-bread",
    "Soda bread in an hour",
    95,
    "Stir buttermilk into flour, salt and soda. Cut a cross, and bake it hot.",
  ],
  ["focaccia", "Overnight focaccia", 54, "Make a wet dough at night. In the morning, dimple it with oil and rosemary."],
  ["crème-brûlée", "Crème brûlée", 33, "Bake cream, yolks and vanilla in a water bath. Chill, then scorch the sugar."],
  [
    "bread-pudding",
    "Bread and butter pudding",
    12,
    "Soak stale slices in custard for an hour, and bake until it wobbles.",
  ],
];

const JOURNAL: Row[] = [
  [
    "the-new-oven",
    "The new oven arrives",
    180,
    "It weighs two tonnes, and the door frame had to come out to let it in.",
  ],
  ["harvest", "A wet harvest", 102, "This year's wheat is low in protein, so our doughs are stiffer and slower."],
  [
    "night-shift",
    "A night in the bakehouse",
    47,
    "The mixers start at two. By five the first loaves crackle as they cool.",
  ],
  [
    "millstones",
    "Dressing the millstones",
    6,
    "Twice a year the furrows are cut again by hand, which takes three days.",
  ],
];

function section(folder: string, rows: Row[], kind?: SamplePage["kind"]): SamplePage[] {
  return rows.map(([slug, title, days, text]) => ({ path: `${folder}${slug}/`, title, text, age: days * DAY, kind }));
}

function listing(path: string, title: string, text: string): SamplePage {
  return { path, title, text, kind: "listing" };
}

const translations = { en: "/visit/", fr: "/fr/visite/" };
const delivery = {
  title: "Delivery",
  text: "We deliver by bicycle within three miles, from Tuesday to Saturday.\n\nOrder by noon on the day before.",
};

export const PAGES: SamplePage[] = [
  {
    path: "/",
    kind: "home",
    title: SITE_NAME,
    text: "Slow bread from flour that we grind ourselves, in the old water mill by the bridge.",
    links: [
      ["/shop/", "See today's bread"],
      ["/delivery/", "Have it delivered"],
      ["/shaping-a-loaf/", "Watch us shape a loaf"],
      ["/basket/", "Your basket"],
      ["/pantry/", "Flour and jam from the pantry"],
    ],
  },
  {
    path: "/about/",
    title: "About the mill",
    age: 300 * DAY,
    text: "The wheel stood still for forty years before we mended it.\n\nToday it grinds all the flour that we bake with.",
    links: [
      ["/opening-hours/", "Opening hours"],
      ["/classes/", "Baking classes"],
      ["/staff/rota/", "Staff rota"],
    ],
  },
  {
    path: "/visit/",
    title: "Visit us",
    age: 75 * DAY,
    translations,
    text: "We are open from Tuesday to Sunday, from seven until the bread runs out.",
    links: [["/info/delivery/", "Too far to walk?"]],
  },
  {
    path: "/fr/visite/",
    title: "Nous rendre visite",
    age: 74 * DAY,
    language: "fr",
    translations,
    text: "Nous sommes ouverts du mardi au dimanche, de sept heures jusqu'à ce qu'il n'y ait plus de pain.",
  },
  { path: "/delivery/", age: 60 * DAY, ...delivery },
  { path: "/info/delivery/", age: 60 * DAY, ...delivery },
  { path: "/gallery/", kind: "gallery", title: "Gallery", age: 19 * DAY, text: "One morning's baking." },
  {
    path: "/shaping-a-loaf/",
    kind: "video",
    title: "How a loaf rises",
    age: 28 * DAY,
    text: "Four hours of proving, in two seconds.",
  },
  { path: "/basket/", title: "Your basket", noindex: true, text: "There is nothing in your basket yet." },
  { path: "/staff/rota/", title: "Staff rota", text: "Ovens from two, counter from seven." },
  { path: "/privacy/", title: "Privacy", noindex: true, text: "We keep your address only to deliver your bread." },
  {
    ...listing("/breads/", "Our breads", "Baked every morning, and sold on the same day."),
    links: [["/breads/?sort=price", "Sort by price"]],
  },
  {
    ...listing("/breads/?sort=price", "Our breads, by price", "The same breads in another order."),
    canonical: "/breads/",
  },
  ...section("/breads/", BREADS),
  ...PANTRY_PAGES,
  listing("/recipes/", "Recipes", "What we bake at home."),
  ...section("/recipes/", RECIPES, "article"),
  listing("/journal/", "Journal", "Notes from the mill."),
  ...section("/journal/", JOURNAL, "article"),
  listing("/news/", "News", "What has just happened."),
  {
    path: "/news/rye-wins-gold/",
    kind: "news",
    title: "Our dark rye wins gold at the county show",
    age: 3 * HOUR,
    text: "The judges tasted sixty loaves this morning, and came back to ours twice.",
  },
  {
    path: "/news/bridge-reopens/",
    kind: "news",
    title: "The bridge reopens on Monday",
    age: 20 * HOUR,
    text: "After a month of repairs you can reach the mill from the market side again.",
  },
  {
    path: "/news/sunday-opening/",
    kind: "news",
    title: "Now open on Sundays",
    age: 9 * DAY,
    text: "From this week there are croissants and coffee on Sunday mornings.",
  },
];
