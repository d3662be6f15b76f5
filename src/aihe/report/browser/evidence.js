// The dialog with the quotes behind a count.

const POLARITY_SYMBOLS = { positive: "+", negative: "−", neutral: "○" };

// Returns the quotes that match `filter`, newest first, with one per review and polarity.
function selectQuotes(filter) {
  const quotes = selectRows("quotes", filter).reverse();
  const distinctQuotes = new Map(quotes.map((quote) => [`${quote.review_index} ${quote.polarity}`, quote]));
  return [...distinctQuotes.values()].sort((a, b) => (b.date ?? "").localeCompare(a.date ?? ""));
}

function createBlockquote({ language, before, term, after }) {
  const properties = { lang: language, dir: "auto", tabIndex: -1 };
  return createElement("blockquote", properties, before, term && createElement("mark", term), after);
}

function createQuoteItem(quote, includeRestaurant) {
  const { polarity } = quote;
  const details = [
    includeRestaurant && getRestaurantName(quote.restaurant_index),
    quote.date && formatDay(quote.date),
    quote.rating !== null && formatRating(quote.rating),
    formatLanguage(quote.language),
  ];
  return createElement(
    "li",
    polarity && createElement(`b.${polarity}`, { role: "img", ariaLabel: polarity }, POLARITY_SYMBOLS[polarity]),
    createElement("div", createBlockquote(quote), createNote(details.filter(Boolean).join(" · "))),
  );
}

// Opens the quotes that match `filter`. They may be a sample of the `reviewCount` reviews that were counted.
function showEvidence(filter, reviewCount, subtitle) {
  const dialog = document.querySelector("dialog");
  const quotes = selectQuotes(filter);
  const quotedCount = new Set(quotes.map((quote) => quote.review_index)).size;
  const isOneRestaurant = "restaurant_index" in filter;
  const topicName = "topic_index" in filter && getTopicName(filter.topic_index);
  const title = [topicName, subtitle, POLARITY_LABELS[filter.polarity]?.toLowerCase()].filter(Boolean).join(": ");
  const note = createNote(
    isOneRestaurant && `${getRestaurantName(filter.restaurant_index)} · `,
    quotedCount < reviewCount && `A sample: ${formatNumber(quotedCount)} of `,
    formatCount(reviewCount, "review"),
  );
  const includeRestaurant = !isOneRestaurant && countRestaurants() > 1;
  const renderQuotes = (rows) => createElement("ul", rows.map((quote) => createQuoteItem(quote, includeRestaurant)));
  const quoteList = createPaginatedList(quotes, 50, renderQuotes);
  dialog.replaceChildren(
    createElement(
      "div.heading",
      createElement("div", createElement("h2", { id: "evidence-title" }, title), note),
      createButton("plain", () => dialog.close(), "Close"),
    ),
    createElement("div.quotes", { tabIndex: 0, role: "region", ariaLabel: "Sentences" }, quoteList),
  );
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.showModal();
}
