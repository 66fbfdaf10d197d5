// A widget's styles reach only the widget, and of the table's only the plain ones reach into it.
// The selectors are narrowed in place: a shadow root would hide the widget from its own `document`.

const [INSIDE, OUTSIDE] = [":where(.widget, .widget *)", ":where(:not(.widget *))"];
const SHARED = /\/(base|controls|widgets)\.css$/;

/** @type {WeakSet<CSSStyleSheet>} */
const narrowed = new WeakSet();

/** @param {CSSStyleSheet | null} widgets The widget's own sheet, if it has one. */
export function keepStylesApart(widgets) {
  for (const sheet of document.styleSheets) {
    if (narrowed.has(sheet) || SHARED.test(sheet.href ?? "")) continue;
    narrowed.add(sheet);
    narrow(sheet.cssRules, sheet === widgets ? INSIDE : OUTSIDE);
  }
}

/**
 * @param {CSSRuleList} rules
 * @param {string} condition
 */
function narrow(rules, condition) {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule)
      rule.selectorText = selectorsIn(rule.selectorText)
        .map((selector) => (condition === INSIDE ? rooted(selector) : selector))
        .map((selector) => selector.replace(/(::.*)?$/, `${condition}$1`))
        .join(", ");
    const inner = rule instanceof CSSImportRule ? rule.styleSheet : /** @type {any} */ (rule);
    if (inner?.cssRules) narrow(inner.cssRules, condition);
  }
}

/**
 * What a widget sets on the whole page, such as its custom properties, is set on the widget.
 * @param {string} selector
 */
function rooted(selector) {
  return /^(:root|html|body)$/.test(selector) ? ".widget" : selector;
}

/**
 * A list of selectors, split at the commas that are not in brackets.
 * @param {string} list
 */
function selectorsIn(list) {
  const selectors = [""];
  let depth = 0;
  for (const [piece] of list.matchAll(/"(?:\\.|[^"])*"|\\.|./g)) {
    depth += Number("([".includes(piece)) - Number(")]".includes(piece));
    if (piece === "," && !depth) selectors.push("");
    else selectors[selectors.length - 1] += piece;
  }
  return selectors.map((selector) => selector.trim());
}
