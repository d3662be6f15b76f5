// DOM builders. Strings only become text nodes, so user text is never parsed as markup.

const PAGE_SIZE = 200;

// Example: createElement("td.count", { title: "…" }, child, …). Plain objects set properties, and other values are
// appended. Arrays are flattened, and false, null and undefined are skipped.
function createElement(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat(Infinity)) {
    if (child?.constructor === Object) Object.assign(element, child);
    else if (child !== false && child !== null && child !== undefined) element.append(child);
  }
  return element;
}

const createNote = (...children) => createElement("p.muted", children);
const createSection = (title, ...children) => createElement("section", createElement("h2", title), children);
const createColumns = (...children) => createElement("div.columns", children);
const createButton = (classes, onclick, ...children) =>
  createElement(`button.${classes}`, { type: "button", onclick }, children);

const createTopicLink = (index) =>
  createButton("link.topic", () => navigate("topic", index), { lang: state.language }, getTopicName(index));
const createRestaurantLink = (index) =>
  createButton("link", () => navigate("restaurant", index), getRestaurantName(index));

// Each column is [title, classes, renderCell(row)], or false to omit it. The first column holds the row headers.
function createTable(rows, ...optionalColumns) {
  const columns = optionalColumns.filter(Boolean);
  const headers = columns.map(([title, classes]) => createElement(`th.${classes}`, { scope: "col" }, title));
  const createCells = (row) =>
    columns.map(([, classes, renderCell], index) =>
      index === 0
        ? createElement(`th.${classes}`, { scope: "row" }, renderCell(row))
        : createElement(`td.${classes}`, renderCell(row)),
    );
  const body = createElement("tbody", rows.map((row) => createElement("tr", createCells(row))));
  return createElement("table", createElement("thead", createElement("tr", headers)), body);
}

// Calls `renderItems` with the first `initialCount` of `items`, and adds a button that shows more.
function createPaginatedList(items, initialCount, renderItems) {
  const container = createElement("div");
  const showItems = (count) => {
    const showMore = () => {
      showItems(count + PAGE_SIZE);
      container.querySelectorAll("tbody tr, li")[count].querySelector("button, blockquote")?.focus();
    };
    const nextCount = Math.min(items.length - count, PAGE_SIZE);
    const moreButton = nextCount > 0 && createButton("plain", showMore, `Show ${nextCount} more`);
    container.replaceChildren(createElement("div", renderItems(items.slice(0, count)), moreButton));
  };
  showItems(initialCount);
  return container;
}
