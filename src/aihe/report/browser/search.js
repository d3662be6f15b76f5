// The restaurant list, filtered by the search box.

// Removes case and accents.
const normalizeText = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");

// Returns the restaurants whose name or ID has every word of `query`: prefix matches first, then by review count.
function searchRestaurants(query) {
  const words = normalizeText(query).split(/\s+/).filter(Boolean);
  const isPrefixMatch = (row) => row.searchText.startsWith(words.join(" "));
  return selectRows("restaurants", { restaurant_index: isRestaurant })
    .map((row) => ({ ...row, searchText: normalizeText(`${row.restaurant ?? ""} ${row.restaurant_id ?? ""}`) }))
    .filter((row) => words.every((word) => row.searchText.includes(word)))
    .sort((a, b) => isPrefixMatch(b) - isPrefixMatch(a) || b.reviews - a.reviews);
}

function createRestaurantListView() {
  const matches = searchRestaurants(state.query);
  const flaggedRows = selectRows("summary", { standing: isPresent, topic_index: (index) => !isMiscellaneous(index) });
  const createBadge = ({ standing, topic_index }) => {
    const arrow = STANDING_LABELS[standing][0];
    return createElement(`span.badge.${standing}`, { title: standing }, `${arrow} ${getTopicName(topic_index)}`);
  };
  const createBadges = ({ restaurant_index }) =>
    flaggedRows.filter((row) => row.restaurant_index === restaurant_index).slice(0, 4).map(createBadge);
  const hasRatings = data.restaurants.rating.some(isPresent);
  const createRestaurantTable = (rows) =>
    createTable(
      rows,
      ["Restaurant", "name", (row) => createRestaurantLink(row.restaurant_index)],
      ["Reviews", "count", (row) => formatNumber(row.reviews)],
      hasRatings && ["Rating", "count", (row) => row.rating !== null && formatRating(row.rating)],
      flaggedRows.length > 0 && ["▲ Strengths and ▼ weaknesses", "flags.wide", createBadges],
    );
  const queryLabel = state.query && ` found for “${state.query}”`;
  return [
    createElement("h1", "Restaurants"),
    createNote({ role: "status" }, formatCount(matches.length, "restaurant"), queryLabel),
    matches.length > 0 && createPaginatedList(matches, 50, createRestaurantTable),
  ];
}
