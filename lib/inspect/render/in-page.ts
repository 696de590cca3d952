// Code that runs in the page. It is text, because a bundler would give functions helpers that the page lacks.

/** What `__mapwright.read()` gives. */
export interface Snapshot {
  html: string;
  url: string;
  /** Stylesheets that the page accepts only with their own bytes. */
  hashedStyles: string[];
}

/** Notes changes, in shadow roots too, and keeps the closed roots that a page's elements do not give away. */
const WATCH = `
  let lastChange = performance.now();
  const changes = new MutationObserver(() => { lastChange = performance.now(); });
  const watch = (root) => changes.observe(root, { subtree: true, childList: true, characterData: true });
  watch(document);
  const roots = new Map();
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    roots.set(this, root);
    watch(root);
    return root;
  };
  // A form's fields hide its properties of the same name.
  const get = (element, property) => Reflect.get(Element.prototype, property, element);
  const rootOf = (element) => roots.get(element) ?? get(element, "shadowRoot");

  function hasText() {
    let length = document.body?.innerText.trim().length ?? 0;
    for (const root of roots.values())
      for (const child of root.children) if (length <= 20 && child.checkVisibility()) length += child.innerText?.trim().length ?? 0;
    return length > 20;
  }
  const quietFor = () => (document.readyState !== "complete" ? -1 : hasText() ? performance.now() - lastChange : 0);`;

/** Writes the page with each shadow root in place of its host's children, and those in their slots, as Google does. */
const FLATTEN = `
  const escape = (text) => text.replace(/[&<>"]/g, (mark) => "&#" + mark.charCodeAt(0) + ";");

  function flatten(nodes, slotted) {
    return [...nodes].map((node) => {
      if (node.nodeName === "#text") return escape(node.data);
      if (node.nodeName === "#comment") return "<!--" + node.data + "-->";
      const tag = get(node, "nodeType") === Node.ELEMENT_NODE && get(node, "localName");
      if (!tag || tag === "style") return "";
      if (node instanceof HTMLSlotElement) {
        const assigned = node.assignedNodes();
        for (const one of assigned) slotted.add(one);
        return flatten(assigned.length > 0 ? assigned : node.childNodes, slotted);
      }
      const root = rootOf(node);
      if (!root && !get(node, "firstElementChild")) return get(node, "outerHTML");
      const attributes = [...get(node, "attributes")].map(({ name, value }) => " " + name + '="' + escape(value) + '"').join("");
      const shadow = root ? flatten(root.childNodes, slotted) : "";
      // Children with no slot follow, as they are read in a page that is not rendered.
      const light = flatten([...get(node, "childNodes")].filter((child) => !slotted.has(child)), slotted);
      return "<" + tag + attributes + ">" + shadow + light + "</" + tag + ">";
    }).join("");
  }

  function read(limit) {
    const { doctype, documentElement: top } = document;
    const markup = [...document.querySelectorAll("*")].some(rootOf) ? flatten([top], new Set()) : (top?.outerHTML ?? "");
    return {
      html: ((doctype ? new XMLSerializer().serializeToString(doctype) : "") + markup).slice(0, limit).toWellFormed(),
      url: location.href,
      hashedStyles: [...document.querySelectorAll("link[integrity]")].map(({ href }) => href),
    };
  }`;

/**
 * Tells the page's IntersectionObservers that what they wait for has come into view. Google uses a very tall window
 * for this, which would leave out what lies below it, and would let an endless list load until the time limit.
 */
const REVEAL = `
  const unseenBy = new Map();
  const revealing = new WeakMap();

  function asVisible({ target, time, rootBounds, boundingClientRect }) {
    const shown = { isIntersecting: true, intersectionRatio: 1, intersectionRect: boundingClientRect };
    return { target, time, rootBounds, boundingClientRect, ...shown };
  }

  const { observe, unobserve } = IntersectionObserver.prototype;
  window.IntersectionObserver = class extends IntersectionObserver {
    constructor(callback, options) {
      super((entries) => {
        const told = entries.map((entry) => (revealing.get(this).delete(entry.target) ? asVisible(entry) : entry));
        for (const { target, isIntersecting } of told) if (isIntersecting) unseenBy.get(this).delete(target);
        callback.call(this, told, this);
      }, options);
      unseenBy.set(this, new Set());
      revealing.set(this, new Set());
    }
    observe(target) {
      super.observe(target);
      // Frameworks watch links only to fetch the pages behind them.
      if (!(target instanceof HTMLAnchorElement)) unseenBy.get(this).add(target);
    }
    unobserve(target) {
      super.unobserve(target);
      unseenBy.get(this).delete(target);
    }
    disconnect() {
      super.disconnect();
      unseenBy.get(this).clear();
    }
  };

  function reveal() {
    let any = false;
    for (const [observer, unseen] of unseenBy) {
      for (const target of unseen) {
        if (!target.isConnected) continue;
        any = true;
        revealing.get(observer).add(target);
        // Observing afresh always gives an entry.
        unobserve.call(observer, target);
        observe.call(observer, target);
      }
      unseen.clear();
    }
    if (any) lastChange = performance.now();
    return any;
  }`;

/** Runs before the page's own scripts. */
export const IN_PAGE = `(() => {
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) delete window[name];
  if (window !== top || !location.protocol.startsWith("http")) return;
  // These belong to the tab, and outlast its profile's storage.
  sessionStorage.clear();
  window.name = "";
  ${WATCH}
  ${FLATTEN}
  ${REVEAL}
  Object.defineProperty(window, "__mapwright", { value: Object.freeze({ quietFor, read, reveal }) });
})()`;
